import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { sendSignal } from "./signal.ts";

/** Files that exist only inside the namespaces, on a memory file system that ends with them. */
export const PRIVATE = { tmp: "/dev/shm/tmp", placeholder: "/dev/shm/hidden", filter: "/dev/shm/filter" } as const;

/** A comment in most formats, so that programs which load `.env` or `.npmrc` carry on without it. */
const PLACEHOLDER = "# Permission denied: the Windlass sandbox hides this file.\n";
const CLOSE_WAIT_MS = 2000;

/** The user, process, network and IPC namespaces that a session's commands share. */
export interface Namespaces {
  /** The host's id for their first process. When that ends, the kernel ends all the others. */
  readonly pid: number;
  readonly alive: boolean;
  close(): Promise<void>;
}

/** Settles when a child has ended: with what it printed on stderr if it failed, else with nothing. */
export function failureOf(child: ChildProcess): Promise<string | undefined> {
  let printed = "";
  child.stderr?.on("data", (chunk) => (printed += chunk));
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) =>
      resolve(code === 0 ? undefined : printed || `${child.spawnfile} ended with ${code ?? signal}`),
    );
  });
}

/** Makes the namespaces, held open by a `cat` that reads from this process. They end when this process does. */
export async function openNamespaces(bwrap: string, cat: string, filter: Buffer): Promise<Namespaces> {
  const args = [
    ...["--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--die-with-parent", "--cap-drop", "ALL"],
    ...["--dev-bind", "/", "/", "--proc", "/proc", "--tmpfs", "/dev/shm", "--dir", PRIVATE.tmp],
    ...["--info-fd", "3", "--file", "4", PRIVATE.placeholder, "--file", "5", PRIVATE.filter, cat],
  ];
  const holder = spawn(bwrap, args, { cwd: "/", env: {}, detached: true, stdio: Array(6).fill("pipe") });
  const ended = failureOf(holder);
  const pipes = [...(holder.stdio ?? [])] as Socket[];
  const [stdin, stdout, , info, placeholder, filterFile] = pipes;
  // A failed start breaks every pipe. Its cause arrives through `ended`.
  for (const pipe of pipes) pipe.on("error", () => {});
  placeholder?.end(PLACEHOLDER);
  filterFile?.end(filter);
  stdin?.write("\n");

  let report = "";
  const ready = Promise.all([
    new Promise((resolve) =>
      info?.on("data", (chunk) => {
        report += chunk;
        if (report.includes("}")) resolve(undefined);
      }),
    ),
    new Promise((resolve) => stdout?.once("data", resolve)),
  ]);
  const outcome = await Promise.race([ready, ended]);
  if (!Array.isArray(outcome)) throw new Error(outcome ?? `${bwrap} ended at once`);
  const pid = Number(/"child-pid": *(\d+)/.exec(report)?.[1]);
  for (const handle of [holder, ...pipes]) handle.unref();

  const isAlive = (): boolean => holder.exitCode === null && holder.signalCode === null;
  return {
    pid,
    get alive() {
      return isAlive();
    },
    async close() {
      if (!isAlive()) return;
      // The holder exits when the last process has been collected, which a host without an init never does.
      const limit = setTimeout(() => holder.kill("SIGKILL"), CLOSE_WAIT_MS);
      const exited = new Promise((resolve) => holder.once("exit", resolve));
      holder.ref();
      sendSignal(pid, "SIGKILL");
      await exited;
      clearTimeout(limit);
    },
  };
}
