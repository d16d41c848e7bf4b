import { type ChildProcess, type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Launch } from "./launch.ts";

/** How long a server gets to act on the end of its input, and then on SIGTERM. */
const INPUT_GRACE_MS = 250;
const SIGNAL_GRACE_MS = 2000;

/** A server's process, and all that it starts. */
export interface ProcessGroup {
  readonly child: ChildProcessWithoutNullStreams;
  /** Says how the server ended, once its group is gone and its output has been read. */
  readonly ended: Promise<string>;
  /** Asks, and then forces, the server to end. */
  stop(): Promise<void>;
}

const live = new Set<ChildProcess>();

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  try {
    if (pid !== undefined) process.kill(-pid, signal);
  } catch {
    // Every process of the group has ended.
  }
}

/** For a host that exits without closing its sessions. */
function killAll(): void {
  for (const child of live) signalGroup(child, "SIGKILL");
}

/** Starts a server as the leader of a new process group, which a terminal's Ctrl-C does not reach. */
export function startGroup({ file, cwd, env }: Launch, args: readonly string[]): ProcessGroup {
  const child = spawn(file, args, { cwd, env, detached: true });
  const timers: NodeJS.Timeout[] = [];
  if (live.size === 0) process.on("exit", killAll);
  live.add(child);

  function kill(): void {
    signalGroup(child, "SIGKILL");
    // A process that has left the group may still hold the pipes.
    child.stdout.destroy();
    child.stderr.destroy();
  }

  function terminate(): void {
    signalGroup(child, "SIGTERM");
    timers.push(setTimeout(kill, SIGNAL_GRACE_MS));
  }

  // The leader is often a launcher such as npx. The server behind it gets time to clean up.
  child.on("exit", terminate);
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(`It could not be run: ${error.message}.`));
    child.on("close", (code, signal) =>
      resolve(signal ? `It was ended by ${signal}.` : `It exited with code ${code}.`),
    );
  }).finally(() => {
    signalGroup(child, "SIGKILL");
    for (const timer of timers) clearTimeout(timer);
    live.delete(child);
    if (live.size === 0) process.off("exit", killAll);
  });

  return {
    child,
    ended,
    async stop() {
      if (!live.has(child)) return;
      child.stdin.end();
      timers.push(setTimeout(terminate, INPUT_GRACE_MS));
      await ended;
    },
  };
}
