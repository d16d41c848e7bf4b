import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net";
import { constants } from "node:os";
import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import { ReadStream } from "node:tty";
import type { Launch } from "../sandbox/sandbox.ts";
import { leakingDescriptors, openMasters } from "./descriptors.ts";
import type { Pipe } from "./pipes.ts";
import type { Terminal } from "./terminal.ts";

/** After a command exits, output that something still holds open is read until it pauses this long. */
const QUIET_MS = 25;
const MAX_QUIET_WAITS = 10;

/** Where a command's output goes. With neither a pipe nor a terminal, it goes through a socket. */
export interface Channel {
  readonly pipe?: Pipe;
  readonly terminal?: Terminal;
}

/** A started process, which leads a process group of its own. */
export interface Child {
  readonly pid: number;
  /** The exit code, or 128 plus the signal, once the output up to the exit has been delivered. */
  readonly finished: Promise<number>;
  /** Settles when nothing more can be read. */
  readonly closed: Promise<unknown>;
  /** Stops reading. Until then, what children left behind print is read and dropped, so that they can go on. */
  disconnect(): void;
}

/** Every read is handled at once, so one buffer serves them all. */
let readBuffer: Buffer | undefined;

type Reader = Readable & { unref?(): void };

declare const Bun: { file(fd: number): { stream(): ReadableStream } } | undefined;

/** Bun's sockets cannot be made from a descriptor, so its own file streams read the channel. */
function openBunReader(stream: ReadableStream, channel: Channel, onOutput: (bytes: Buffer) => void): Reader {
  const { pipe, terminal } = channel;
  const reader = Readable.fromWeb(stream).on("data", onOutput);
  return reader.once("close", () => {
    for (const fd of [pipe?.read, terminal?.master, terminal?.slave]) if (fd !== undefined) closeSync(fd);
    pipe?.release(reader.readableEnded);
  });
}

function openReader(channel: Channel, onOutput: (bytes: Buffer) => void): Reader | undefined {
  const { pipe, terminal } = channel;
  const fd = terminal?.master ?? pipe?.read;
  if (fd !== undefined && typeof Bun !== "undefined") return openBunReader(Bun.file(fd).stream(), channel, onOutput);
  readBuffer ??= Buffer.allocUnsafe(64 * 1024);
  const buffer = readBuffer;
  const callback = (length: number): boolean => {
    onOutput(buffer.subarray(0, length));
    return true;
  };
  const options: SocketConstructorOpts & { onread: OnReadOpts } = { onread: { buffer, callback } };
  if (terminal) {
    return new ReadStream(terminal.master, options).resume().once("close", () => closeSync(terminal.slave));
  }
  if (!pipe) return undefined;
  const reader = new Socket({ ...options, fd: pipe.read, readable: true, writable: false });
  return reader.once("close", () => pipe.release(reader.readableEnded));
}

function spawnOn(launch: Launch, { pipe, terminal }: Channel): ChildProcess {
  let argv = launch.argv;
  // A session leader gains a terminal by opening it. With two sockets, stdout and stderr would lose their order.
  if (launch.terminal) argv = ["/bin/sh", "-c", 'exec "$@" <>"$0" >&0 2>&0', launch.terminal, ...argv];
  else if (!pipe && !terminal) argv = ["/bin/sh", "-c", 'exec "$@" 2>&1', "sh", ...argv];
  const output = terminal?.slave ?? pipe?.write;
  const stdio: (number | "ignore" | "pipe")[] = [terminal?.slave ?? "ignore", output ?? "pipe", output ?? "ignore"];
  const borrowed = pipe ? [pipe.write] : [];
  const borrow = (path: string): number => {
    const fd = openSync(path, "r");
    borrowed.push(fd);
    return fd;
  };
  try {
    stdio.push(...(launch.attachments ?? []).map(borrow));
    for (const fd of leakingDescriptors()) stdio[fd] ??= borrow("/dev/null");
    const [file = "", ...args] = argv;
    const { cwd, env } = launch;
    return spawn(file, args, { cwd, env, detached: true, stdio: Array.from(stdio, (entry) => entry ?? "ignore") });
  } finally {
    for (const fd of borrowed) closeSync(fd);
  }
}

/** Closes a channel on which no program was started. */
export function closeChannel({ pipe, terminal }: Channel): void {
  if (terminal) openMasters.delete(terminal.master);
  for (const fd of [pipe?.read, pipe?.write, terminal?.master, terminal?.slave]) if (fd !== undefined) closeSync(fd);
  pipe?.release(true);
}

/** Starts a program on a channel, and owns the channel from here on. `onOutput` must not keep its bytes. */
export async function startChild(channel: Channel, launch: Launch, onOutput: (bytes: Buffer) => void): Promise<Child> {
  let reads = 0;
  let delivering = true;
  const deliver = (bytes: Buffer): void => {
    reads++;
    if (delivering) onOutput(bytes);
  };
  let reader = openReader(channel, deliver);
  const disconnect = (): void => {
    if (channel.terminal && !reader?.destroyed) openMasters.delete(channel.terminal.master);
    reader?.destroy();
  };
  let child: ChildProcess;
  try {
    child = spawnOn(launch, channel);
    if (child.pid === undefined) await once(child, "spawn");
  } catch (error) {
    disconnect();
    throw error;
  }
  reader ??= (child.stdout as Socket).on("data", deliver);
  const source = reader;
  const closed = new Promise((resolve) => source.on("error", () => {}).once("close", resolve));

  async function finish(): Promise<number> {
    const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
    for (let waits = 0, seen = -1; waits < MAX_QUIET_WAITS && seen !== reads && !source.destroyed; waits++) {
      seen = reads;
      let timer: NodeJS.Timeout | undefined;
      // The immediate comes after the event loop has polled, however late the timer was.
      await Promise.race([
        closed,
        new Promise((resolve) => (timer = setTimeout(() => setImmediate(resolve), QUIET_MS))),
      ]);
      clearTimeout(timer);
    }
    delivering = false;
    if (channel.terminal) disconnect();
    else source.unref?.();
    return code ?? 128 + constants.signals[signal];
  }
  return { pid: child.pid as number, finished: finish(), closed, disconnect };
}
