import fs from "node:fs";
import { join } from "node:path";
import { type Access, type Policy, projectFolders } from "@windlass/sandbox";
import { entryAt, failureReason, isGitData, readFileStart } from "@windlass/sandbox/internal";

/** How AGENTS.md files are found. */
export interface ProjectDocOptions {
  /** False leaves out the user's own file in the Windlass home. */
  readonly global?: boolean;
  /** The most project text to send, in bytes. The default is 32768, and 0 sends none. */
  readonly maxBytes?: number;
  /** Names to try in a folder that has no AGENTS.md. */
  readonly fallbackFilenames?: readonly string[];
  /** Names that mark the project's root. The default is `.git`; with none, only the working folder is read. */
  readonly rootMarkers?: readonly string[];
}

interface Reader {
  check(path: string): Access;
  warn(message: string): void;
}

const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_MAX_BYTES = 32_768;

/** The text of the first usable file. It is complete, or else longer than `maxBytes`. */
function readFirst(
  paths: readonly string[],
  maxBytes: number,
  { check, warn }: Reader,
): { path: string; text: string } | undefined {
  for (const path of paths.filter(entryAt)) {
    const access = check(path);
    if (!access.allowed) {
      warn(`${path} was not read: ${access.reason}`);
      continue;
    }
    try {
      // CRLF can double the size, and a BOM or a split character adds a few bytes.
      const { bytes } = readFileStart(fs, access.path, 2 * maxBytes + 16);
      const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
      if (!text.includes("\0")) return { path, text };
      warn(`${path} was not read: it is not UTF-8 text. Save it as UTF-8.`);
    } catch (error) {
      warn(`${path} was not read: ${failureReason(error)}.`);
    }
  }
  return undefined;
}

/** Cuts text to a size, at a line end where one is near. */
function cut(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  const lineEnd = text.lastIndexOf("\n", read);
  return text.slice(0, lineEnd > read / 2 ? lineEnd : read);
}

/** The texts of some folders, at most one file from each, within one budget. */
function collect(folders: readonly string[], names: readonly string[], maxBytes: number, reader: Reader): string {
  const texts: string[] = [];
  let left = maxBytes;
  for (const folder of folders) {
    const paths = names.map((name) => join(folder, name));
    const { path, text = "" } = readFirst(paths, maxBytes, reader) ?? {};
    const whole = text.trim();
    const size = Buffer.byteLength(whole);
    if (size > left) {
      const what = left === 0 ? "left out" : "cut short";
      reader.warn(`${path} was ${what}: instructions stop at ${maxBytes} bytes (project_doc_max_bytes).`);
    }
    texts.push(size > left ? cut(whole, left) : whole);
    left = Math.max(0, left - size);
  }
  return texts.filter((text) => text !== "").join("\n\n");
}

/** The user's and the project's AGENTS.md files as one prompt section, read afresh. Empty when there are none. */
export function projectInstructions(policy: Policy, warn: Reader["warn"], options: ProjectDocOptions = {}): string {
  const { maxBytes = DEFAULT_MAX_BYTES, fallbackFilenames = [], rootMarkers } = options;
  // The home is hidden from the model, and people link this file to the one of another tool, which is hidden too.
  const checkGlobal = (path: string): Access => {
    const access = policy.checkRead(path);
    return access.path.endsWith(".md") ? { allowed: true, path: access.path } : access;
  };
  const checkProject = (path: string): Access => {
    const access = policy.checkRead(path);
    if (access.path === path || !isGitData(access.path, policy.cwd)) return access;
    return {
      ...access,
      allowed: false,
      reason: `${access.path} is Git's own data, which may hold credentials.`,
      approvable: false,
    };
  };
  const homes = policy.home === undefined || options.global === false ? [] : [policy.home];
  const folders = maxBytes === 0 ? [] : projectFolders(policy.cwd, rootMarkers);
  const text = [
    collect(homes, NAMES, Math.max(maxBytes, DEFAULT_MAX_BYTES), { check: checkGlobal, warn }),
    collect(folders, [...NAMES, ...fallbackFilenames], maxBytes, { check: checkProject, warn }),
  ]
    .filter((part) => part !== "")
    .join("\n\n--- project-doc ---\n\n");
  return text && `# AGENTS.md instructions for ${policy.cwd}\n\n<INSTRUCTIONS>\n${text}\n</INSTRUCTIONS>`;
}
