import { dirname, join, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";
import { isSecretName } from "@windlass/protocol/internal";
import { readSettings } from "./git-folders.ts";
import { expandPaths, GIT_SETTINGS, TOOL_SETTINGS } from "./known-folders.ts";
import { userHomes } from "./protected-paths.ts";
import { realPath } from "./real-path.ts";

/** A line, with those that continue it. */
const ENTRY = /.+(?:(?<=\\)\r?\n.*)*/g;
/** In Git's settings, an entry may follow its section's header on one line. */
const ENTRY_NAME = /^(\s*\[[^\]]*\])?\s*([\w.-]+)\s*[=:]/;
const SECRET_ELEMENT = /<(servers|password|passphrase|[\w.-]*(?:token|secret|password))>[\s\S]*?<\/\1>/gi;
/** Over HTTP, a user name alone is often a token. */
const URL_LOGIN = /(https?:\/\/)[^\s/"]*@|(:\/\/)[^\s/":]*:[^\s/"]*@/gi;
const INCLUDE_SECTION = /^[ \t]*\[include(?:if .*)?\](.*(?:\r?\n(?![ \t]*\[).*)*)/gim;
const INCLUDED_PATH = /^[ \t]*path[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))/gim;
const EXCLUDES_PATH = /^[ \t]*excludesfile[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))/gim;
const ATTRIBUTES_PATH = /^[ \t]*attributesfile[ \t]*=[ \t]*(?:"(.*)"|([^#;\n]*))/gim;
const NPM_SOURCE = /^\s*(?:(?:@[^\s:]+:)?registry|store-dir)\s*=.*/gm;

/** A file that programs cannot do without, but that may hold credentials. */
export interface SettingsFile {
  /** The path by which programs open it, which may be a link. */
  readonly path: string;
  /** Its text without the credentials. */
  readonly text: string;
  /** Whether there were any. */
  readonly filtered: boolean;
}

function withoutSecret(entry: string): string {
  const [, header = "", name = ""] = ENTRY_NAME.exec(entry) ?? [];
  const isSecret = isSecretName(name) || /^extraheader$/i.test(name) || (name === "helper" && /password=/i.test(entry));
  return isSecret ? header : entry;
}

function filterFile(path: string): SettingsFile | undefined {
  const original = readSettings(path);
  if (original === undefined) return undefined;
  const text = original.replace(ENTRY, withoutSecret).replace(SECRET_ELEMENT, "").replace(URL_LOGIN, "$1$2");
  return { path, text, filtered: text !== original };
}

function pathsIn(text: string, entry: RegExp, file: string, env: Environment): string[] {
  return [...text.matchAll(entry)]
    .map(([, quoted, plain = ""]) => quoted ?? plain.trim())
    .map((name) =>
      name.startsWith("~/") ? join(userHomes(env)[0] ?? "/", name.slice(2)) : resolve(dirname(file), name),
    );
}

/** These settings files of Git and those that they include, by real path. Only files that `mayRead` accepts count. */
export function gitSettings(
  paths: readonly string[],
  env: Environment,
  mayRead: (real: string) => boolean,
): Map<string, SettingsFile> {
  const files = new Map<string, SettingsFile>();
  const pending = new Set(paths);
  for (const path of pending) {
    const file = filterFile(path);
    if (!file || files.has(realPath(path)) || !mayRead(realPath(path))) continue;
    files.set(realPath(path), file);
    for (const [, body = ""] of file.text.matchAll(INCLUDE_SECTION)) {
      for (const included of pathsIn(body, INCLUDED_PATH, path, env)) pending.add(included);
    }
  }
  return files;
}

/** The user's own settings for Git and for package managers by real path, and the text of their global ignore file. */
export function userSettings(
  env: Environment,
  mayRead: (real: string) => boolean,
): { files: Map<string, SettingsFile>; ignored: string } {
  const files = gitSettings(expandPaths(GIT_SETTINGS, env), env, mayRead);
  const named = (entry: RegExp): string[] =>
    [...files.values()].flatMap(({ text, path }) => pathsIn(text, entry, path, env));
  const excludes = named(EXCLUDES_PATH).at(-1) ?? expandPaths(["$XDG_CONFIG_HOME/git/ignore"], env)[0] ?? "/dev/null";
  for (const path of [excludes, ...named(ATTRIBUTES_PATH), ...expandPaths(TOOL_SETTINGS, env)]) {
    const file = filterFile(path);
    if (file && mayRead(realPath(path))) files.set(realPath(path), file);
  }
  return { files, ignored: files.get(realPath(excludes))?.text ?? "" };
}

/** The lines of an `.npmrc` that say where packages come from. Without them, npm would ask the public registry. */
export function npmSources(path: string): string {
  const lines = readSettings(path)?.match(NPM_SOURCE) ?? [];
  return lines.map((line) => `${line.trim().replace(URL_LOGIN, "$1$2")}\n`).join("");
}
