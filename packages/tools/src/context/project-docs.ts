import { dirname, join, relative } from "node:path";
import type { Environment, ReadResult, ToolContext } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { createPolicy } from "@windlass/sandbox";
import { entryAt, readRealPath, realPath } from "@windlass/sandbox/internal";
import { whyUnread } from "../files/read-result.ts";
import type { Place } from "../workspace/place.ts";

/** How AGENTS.md files are found. */
export interface ProjectDocOptions {
  /** False leaves out the user's own file in the Windlass home. */
  readonly global?: boolean;
  /** The most project text to send, in bytes. The default is 32768, and 0 sends none. */
  readonly maxBytes?: number;
  /** Names to try in a folder that has no AGENTS.md. The default is `CLAUDE.md`. */
  readonly fallbackFilenames?: readonly string[];
  /** Names that mark the project's root. The default is `.git`; with none, only the working folder is read. */
  readonly rootMarkers?: readonly string[];
}

type Warn = (message: string) => void;

/** The paths that one folder's instructions could have, best first, each with what is there. */
type Candidates = readonly (readonly [path: string, result: ReadResult | undefined])[];

const NAMES = ["AGENTS.override.md", "AGENTS.md"];
const DEFAULT_MAX_BYTES = 32_768;

/** How much to read for a text of `maxBytes`. CRLF can double the size, and a BOM or a split character adds a little. */
const bytesToRead = (maxBytes: number): number => 2 * maxBytes + 16;

const section = (folder: string, text: string): string =>
  `# AGENTS.md instructions for ${folder}\n\n<INSTRUCTIONS>\n${text}\n</INSTRUCTIONS>`;

/** Cuts text to a size, at a line end where one is near. */
function cut(text: string, maxBytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  const lineEnd = text.lastIndexOf("\n", read);
  return text.slice(0, lineEnd > read / 2 ? lineEnd : read);
}

/** Takes the text of instruction files, until they have used up a number of bytes. */
class Budget {
  readonly #maxBytes: number;
  #left: number;

  constructor(maxBytes: number) {
    this.#maxBytes = this.#left = maxBytes;
  }

  /** The text of the first usable file, or what fits of it. */
  take(candidates: Candidates, warn: Warn): string {
    for (const [path, result] of candidates) {
      if (!result || result.kind === "missing") continue;
      if (result.kind !== "file") {
        warn(`${path} was not read: ${whyUnread(result)}.`);
        continue;
      }
      const text = new TextDecoder().decode(Buffer.from(result.base64, "base64")).replace(/\r\n?/g, "\n").trim();
      if (!text.includes("\0")) return this.#fit(path, text, warn);
      warn(`${path} was not read: it is not UTF-8 text. Save it as UTF-8.`);
    }
    return "";
  }

  #fit(path: string, text: string, warn: Warn): string {
    const [size, left] = [Buffer.byteLength(text), this.#left];
    this.#left = Math.max(0, left - size);
    if (size <= left) return text;
    const what = left === 0 ? "left out" : "cut short";
    warn(`${path} was ${what}: instructions stop at ${this.#maxBytes} bytes (project_doc_max_bytes).`);
    return cut(text, left);
  }
}

/** The user's own file, which is on this machine wherever the executor is. */
function globalInstructions(home: string, env: Environment, maxBytes: number, warn: Warn): string {
  const read = (path: string): ReadResult => {
    const real = realPath(path);
    // The home is hidden from the model, and people link this file to the one of another tool, which is hidden too.
    const access = real.endsWith(".md") ? undefined : createPolicy({ cwd: "/", env, home }).checkRead(path);
    if (access?.allowed === false) return { kind: "denied", path, reason: access.reason };
    const result = readRealPath(real, bytesToRead(maxBytes));
    return result.kind === "missing" ? { kind: "failed", path, reason: "it links to no such file" } : result;
  };
  const paths = NAMES.map((name) => join(home, name)).filter((path) => entryAt(path));
  return new Budget(maxBytes).take(
    paths.map((path) => [path, read(path)]),
    warn,
  );
}

/** The folders from `root` down to `folder`. None, if the folder is not below the root. */
export function foldersDown(root: string, folder: string): string[] {
  if (folder === root) return [root];
  const above = folder === dirname(folder) ? [] : foldersDown(root, dirname(folder));
  return above.length > 0 ? [...above, folder] : [];
}

/** The instruction files that one turn reads. */
export class ProjectDocs {
  readonly #place: Place;
  readonly #options: ProjectDocOptions;
  readonly #maxBytes: number;
  /** The folders below or beside the working folder share a budget of their own. */
  readonly #deeperBudget: Budget;
  readonly #texts = new Map<string, string>();

  constructor(place: Place, options: ProjectDocOptions = {}) {
    this.#place = place;
    this.#options = options;
    this.#maxBytes = options.maxBytes ?? DEFAULT_MAX_BYTES;
    this.#deeperBudget = new Budget(this.#maxBytes);
  }

  /** The user's file and those from the project's root down to the working folder, as one section, or "". */
  async opening({ home, env }: { readonly home?: string; readonly env: Environment }, warn: Warn): Promise<string> {
    const { cwd, projectRoot } = this.#place.facts;
    const usesHome = home !== undefined && this.#options.global !== false;
    const own = usesHome ? globalInstructions(home, env, Math.max(this.#maxBytes, DEFAULT_MAX_BYTES), warn) : "";
    const folders = foldersDown(projectRoot, cwd);
    const budget = new Budget(this.#maxBytes);
    const project = (await this.#read(folders)).map((candidates) => budget.take(candidates, warn)).filter(Boolean);
    for (const folder of folders) this.#texts.set(folder, "");
    const text = [own, project.join("\n\n")].filter(Boolean).join("\n\n--- project-doc ---\n\n");
    return text && section(cwd, text);
  }

  /** Gives the model the instructions of these folders and of those above them, unless it has them. */
  async enter(entered: readonly string[], context: ToolContext): Promise<void> {
    const root = this.#place.facts.projectRoot;
    // A dependency's instructions are for its own authors.
    const isOwn = (folder: string): boolean =>
      !/(^|\/)(node_modules|site-packages|\.git)(\/|$)/.test(relative(root, folder));
    const folders = [...new Set(entered.flatMap((folder) => foldersDown(root, folder)))];
    const unread = folders.filter((folder) => !this.#texts.has(folder) && isOwn(folder));
    try {
      for (const [index, candidates] of (await this.#read(unread)).entries()) {
        const folder = unread[index] ?? "";
        if (!this.#texts.has(folder))
          this.#texts.set(
            folder,
            this.#deeperBudget.take(candidates, (message) => context.warn(message)),
          );
      }
    } catch (error) {
      context.warn(`The AGENTS.md files in ${unread.join(", ")} were not read: ${errorMessage(error)}`);
    }
    for (const folder of folders) {
      const text = this.#texts.get(folder);
      if (text) context.addContext({ key: `agents_md:${folder}`, role: "user", text: section(folder, text) });
    }
  }

  async #read(folders: readonly string[]): Promise<Candidates[]> {
    if (folders.length === 0 || this.#maxBytes === 0) return [];
    const { executor, scope } = this.#place;
    const names = [...NAMES, ...(this.#options.fallbackFilenames ?? ["CLAUDE.md"])];
    const paths = folders.map((folder) => names.map((name) => join(folder, name)));
    const request = { paths: paths.flat(), maxBytes: bytesToRead(this.#maxBytes), forPrompt: true };
    const results = await executor.read(scope, request);
    return paths.map((some, folder) => some.map((path, name) => [path, results[folder * names.length + name]]));
  }
}
