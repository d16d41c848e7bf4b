import { constants, type Stats } from "node:fs";
import { basename, dirname, join } from "node:path";
import { errorCode, type FileSystem, failureReason, pinnedPath } from "@windlass/sandbox/internal";
import type { FileVersion } from "./file-version.ts";

/** A name that no file has. It does not grow with the file's own name, which may be as long as the disk allows. */
function spareName(path: string): string {
  return join(dirname(path), `.windlass-${crypto.randomUUID()}`);
}

/** File operations that can all be undone. Old files stay on disk, under spare names, until `finish`. */
export class Transaction {
  private readonly fs: FileSystem;
  private readonly folders = new Map<string, string>();
  private readonly descriptors: number[] = [];
  private readonly undo: { readonly run: () => void; readonly otherwise: string }[] = [];
  private readonly backups: string[] = [];

  constructor(fs: FileSystem) {
    this.fs = fs;
  }

  /** Writes a file that must not exist, and its missing folders. */
  create(file: FileVersion): void {
    const { fs } = this;
    const fd = fs.openSync(this.pin(file.path), "wx", file.stats ? 0o600 : 0o666);
    this.undo.push({ run: () => this.discard(file.path), otherwise: `${file.path} is left over` });
    try {
      fs.writeFileSync(fd, file.bytes);
      if (file.stats) this.inherit(fd, file.stats);
    } finally {
      fs.closeSync(fd);
    }
  }

  /** Writes a file's new bytes beside it. The function that is returned swaps them in. */
  stage(file: FileVersion): () => void {
    const staged = spareName(file.path);
    this.create({ ...file, path: staged });
    return () => {
      // With a second name as the backup, the path never stands empty. Some disks have no hard links.
      this.backUp(file.path, (from, to) => {
        try {
          this.fs.linkSync(from, to);
        } catch {
          this.fs.renameSync(from, to);
        }
      });
      this.fs.renameSync(this.pin(staged), this.pin(file.path));
    };
  }

  /** Takes a file or a link away. */
  remove(path: string): void {
    this.backUp(path, (from, to) => this.fs.renameSync(from, to));
  }

  /** Undoes everything, and describes what it could not. */
  rollBack(): string[] {
    return this.undo.toReversed().flatMap(({ run, otherwise }) => {
      try {
        run();
        return [];
      } catch (error) {
        return `${otherwise} (${failureReason(error)})`;
      }
    });
  }

  /** Drops the backups, and lists those that it could not. */
  finish(): string[] {
    return this.backups.filter((backup) => {
      try {
        this.discard(backup);
        return false;
      } catch {
        return true;
      }
    });
  }

  /** Lets go of the folders. */
  close(): void {
    for (const fd of this.descriptors) this.fs.closeSync(fd);
  }

  private backUp(path: string, keep: (from: string, to: string) => void): void {
    const backup = spareName(path);
    keep(this.pin(path), this.pin(backup));
    this.backups.push(backup);
    const run = (): void => {
      this.fs.renameSync(this.pin(backup), this.pin(path));
      // Renaming one name of a file onto another leaves both.
      this.discard(backup);
    };
    this.undo.push({ run, otherwise: `the original of ${path} is at ${backup}` });
  }

  private discard(path: string): void {
    try {
      this.fs.unlinkSync(this.pin(path));
    } catch (error) {
      if (errorCode(error) !== "ENOENT") throw error;
    }
  }

  private inherit(fd: number, { uid, gid, mode }: Stats): void {
    const made = this.fs.fstatSync(fd);
    // Only root may give a file away, but others may still set its group.
    for (const owner of made.uid === uid && made.gid === gid ? [] : [-1, uid]) {
      try {
        this.fs.fchownSync(fd, owner, gid);
      } catch (error) {
        if (errorCode(error) !== "EPERM" && errorCode(error) !== "EINVAL") throw error;
      }
    }
    if (made.mode !== mode) this.fs.fchmodSync(fd, mode & 0o7777);
  }

  /** The path through its open folder, so that a link swapped in meanwhile cannot redirect a write. */
  private pin(path: string): string {
    const { fs } = this;
    const folder = dirname(path);
    let pinned = this.folders.get(folder);
    if (pinned === undefined) {
      if (!fs.existsSync(folder)) {
        fs.mkdirSync(this.pin(folder));
        this.undo.push({ run: () => fs.rmdirSync(this.pin(folder)), otherwise: `${folder} is left over` });
      }
      const fd = fs.openSync(folder, constants.O_RDONLY | constants.O_DIRECTORY | constants.O_NOFOLLOW);
      this.descriptors.push(fd);
      pinned = pinnedPath(fs, fd, folder);
      this.folders.set(folder, pinned);
    }
    return join(pinned, basename(path));
  }
}
