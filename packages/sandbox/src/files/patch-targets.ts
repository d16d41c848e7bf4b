import { constants, type Stats } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { type PatchPath, type PatchTarget, WindlassError } from "@windlass/protocol";
import { errorCode, type FileSystem, failureReason } from "./file-system.ts";
import { readVersion } from "./file-version.ts";
import { storedSpelling } from "./spelling.ts";

/** Judges a real path before it is read. It throws to refuse, and returns the reason if approval is needed. */
export type CheckPath = (realPath: string) => string | undefined;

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
function identityOf(path: string, stats: Stats | undefined): string {
  return stats?.nlink === 1 && Number.isSafeInteger(stats.ino) && stats.ino > 0 ? `${stats.dev}:${stats.ino}` : path;
}

/** New bytes are renamed into place, which a read-only mode would not stop. So the mode is checked here. */
function whyUnwritable(fs: FileSystem, path: string): string | undefined {
  try {
    fs.accessSync(path, constants.W_OK);
    return undefined;
  } catch (error) {
    return failureReason(error);
  }
}

/** Finds and reads one file that a patch names. */
export function findPatchTarget(fs: FileSystem, cwd: string, { name, use }: PatchPath, check: CheckPath): PatchTarget {
  const asked = resolve(cwd, name);
  let path = attempt("reach", name, () => inRealFolder(fs, storedSpelling(asked)));
  let needsApproval = check(path);
  let stats = attempt("reach", name, () => fs.lstatSync(path, { throwIfNoEntry: false }));
  if (stats?.isSymbolicLink() && (use === "edit" || use === "write")) {
    path = attempt("follow the link", name, () => fs.realpathSync.native(path));
    needsApproval = check(path) ?? needsApproval;
    stats = attempt("reach", name, () => fs.lstatSync(path));
  }
  const identity = identityOf(path, stats);
  if (use === "create" && basename(path) !== basename(asked)) {
    // A new name is spelt as given, so that a move can change its Unicode form.
    path = join(dirname(path), basename(asked));
    needsApproval = check(path) ?? needsApproval;
  }
  const found = { path, identity, exists: stats !== undefined, ...(needsApproval && { needsApproval }) };
  if (use === "create" || (use === "write" && !stats)) return found;
  const file = attempt("read", name, () => readVersion(fs, path));
  const unwritable = use !== "delete" && whyUnwritable(fs, path);
  const content = { mode: file.stats.mode, base64: file.bytes.toString("base64") };
  return { ...found, content, ...(unwritable && { unwritable }) };
}
