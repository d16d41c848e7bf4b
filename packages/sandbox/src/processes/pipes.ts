import { closeSync, constants, openSync, rmSync } from "node:fs";
import { join } from "node:path";
import { runProgram } from "../sandbox/spawn.ts";

/** Linux's O_PATH: refers to a file without opening it for reading or writing. */
const O_PATH = 0o10000000;
/** Each costs a descriptor for as long as the session lasts. */
const MAX_IDLE = 2;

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

  /** A pipe, or nothing where none can be made. `findMkfifo` and `folder` are asked only when a new one is needed. */
  async take(findMkfifo: () => string | undefined, folder: () => string): Promise<Pipe | undefined> {
    const anchor = this.#idle.pop() ?? (await makePipe(findMkfifo(), folder));
    if (anchor === undefined) return undefined;
    const release = (reusable: boolean): void => {
      if (reusable && !this.#closed && this.#idle.length < MAX_IDLE) this.#idle.push(anchor);
      else closeSync(anchor);
    };
    let read: number | undefined;
    try {
      read = openSync(`/proc/self/fd/${anchor}`, constants.O_RDONLY | constants.O_NONBLOCK);
      return { read, write: openSync(`/proc/self/fd/${anchor}`, constants.O_WRONLY), release };
    } catch (error) {
      if (read !== undefined) closeSync(read);
      release(true);
      throw error;
    }
  }

  close(): void {
    this.#closed = true;
    for (const anchor of this.#idle.splice(0)) closeSync(anchor);
  }
}

let made = 0;

async function makePipe(mkfifo: string | undefined, folder: () => string): Promise<number | undefined> {
  if (!mkfifo || process.platform !== "linux") return undefined;
  const path = join(folder(), `pipe-${made++}`);
  await runProgram([mkfifo, path]);
  try {
    return openSync(path, O_PATH);
  } finally {
    rmSync(path);
  }
}
