import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { type FileWrite, WindlassError } from "@windlass/protocol";
import { type FileSystem, failureReason } from "./file-system.ts";
import { readVersion, sha256 } from "./file-version.ts";
import { Journal } from "./journal.ts";
import { type Change, Transaction } from "./transaction.ts";

function checkUnchanged(fs: FileSystem, { path, expected }: FileWrite): void {
  if (!expected) return;
  const now = readVersion(fs, path);
  if (now.stats.mode !== expected.mode || sha256(now.bytes) !== expected.sha256) {
    throw new WindlassError("tool_failed", "it has changed since the patch was checked");
  }
}

/** The folders that a path still lacks, outermost first. Those that exist must hold no links. */
function missingFolders(fs: FileSystem, path: string): string[] {
  const missing: string[] = [];
  let folder = dirname(path);
  for (; !fs.existsSync(folder); folder = dirname(folder)) missing.unshift(folder);
  if (fs.realpathSync.native(folder) !== folder) {
    throw new WindlassError("tool_failed", "its folder has changed since the patch was checked");
  }
  return missing;
}

/**
 * Makes all writes or none, and gives the spare files that could not be removed. It is synchronous, so that neither
 * another patch nor a signal handler runs half-way through. A journal in `cwd` covers the death of the process.
 */
export function commitWrites(fs: FileSystem, cwd: string, writes: readonly FileWrite[]): string[] {
  const id = randomUUID();
  const items = writes.map((write, index) => {
    const bytes = write.base64 === undefined ? undefined : Buffer.from(write.base64, "base64");
    return {
      write,
      bytes,
      change: { path: write.path, index, existed: !!write.expected, sha256: bytes && sha256(bytes) },
    };
  });
  // What has been begun, and so has to be undone after a failure.
  const begun = { id, changes: [] as Change[], folders: [] as string[] };
  const transaction = new Transaction(fs, begun);
  const journal = new Journal(fs, cwd, id);
  let path = cwd;
  try {
    const folders = new Set<string>();
    for ({ path } of writes) for (const folder of missingFolders(fs, path)) folders.add(folder);
    path = cwd;
    journal.begin({ id, changes: items.map(({ change }) => change), folders: [...folders] });
    for (path of folders) {
      transaction.makeFolder(path);
      begun.folders.push(path);
    }
    // New bytes are written first: a full disk then fails before any file is touched.
    for (const { write, bytes, change } of items) {
      path = write.path;
      begun.changes.push(change);
      if (bytes)
        transaction.stage(change, bytes, write.inherits ? fs.lstatSync(write.inherits) : undefined, write.mode);
    }
    for (const write of writes) {
      path = write.path;
      checkUnchanged(fs, write);
    }
    journal.advance("applying");
    // Removals go first, since a new file may take a name that differs from a removed one only in case.
    for (const { change } of items.toSorted((a, b) => Number(!!a.bytes) - Number(!!b.bytes))) {
      path = change.path;
      transaction.apply(change);
    }
    journal.advance("done");
    return [...transaction.finish(), ...journal.end()];
  } catch (cause) {
    const stuck = transaction.rollBack(journal.phase === "applying");
    // With its journal left in place, the next start tries again.
    if (stuck.length === 0) stuck.push(...journal.end().map((left) => `${left} is left over`));
    const outcome = stuck.length === 0 ? "No file was changed." : `Undoing the patch failed too: ${stuck.join("; ")}.`;
    throw new WindlassError("tool_failed", `Cannot write ${path}: ${failureReason(cause)}. ${outcome}`, { cause });
  } finally {
    transaction.close();
  }
}
