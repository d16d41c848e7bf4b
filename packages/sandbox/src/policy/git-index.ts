import fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { readFileStart } from "../files/read-file.ts";
import { commonFolder, readSettings, repositoryAround } from "./git-folders.ts";
import { entryAt, ifReachable } from "./real-path.ts";

const MAX_INDEX_BYTES = 2 ** 30;
const MAX_ENV_BYTES = 2 ** 20;
const MAX_REMEMBERED = 64;
/** An entry starts with ten numbers of four bytes. The seventh is the mode. */
const STAT_BYTES = 40;
const SUBMODULE_MODE = 0o160000;
const ASSUME_UNCHANGED = 0x8000;
const EXTENDED = 0x4000;

/** What the sandbox needs from Git's index. Names are relative to the repository's root. */
export interface GitIndex {
  readonly algorithm: "sha1" | "sha256";
  /** The tracked files whose names start with `.env`, with their object ids and the offsets of their flags. */
  readonly envFiles: ReadonlyMap<string, { readonly id: string; readonly flagsAt: number }>;
  readonly envIds: ReadonlySet<string>;
  readonly submodules: readonly string[];
}

/** Reads versions 2 to 4 of the index. Of a damaged one, it gives the entries before the damage. */
export function parseIndex(bytes: Buffer, algorithm: GitIndex["algorithm"]): GitIndex {
  const envFiles = new Map<string, { id: string; flagsAt: number }>();
  const submodules: string[] = [];
  const isIndex = bytes.length >= 12 && bytes.toString("latin1", 0, 4) === "DIRC";
  const compressed = isIndex && bytes.readUInt32BE(4) === 4;
  let name = "";
  for (let left = isIndex ? bytes.readUInt32BE(8) : 0, at = 12; left > 0; left--) {
    const flagsAt = at + STAT_BYTES + (algorithm === "sha1" ? 20 : 32);
    if (flagsAt + 2 > bytes.length) break;
    let start = flagsAt + (bytes.readUInt16BE(flagsAt) & EXTENDED ? 4 : 2);
    // Version 4 says how much to drop from the end of the previous name, as a number of varying length.
    let drop = compressed ? -1 : name.length;
    for (let more = compressed; more; start++) {
      drop = (drop + 1) * 128 + ((bytes[start] ?? 0) & 127);
      more = (bytes[start] ?? 0) > 127;
    }
    const end = bytes.indexOf(0, start);
    if (end < 0 || drop > name.length) break;
    name = name.slice(0, name.length - drop) + bytes.toString("latin1", start, end);
    if (bytes.readUInt32BE(at + 24) === SUBMODULE_MODE) submodules.push(Buffer.from(name, "latin1").toString());
    else if (/(^|\/)\.env[^/]*$/i.test(name)) {
      const id = bytes.toString("hex", at + STAT_BYTES, flagsAt);
      envFiles.set(Buffer.from(name, "latin1").toString(), { id, flagsAt });
    }
    at = compressed ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return { algorithm, envFiles, envIds: new Set([...envFiles.values()].map(({ id }) => id)), submodules };
}

function readBytes(path: string, limit: number): Buffer {
  const bytes = entryAt(path)?.isFile() ? ifReachable(() => readFileStart(fs, path, limit).bytes) : undefined;
  return bytes ?? Buffer.alloc(0);
}

const remembered = new Map<string, { stamp: string; index: GitIndex }>();

/** The index of a Git folder. It is read again only when it has changed. */
export function readIndex(gitFolder: string): GitIndex {
  const path = join(gitFolder, "index");
  const entry = entryAt(path);
  const stamp = `${entry?.ino} ${entry?.size} ${entry?.ctimeMs}`;
  const known = remembered.get(path);
  if (known?.stamp === stamp) return known.index;
  const config = readSettings(join(commonFolder(gitFolder) ?? gitFolder, "config")) ?? "";
  const index = parseIndex(
    readBytes(path, MAX_INDEX_BYTES),
    /objectformat\s*=\s*sha256/i.test(config) ? "sha256" : "sha1",
  );
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  remembered.set(path, { stamp, index });
  return index;
}

// Loading node:crypto takes a few milliseconds, which most sessions need not spend.
const hashOf = (algorithm: string, ...parts: (string | Buffer)[]): Buffer =>
  parts
    .reduce((hash, part) => hash.update(part), process.getBuiltinModule("node:crypto").createHash(algorithm))
    .digest();

/** Whether Git tracks a `.env` file with exactly this file's content, so that hiding it would protect nothing. */
export function gitHoldsContent(path: string): boolean {
  const repository = repositoryAround(dirname(path));
  const index = repository && readIndex(repository.gitFolder);
  const entry = entryAt(path);
  if (!index?.envIds.size || !entry?.isFile() || entry.size > MAX_ENV_BYTES) return false;
  const bytes = readBytes(path, MAX_ENV_BYTES + 1);
  // A checkout may have added carriage returns.
  const forms = [bytes, Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1")];
  const isTracked = (form: Buffer): boolean =>
    index.envIds.has(hashOf(index.algorithm, `blob ${form.length}\0`, form).toString("hex"));
  return bytes.length === entry.size && forms.some(isTracked);
}

/**
 * Copies of the indexes that track some of these hidden files, in which Git is told not to look at them. Git would
 * otherwise report a change that empties the file. The key is the path of the index.
 */
export function indexesIgnoring(hidden: readonly string[]): Map<string, Buffer> {
  const copies = new Map<string, { bytes: Buffer; algorithm: string }>();
  for (const path of hidden) {
    const repository = /^\.env/i.test(basename(path)) ? repositoryAround(dirname(path)) : undefined;
    if (!repository) continue;
    const { envFiles, algorithm } = readIndex(repository.gitFolder);
    const flagsAt = envFiles.get(path.slice(join(repository.root, "/").length))?.flagsAt;
    if (flagsAt === undefined) continue;
    const file = join(repository.gitFolder, "index");
    const { bytes } = copies.get(file) ?? { bytes: readBytes(file, MAX_INDEX_BYTES) };
    bytes.writeUInt16BE(bytes.readUInt16BE(flagsAt) | ASSUME_UNCHANGED, flagsAt);
    copies.set(file, { bytes, algorithm });
  }
  return new Map(
    [...copies].map(([file, { bytes, algorithm }]) => {
      const body = bytes.subarray(0, algorithm === "sha1" ? -20 : -32);
      return [file, Buffer.concat([body, hashOf(algorithm, body)])];
    }),
  );
}
