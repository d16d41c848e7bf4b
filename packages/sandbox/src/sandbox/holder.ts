import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { outcomeOf, spawnProgram } from "./spawn.ts";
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
 * Starts a command line that ends in bubblewrap's options. `watchdog` watches it until it is set up. Rejects with what
 * bubblewrap printed if the set-up fails.
 */
export async function startHolder(
  argv: readonly string[],
  cat: string,
  { watchdog, filter }: { readonly watchdog?: Watchdog; readonly filter?: number } = {},
): Promise<Holder> {
  const child = spawnProgram([...argv, ...(filter ? ["--seccomp", "4"] : []), "--info-fd", "3", cat], {
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe", filter ?? "ignore"],
  });
  const ended = outcomeOf(child);
  if (child.pid) watchdog?.watch(child.pid);
  const [stdin, stdout, stderr, info] = (child.stdio ?? []) as (Socket | undefined)[];
  // A failed start breaks every pipe, and says why on stderr.
  for (const pipe of [stdin, stdout, stderr, info]) pipe?.on("error", () => {});
  stdin?.write("\n");

  let report = "";
  const reported = new Promise<number>((resolve) => {
    info?.on("data", (chunk) => {
      report += chunk;
      const pid = /"child-pid": *(\d+)\D/.exec(report)?.[1];
      if (pid) resolve(Number(pid));
    });
  });
  const echoed = new Promise((resolve) => stdout?.once("data", resolve));
  const pid = await Promise.race([echoed.then(() => reported), ended]);
  if (child.pid) watchdog?.forget(child.pid);
  if (typeof pid !== "number") throw new Error(pid ?? `${argv[0]} ended early`);

  // A host with many sessions has few descriptors for each, and an unclosed session must not keep it running.
  for (const pipe of [stdout, stderr, info]) pipe?.destroy();
  child.unref();
  stdin?.unref?.();
  return {
    process: child,
    pid,
    release() {
      child.ref();
      stdin?.end();
      return ended;
    },
  };
}
