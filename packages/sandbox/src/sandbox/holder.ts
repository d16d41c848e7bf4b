import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import type { Watchdog } from "./watchdog.ts";

/** A bubblewrap whose set-up is done, held open by a `cat` that waits for input from this process. */
export interface Holder {
  readonly process: ChildProcess;
  /** The first process inside, as bubblewrap itself sees it. */
  readonly pid: number;
  /** Lets `cat` end, and settles when bubblewrap has. */
  release(): Promise<unknown>;
}

/**
 * Starts a command line that ends in bubblewrap's options. It can read `files` from descriptor 4 on, and
 * `watchdog` watches it until it is set up. Rejects with what bubblewrap printed if the set-up fails.
 */
export async function startHolder(
  argv: readonly string[],
  cat: string,
  files: (string | Buffer)[] = [],
  watchdog?: Watchdog,
): Promise<Holder> {
  const [program = "", ...args] = argv;
  const stdio = Array<"pipe">(4 + files.length).fill("pipe");
  const child = spawn(program, [...args, "--info-fd", "3", cat], { cwd: "/", env: {}, detached: true, stdio });
  if (child.pid) watchdog?.watch(child.pid);
  const pipes = [...(child.stdio ?? [])] as Socket[];
  const [stdin, stdout, stderr, info, ...inputs] = pipes;
  // A failed start breaks every pipe, and says why on stderr.
  for (const pipe of pipes) pipe.on("error", () => {});
  for (const [index, file] of files.entries()) inputs[index]?.end(file);
  stdin?.write("\n");

  let printed = "";
  let report = "";
  stderr?.on("data", (chunk) => (printed += chunk));
  const reported = new Promise<number>((resolve) => {
    info?.on("data", (chunk) => {
      report += chunk;
      const pid = /"child-pid": *(\d+)\D/.exec(report)?.[1];
      if (pid) resolve(Number(pid));
    });
  });
  const echoed = new Promise((resolve) => stdout?.once("data", resolve));
  const ended = new Promise<string>((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) => resolve(printed || `${program} ended with ${code ?? signal}`));
  });
  const pid = await Promise.race([echoed.then(() => reported), ended]);
  if (typeof pid === "string") throw new Error(pid.trim());

  if (child.pid) watchdog?.forget(child.pid);
  // A session that is never closed must not keep its host running.
  for (const handle of [child, ...pipes]) handle.unref();
  return {
    process: child,
    pid,
    release() {
      for (const handle of [child, ...pipes]) handle.ref();
      stdin?.end();
      return ended;
    },
  };
}
