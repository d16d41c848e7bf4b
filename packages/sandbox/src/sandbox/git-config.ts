import fs from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";
import { readWholeFile } from "../files/read-file.ts";
import type { Policy } from "../policy/policy.ts";
import { userHomes } from "../policy/protected-paths.ts";
import { entryAt, realPath } from "../policy/real-path.ts";

const MAX_CONFIG_MIB = 4;
/** A line, with those that continue it. */
const ENTRY = /.+(?:(?<=\\)\r?\n.*)*/g;
/** An entry may follow its section's header on one line. */
const SECRET_ENTRY =
  /^(\s*\[[^\]]*\])?\s*(?:(?:extraheader|[\w-]*(?:token|password|pass|secret))\s*=|helper\b.*password=)/is;
/** Over HTTP, a user name alone is often a token. */
const URL_LOGIN = /(https?:\/\/)[^\s/"]*@|(:\/\/)[^\s/":]*:[^\s/"]*@/gi;
const INCLUDE_SECTION = /^[ \t]*\[include(?:if .*)?\](.*(?:\r?\n(?![ \t]*\[).*)*)/gim;
const INCLUDED_PATH = /^[ \t]*path[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))/gim;

function subfolders(folder: string): string[] {
  try {
    const entries = entryAt(folder)?.isDirectory() ? fs.readdirSync(folder, { withFileTypes: true }) : [];
    return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
  } catch {
    return [];
  }
}

/** The settings files of a Git folder and of its submodules, whose names can hold slashes. */
function configsIn(folder: string): string[] {
  if (!entryAt(join(folder, "HEAD"))) return subfolders(folder).flatMap(configsIn);
  const inner = ["modules", "worktrees"].flatMap((name) => subfolders(join(folder, name)));
  return [join(folder, "config"), join(folder, "config.worktree"), ...inner.flatMap(configsIn)];
}

function readConfig(path: string): string {
  try {
    return new TextDecoder().decode(readWholeFile(fs, path, MAX_CONFIG_MIB).bytes);
  } catch {
    return "";
  }
}

function withoutSecret(entry: string): string {
  const match = SECRET_ENTRY.exec(entry);
  return match ? (match[1] ?? "") : entry;
}

function includedBy(text: string): string[] {
  const entries = [...text.matchAll(INCLUDE_SECTION)].flatMap(([, body = ""]) => [...body.matchAll(INCLUDED_PATH)]);
  return entries.map(([, quoted, plain = ""]) => quoted ?? plain.trim());
}

/**
 * Git does not run without its settings, so those that hold credentials cannot just be hidden. This gives their text
 * without the credentials, by real path: for the user's own files, those of `gitFolders`, and what these include.
 */
export function cleanGitConfigs(gitFolders: Iterable<string>, policy: Policy, env: Environment): Map<string, string> {
  const homes = userHomes(env);
  const pending = new Set([
    ...homes.flatMap((home) => [join(home, ".gitconfig"), join(home, ".config/git/config")]),
    join(env.XDG_CONFIG_HOME ?? "", "git/config"),
    env.GIT_CONFIG_GLOBAL ?? "",
    "/etc/gitconfig",
    ...[...gitFolders].flatMap(configsIn),
  ]);
  const cleaned = new Map<string, string>();
  const seen = new Set<string>();
  for (const path of pending) {
    if (!isAbsolute(path) || !entryAt(path)) continue;
    const real = realPath(path);
    // A copy of a hidden file would show the rest of it.
    if (seen.has(real) || !policy.checkRead(real).allowed || policy.opens(real)) continue;
    seen.add(real);
    const text = readConfig(real);
    const clean = text.replace(ENTRY, withoutSecret).replace(URL_LOGIN, "$1$2");
    if (clean !== text) cleaned.set(real, clean);
    for (const name of includedBy(text)) {
      pending.add(name.startsWith("~/") ? join(homes[0] ?? "", name.slice(2)) : resolve(dirname(path), name));
    }
  }
  return cleaned;
}
