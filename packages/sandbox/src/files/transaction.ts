import { constants, type Stats, symlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, type FileSystem, failureReason, pinnedPath } from "./file-system.ts";
import { readVersion, sha256 } from "./file-version.ts";

/** Leaves descriptors for the rest of the process, however many folders a patch touches. */
const MAX_OPEN_FOLDERS = 32;

/** One path of a transaction. */
export interface Change {
  readonly path: string;
  /** Its place in the transaction, which names its spare files. */
  readonly index: number;
  /** Whether a file was there before. */
  readonly existed: boolean;
  /** Of the new bytes. Without it, the file is removed. */
  readonly sha256?: string;
}

/** Everything that a transaction touches. With the files on disk, it is enough to undo or finish it. */
export interface TransactionPlan {
  readonly id: string;
  readonly changes: readonly Change[];
  /** The folders to make, outermost first. */
  readonly folders: readonly string[];
}

/** File operations that can all be undone, also by another process. Old files stay under spare names until the end. */
export class Transaction {
  readonly #fs: FileSystem;
  readonly #plan: TransactionPlan;
  readonly #open = new Map<string, { readonly fd: number; readonly pinned: string }>();

  constructor(fs: FileSystem, plan: TransactionPlan) {
    this.#fs = fs;
    this.#plan = plan;
  }

  makeFolder(folder: string): void {
    this.#fs.mkdirSync(this.#pin(folder));
  }

  /** Writes a file's new bytes beside it, with the owner of `like`, and with its mode unless one is given. */
  stage(change: Change, bytes: Buffer, like: Stats | undefined, mode = like?.mode): void {
    const fs = this.#fs;
    const staged = this.#pin(this.#spare(change, "new"));
    if (((mode ?? 0) & constants.S_IFMT) === constants.S_IFLNK) {
      symlinkSync(bytes, staged);
      return;
    }
    const fd = fs.openSync(staged, "wx", mode === undefined ? 0o666 : 0o600);
    try {
      fs.writeFileSync(fd, bytes);
      if (like) this.#inheritOwner(fd, like);
      if (mode !== undefined && fs.fstatSync(fd).mode !== mode) fs.fchmodSync(fd, mode & 0o7777);
    } finally {
      fs.closeSync(fd);
    }
  }

  /** Removes a file, or puts its staged bytes in place. */
  apply(change: Change): void {
    const fs = this.#fs;
    const [path, staged, backup] = this.#names(change);
    if (change.sha256 === undefined) {
      fs.renameSync(path, backup);
    } else if (change.existed) {
      // With a second name as the backup, the path never stands empty.
      this.#linkOrMove(path, backup);
      fs.renameSync(staged, path);
    } else {
      this.#linkOrMove(staged, path);
    }
  }

  /** Undoes everything, and describes what it could not. `applying` says that `apply` may have been called. */
  rollBack(applying: boolean): string[] {
    const { changes, folders } = this.#plan;
    // New files go first: on a disk that ignores case, one may hold the name of a file that was moved.
    const ordered = changes.toSorted((a, b) => Number(a.existed) - Number(b.existed));
    const stuck = ordered.flatMap((change) => {
      const { path, existed } = change;
      const left = existed ? `the original of ${path} is at ${this.#spare(change, "old")}` : `${path} is left over`;
      const why = applying ? this.#try(() => this.#revert(change)) : undefined;
      return [...(why ? [`${left} (${why})`] : []), ...this.#discard(change, "new").map((at) => `${at} is left over`)];
    });
    for (const folder of folders.toReversed()) {
      const why = this.#try(() => this.#fs.rmdirSync(this.#pin(folder)));
      if (why) stuck.push(`${folder} is left over (${why})`);
    }
    return stuck;
  }

  /** Drops the spare files, and lists those that it could not. */
  finish(): string[] {
    return this.#plan.changes.flatMap((change) => this.#discard(change, change.existed ? "old" : "new"));
  }

  /** Lets go of the folders. */
  close(): void {
    for (const { fd } of this.#open.values()) this.#fs.closeSync(fd);
    this.#open.clear();
  }

  /** Puts one path back as it was, unless someone has changed it since. */
  #revert(change: Change): void {
    const fs = this.#fs;
    const [path, staged, backup] = this.#names(change);
    const inode = (name: string): number | undefined => fs.lstatSync(name, { throwIfNoEntry: false })?.ino;
    const [now, spare] = [inode(path), inode(change.existed ? backup : staged)];
    const untouched = change.existed ? spare === undefined : now === undefined || (spare ?? now) !== now;
    if (untouched) return;
    const holdsOriginal = change.existed && now === spare;
    if (now !== undefined && !holdsOriginal && sha256(readVersion(fs, change.path).bytes) !== change.sha256) {
      throw new Error("it was changed after the patch");
    }
    if (change.existed && !holdsOriginal) fs.renameSync(backup, path);
    else fs.unlinkSync(holdsOriginal ? backup : path);
  }

  /** Runs a step of cleaning up, and gives the reason if it fails. What is missing needs no cleaning up. */
  #try(step: () => void): string | undefined {
    try {
      step();
      return undefined;
    } catch (error) {
      return errorCode(error) === "ENOENT" ? undefined : failureReason(error);
    }
  }

  /** Removes a spare file, and gives its path if that fails. */
  #discard(change: Change, kind: "new" | "old"): string[] {
    const spare = this.#spare(change, kind);
    const remove = (): void => {
      const pinned = this.#pin(spare);
      if (this.#fs.lstatSync(pinned, { throwIfNoEntry: false })) this.#fs.unlinkSync(pinned);
    };
    return this.#try(remove) ? [spare] : [];
  }

  /** Gives a file a second name that must be free. On a disk without hard links, the file moves there instead. */
  #linkOrMove(from: string, to: string): void {
    const fs = this.#fs;
    // For a symbolic link, macOS would give the second name to its target.
    if (!fs.lstatSync(from).isSymbolicLink() && !this.#try(() => fs.linkSync(from, to))) return;
    if (fs.lstatSync(to, { throwIfNoEntry: false })) throw new Error("file already exists");
    fs.renameSync(from, to);
  }

  /** The name does not grow with the file's own name, which may be as long as the disk allows. */
  #spare({ path, index }: Change, kind: "new" | "old"): string {
    return join(dirname(path), `.windlass-${this.#plan.id}-${index}.${kind}`);
  }

  #names(change: Change): [path: string, staged: string, backup: string] {
    return [this.#pin(change.path), this.#pin(this.#spare(change, "new")), this.#pin(this.#spare(change, "old"))];
  }

  #inheritOwner(fd: number, { uid, gid }: Stats): void {
    const made = this.#fs.fstatSync(fd);
    // Only root may give a file away, but others may still set its group.
    for (const owner of made.uid === uid && made.gid === gid ? [] : [-1, uid]) {
      try {
        this.#fs.fchownSync(fd, owner, gid);
      } catch (error) {
        if (errorCode(error) !== "EPERM" && errorCode(error) !== "EINVAL") throw error;
      }
    }
  }

  /** The path through its open folder, so that a link swapped in meanwhile cannot redirect a write. */
  #pin(path: string): string {
    const folder = dirname(path);
    let open = this.#open.get(folder);
    if (!open) {
      if (this.#open.size >= MAX_OPEN_FOLDERS) this.close();
      const fd = this.#fs.openSync(folder, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW);
      try {
        open = { fd, pinned: pinnedPath(this.#fs, fd, folder) };
      } catch (error) {
        this.#fs.closeSync(fd);
        throw error;
      }
      this.#open.set(folder, open);
    }
    return join(open.pinned, basename(path));
  }
}
