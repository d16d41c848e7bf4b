import { dirname } from "node:path";
import { WindlassError } from "@windlass/protocol";
import { type FileSystem, failureReason } from "@windlass/sandbox/internal";
import { type FileVersion, readVersion, type Step } from "./file-version.ts";
import { Transaction } from "./transaction.ts";

function checkUnchanged(fs: FileSystem, { path, bytes, stats }: FileVersion): void {
  const now = readVersion(fs, path);
  if (!now.bytes.equals(bytes) || now.stats.mode !== stats?.mode) {
    throw new WindlassError("tool_failed", "it has changed since the patch was checked");
  }
}

function checkFolder(fs: FileSystem, path: string): void {
  let folder = dirname(path);
  while (!fs.existsSync(folder)) folder = dirname(folder);
  if (fs.realpathSync.native(folder) !== folder) {
    throw new WindlassError("tool_failed", "its folder has changed since the patch was checked");
  }
}

/**
 * Writes all steps or none, and gives the backups that could not be removed. It is synchronous, so that neither another
 * patch nor a signal handler runs half-way through.
 */
export function commitSteps(steps: readonly Step[], fs: FileSystem): string[] {
  const before = new Map(steps.flatMap(({ before }) => (before ? [[before.path, before]] : [])));
  const after = new Map(steps.flatMap(({ after }) => (after ? [[after.path, after]] : [])));
  const transaction = new Transaction(fs);
  let path = "";
  try {
    for (path of new Set([...before.keys(), ...after.keys()])) checkFolder(fs, path);
    // Replacements are written first: a full disk then fails before any file is touched.
    const swaps = new Map<string, () => void>();
    for (const file of after.values()) {
      path = file.path;
      if (before.has(path)) swaps.set(path, transaction.stage(file));
    }
    for (const file of before.values()) {
      path = file.path;
      checkUnchanged(fs, file);
      if (!after.has(path)) transaction.remove(path);
    }
    for (const file of after.values()) {
      path = file.path;
      if (!before.has(path)) transaction.create(file);
    }
    for (const [replaced, swap] of swaps) {
      path = replaced;
      swap();
    }
    return transaction.finish();
  } catch (cause) {
    const stuck = transaction.rollBack();
    const outcome = stuck.length === 0 ? "No file was changed." : `Undoing the patch failed too: ${stuck.join("; ")}.`;
    throw new WindlassError("tool_failed", `Cannot write ${path}: ${failureReason(cause)}. ${outcome}`, { cause });
  } finally {
    transaction.close();
  }
}
