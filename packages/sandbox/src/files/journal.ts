import { hostname } from "node:os";
import { join, relative } from "node:path";
import { errorCode, type FileSystem } from "./file-system.ts";
import type { TransactionPlan } from "./transaction.ts";

/** How far a transaction has come. Until `applying`, no file has changed. From `done` on, all have. */
export type Phase = "staging" | "applying" | "done";

/** What a journal holds. Its paths start at the journal's folder, which may be mounted elsewhere next time. */
export interface JournalContent extends Omit<TransactionPlan, "id"> {
  readonly host: string;
  readonly pid: number;
}

/** A file in the workspace that exists while a transaction runs, and whose name ends with the phase. */
export class Journal {
  readonly #fs: FileSystem;
  readonly #stem: string;
  #path: string | undefined;
  phase: Phase = "staging";

  constructor(fs: FileSystem, folder: string, id: string) {
    this.#fs = fs;
    this.#stem = join(folder, `.windlass-patch-${id}`);
  }

  /** Writes the plan down. In a folder that the user cannot write, the transaction goes on without a journal. */
  begin({ changes, folders }: TransactionPlan): void {
    const local = (path: string): string => relative(join(this.#stem, ".."), path);
    const content: JournalContent = {
      host: hostname(),
      pid: process.pid,
      changes: changes.map((change) => ({ ...change, path: local(change.path) })),
      folders: folders.map(local),
    };
    const path = `${this.#stem}.staging`;
    let fd: number;
    try {
      fd = this.#fs.openSync(path, "wx", 0o600);
    } catch (error) {
      if (["EACCES", "EPERM", "EROFS"].includes(errorCode(error) ?? "")) return;
      throw error;
    }
    this.#path = path;
    try {
      this.#fs.writeFileSync(fd, Buffer.from(JSON.stringify(content)));
    } finally {
      this.#fs.closeSync(fd);
    }
  }

  advance(phase: Phase): void {
    if (this.#path) {
      this.#fs.renameSync(this.#path, `${this.#stem}.${phase}`);
      this.#path = `${this.#stem}.${phase}`;
    }
    this.phase = phase;
  }

  /** Removes the journal, and gives its path if that fails. */
  end(): string[] {
    if (!this.#path) return [];
    try {
      this.#fs.unlinkSync(this.#path);
      return [];
    } catch {
      return [this.#path];
    }
  }
}
