import { execFile } from "node:child_process";
import { closeSync, constants, fstatSync, mkdtempSync, openSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

/** Linux's O_PATH: refers to a file without opening it for reading or writing. */
const O_PATH = 0o10000000;

/** The two ends of a pipe, as descriptors. */
export interface Pipe {
  readonly read: number;
  readonly write: number;
  /** Call it once both ends are closed. A pipe that no process holds any more can be used again. */
  release(reusable: boolean): void;
}

/**
 * Real pipes for Linux. What Node calls a pipe is a socket, on which `> /dev/stderr` and `tee /dev/stdout` fail there.
 * Node cannot make a real one, so these are named pipes without a name, opened afresh through /proc for each command.
 */
export class PipePool {
  readonly #idle: number[] = [];
  #closed = false;

  /** A pipe, or nothing where none can be made. */
  async take(findMkfifo: () => string | undefined): Promise<Pipe | undefined> {
    const anchor = this.#idle.pop() ?? (await this.#make(findMkfifo()));
    if (anchor === undefined) return undefined;
    const path = `/proc/self/fd/${anchor}`;
    return {
      read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      write: openSync(path, constants.O_WRONLY),
      release: (reusable) => {
        if (reusable && !this.#closed) this.#idle.push(anchor);
        else closeSync(anchor);
      },
    };
  }

  close(): void {
    this.#closed = true;
    for (const anchor of this.#idle.splice(0)) closeSync(anchor);
  }

  async #make(mkfifo: string | undefined): Promise<number | undefined> {
    if (!mkfifo || process.platform !== "linux") return undefined;
    let folder: string | undefined;
    try {
      folder = mkdtempSync(join(tmpdir(), "windlass-"));
      await promisify(execFile)(mkfifo, ["pipe"], { cwd: folder, env: {} });
      const anchor = openSync(join(folder, "pipe"), O_PATH | constants.O_NOFOLLOW);
      // Commands can write in the temporary folder, so the name proves nothing.
      if (fstatSync(anchor).isFIFO()) return anchor;
      closeSync(anchor);
    } catch {
      // The host has no writable temporary folder. A socket does for all but the paths named above.
    } finally {
      if (folder) rmSync(folder, { recursive: true, force: true });
    }
    return undefined;
  }
}
