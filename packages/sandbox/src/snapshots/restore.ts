import fs from "node:fs";
import { dirname } from "node:path";
import type { FileWrite } from "@windlass/protocol";
import { commitWrites } from "../files/commit.ts";
import { errorCode, failureReason } from "../files/file-system.ts";
import { readVersion, sha256 } from "../files/file-version.ts";
import { entryAt, realPath } from "../policy/real-path.ts";
import { isSame } from "./changes.ts";
import type { Change, Version } from "./records.ts";
import { blobId, type Store } from "./store.ts";

/** How many files are held in memory at a time. */
const BATCH = 128;

/** What is at a path now. */
export interface Present {
  readonly version: Version;
  readonly bytes: Buffer;
  readonly mode: number;
}

/** The file or link at a path. A folder counts as missing, and so does a path that leads through a link. */
export function readPresent(path: string): Present | undefined {
  const entry = realPath(dirname(path)) === dirname(path) ? entryAt(path) : undefined;
  if (!entry || entry.isDirectory()) return undefined;
  const { bytes, stats } = readVersion(fs, path);
  const version = { id: blobId(bytes), mode: stats.isSymbolicLink() ? fs.constants.S_IFLNK : stats.mode };
  return { version, bytes, mode: stats.mode };
}

interface Restoration extends Change {
  readonly expected: FileWrite["expected"];
}

/** Removes a folder if it is empty, and says whether it did. */
function removeIfEmpty(folder: string): boolean {
  try {
    fs.rmdirSync(folder);
    return true;
  } catch (error) {
    if (["ENOTEMPTY", "ENOENT", "ENOTDIR", "EACCES", "EBUSY"].includes(errorCode(error) ?? "")) return false;
    throw error;
  }
}

/** Takes changes back, latest first, for as long as each file is as a change left it. */
export class Restorer {
  /** What was written: `before` is what the restore found, and `after` what it left. */
  readonly done: Change[] = [];
  readonly skipped = new Map<string, string>();
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Folders that end up empty go too, unless they are older than `since`. */
  async takeBack(changes: readonly Change[], since: number): Promise<void> {
    const byPath = new Map<string, Change[]>();
    for (const change of changes) byPath.set(change.path, [change, ...(byPath.get(change.path) ?? [])]);
    const planned = [...byPath].flatMap(([path, latestFirst]) => this.#plan(path, latestFirst) ?? []);
    // Removals go first, because a file may have taken the place of a folder, or a folder that of a file.
    await this.#write(planned.filter(({ after }) => !after));
    for (const { path } of this.done) {
      // A file's times are coarser than the clock.
      const isNew = (folder: string): boolean => (entryAt(folder)?.birthtimeMs || since) >= since - 20;
      let folder = dirname(path);
      while (folder !== this.#store.policy.cwd && isNew(folder) && removeIfEmpty(folder)) folder = dirname(folder);
    }
    const writes = planned.filter(({ after }) => after);
    for (const { path, before } of writes) if (!before && realPath(path) === path) removeIfEmpty(path);
    await this.#write(writes);
  }

  #plan(path: string, latestFirst: readonly Change[]): Restoration | undefined {
    const [{ uncovered } = {}] = latestFirst;
    let present: Present | undefined;
    try {
      present = uncovered ? undefined : readPresent(path);
    } catch (error) {
      this.skipped.set(path, failureReason(error));
      return undefined;
    }
    let wanted = present?.version;
    for (const change of latestFirst) {
      if (change.uncovered || !(isSame(wanted, change.after) || isSame(wanted, change.before))) {
        this.skipped.set(path, change.uncovered ?? "it was changed afterwards");
        break;
      }
      wanted = change.before;
    }
    if (isSame(wanted, present?.version)) return undefined;
    const expected = present && { mode: present.mode, sha256: sha256(present.bytes) };
    return { path, before: present?.version, after: wanted, expected };
  }

  async #write(all: readonly Restoration[]): Promise<void> {
    for (let start = 0; start < all.length; start += BATCH) {
      const batch = all.slice(start, start + BATCH);
      this.#commit(batch, await this.#store.readBlobs(batch.flatMap(({ after }) => after?.id ?? [])));
    }
  }

  /** If the files cannot all be written, each is tried alone, so that only those at fault are left. */
  #commit(batch: readonly Restoration[], blobs: ReadonlyMap<string, Buffer>): void {
    const writes = batch.map(({ path, after, expected }) => {
      const inherits = expected && path;
      return { path, expected, inherits, mode: after?.mode, base64: after && blobs.get(after.id)?.toString("base64") };
    });
    try {
      for (const spare of commitWrites(fs, this.#store.policy.cwd, writes))
        this.skipped.set(spare, "it is a spare file that could not be removed");
      this.done.push(...batch.map(({ path, before, after }) => ({ path, before, after })));
    } catch (error) {
      if (batch.length > 1) for (const one of batch) this.#commit([one], blobs);
      else this.skipped.set(batch[0]?.path ?? "", `it cannot be written: ${failureReason((error as Error).cause)}`);
    }
  }
}
