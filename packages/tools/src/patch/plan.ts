import { constants, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { errorCode, type FileSystem, failureReason } from "@windlass/sandbox/internal";
import { editBytes } from "./edit.ts";
import { type FileVersion, readVersion, type Step } from "./file-version.ts";
import type { Operation } from "./parse.ts";
import type { PatchOptions } from "./types.ts";

function refuse(message: string, hint?: string): WindlassError {
  return new WindlassError("invalid_argument", message, { hint });
}

function attempt<T>(verb: string, name: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw new WindlassError("invalid_argument", `Cannot ${verb} ${name}: ${failureReason(cause)}.`, { cause });
  }
}

/** The path with the links in its folders resolved. It need not exist. */
function inRealFolder(fs: FileSystem, path: string): string {
  const folder = dirname(path);
  try {
    return join(fs.realpathSync.native(folder), basename(path));
  } catch (error) {
    if (errorCode(error) !== "ENOENT" || fs.lstatSync(folder, { throwIfNoEntry: false })) throw error;
    return join(inRealFolder(fs, folder), basename(path));
  }
}

/** Equal for two spellings of one name, as on a disk that ignores case. Hard links are separate names. */
function identity(path: string, stats: Stats | undefined): string {
  return stats?.nlink === 1 && Number.isSafeInteger(stats.ino) && stats.ino > 0 ? `${stats.dev}:${stats.ino}` : path;
}

/** Reads the files that a patch names and works out what each becomes. Nothing is written. */
export function planSteps(operations: readonly Operation[], options: PatchOptions & { fs: FileSystem }): Step[] {
  const { cwd, fs, checkPath } = options;
  const steps: Step[] = [];
  const claimed = new Map<string, string>();
  /** Paths that an earlier step leaves empty, with that step's index. */
  const vacated = new Map<string, number>();

  function locate(name: string, follow: boolean): { path: string; stats: Stats | undefined } {
    const entry = attempt("reach", name, () => inRealFolder(fs, resolve(cwd, name)));
    checkPath?.(entry);
    const stats = attempt("reach", name, () => fs.lstatSync(entry, { throwIfNoEntry: false }));
    if (!follow || !stats?.isSymbolicLink()) return { path: entry, stats };
    const target = attempt("follow the link", name, () => fs.realpathSync.native(entry));
    checkPath?.(target);
    return { path: target, stats: attempt("reach", name, () => fs.lstatSync(target)) };
  }

  function claim(key: string, name: string): void {
    const other = claimed.get(key);
    if (other !== undefined) {
      const clash = other === name ? `The patch names ${name} twice.` : `${other} and ${name} are the same file.`;
      throw refuse(clash, "Put all of a file's changes under one header.");
    }
    claimed.set(key, name);
  }

  function existing(name: string, { follow, stays }: { follow: boolean; stays: boolean }): Required<FileVersion> {
    const { path, stats } = locate(name, follow);
    const key = identity(path, stats);
    claim(key, name);
    if (!stays) vacated.set(key, steps.length);
    return attempt("read", name, () => readVersion(fs, path));
  }

  function unused(name: string, hint: string): { path: string; vacatedBy?: number } {
    const { path, stats } = locate(name, false);
    const key = identity(path, stats);
    const vacatedBy = vacated.get(key);
    if (vacated.delete(key)) return { path, vacatedBy };
    if (stats) throw refuse(`${name} already exists.`, hint);
    claim(key, name);
    return { path };
  }

  function add(name: string, text: string): void {
    const hint = 'Use "*** Update File:", or replace it with "*** Delete File:" and then "*** Add File:".';
    const { path, vacatedBy = steps.length } = unused(name, hint);
    const earlier = steps[vacatedBy];
    const replaced = !earlier?.after && earlier?.before?.stats?.isFile() ? earlier.before : undefined;
    steps[replaced ? vacatedBy : steps.length] = {
      name,
      change: { path: resolve(cwd, name), kind: replaced ? "update" : "add" },
      before: replaced,
      after: { path, bytes: Buffer.from(text), stats: replaced?.stats },
    };
  }

  function update({ path: name, moveTo, chunks }: Extract<Operation, { kind: "update" }>): void {
    const destination = moveTo !== undefined && resolve(cwd, moveTo) !== resolve(cwd, name) ? moveTo : undefined;
    const before = existing(name, { follow: !destination, stays: !destination });
    if (before.stats.isSymbolicLink()) throw refuse(`${name} is a symbolic link.`, "Move it with a command.");
    // The new bytes are renamed into place, which a read-only mode would not stop.
    if (chunks.length > 0) attempt("write", name, () => fs.accessSync(before.path, constants.W_OK));
    const { path } = destination
      ? unused(destination, 'To replace it, put "*** Delete File:" before the move.')
      : before;
    const { bytes, origins } =
      chunks.length > 0 ? editBytes(name, before.bytes, chunks) : { ...before, origins: undefined };
    steps.push({
      name: destination ?? name,
      change: { path: resolve(cwd, name), kind: "update", ...(destination && { movedTo: resolve(cwd, destination) }) },
      before,
      after: { path, bytes, stats: before.stats },
      origins,
    });
  }

  for (const operation of operations) {
    const name = operation.path;
    if (operation.kind === "add") add(name, operation.text);
    else if (operation.kind === "update") update(operation);
    else {
      const before = existing(name, { follow: false, stays: false });
      steps.push({ name, change: { path: resolve(cwd, name), kind: "delete" }, before });
    }
  }
  return steps;
}
