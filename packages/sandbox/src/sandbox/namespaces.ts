import { readdirSync } from "node:fs";
import type { Environment } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { ifReachable, realPath } from "../policy/real-path.ts";
import { unavailable } from "./failures.ts";
import { startHolder } from "./holder.ts";
import { findProgram } from "./programs.ts";
import { sendSignal } from "./signal.ts";
import type { Watchdog } from "./watchdog.ts";

const CLOSE_WAIT_MS = 2000;
/** Bubblewrap and its `cat`. */
const OWN_PROCESSES = 2;
const PACKAGES = {
  bwrap: "bubblewrap",
  nsenter: "util-linux",
  setsid: "util-linux",
  setpriv: "util-linux",
  mount: "mount",
  cat: "coreutils",
};

/** The programs that make Linux's sandbox. */
export type Programs = Readonly<Record<keyof typeof PACKAGES, string>>;

/**
 * Finds the programs, in the system's folders first. A program that was safe to run under one policy may be writable
 * under the next.
 */
export function findPrograms(env: Environment, policy: Policy): Programs {
  const found = Object.entries(PACKAGES).map(([name, from]) => {
    const path = (name !== "bwrap" && findProgram(name, {}, policy)) || findProgram(name, env, policy);
    if (!path) throw unavailable(`${name} was not found outside the writable folders`, `Install the ${from} package.`);
    // A multi-call program such as BusyBox chooses what to do by the name of its link.
    return [name, realPath(path).endsWith(`/${name}`) ? realPath(path) : path];
  });
  return Object.fromEntries(found);
}

/**
 * The user, process, network and IPC namespaces that a session's commands share. The user is root in them, so the
 * programs that join them can mount. Commands run in a further user namespace, as the user and with no rights.
 */
export interface Namespaces {
  /** Their file system, as the host can reach it. */
  readonly root: string;
  /** The start of a command line that runs a program in their user namespace, and in those that `flags` name. */
  enter(...flags: string[]): string[];
  isAlive(): boolean;
  hasProcesses(): boolean;
  close(): Promise<void>;
}

/** Makes the namespaces. They end when this process does, however it ends. */
export async function openNamespaces({ bwrap, cat, nsenter }: Programs, watchdog: Watchdog): Promise<Namespaces> {
  const argv = [
    ...[bwrap, "--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--die-with-parent"],
    ...["--uid", "0", "--gid", "0", "--cap-drop", "ALL", "--dev-bind", "/", "/", "--proc", "/proc"],
  ];
  // If this process dies during the set-up, bubblewrap dies with it and leaves a child that waits for ever.
  const { pid, process: holder, release } = await startHolder(argv, cat, { watchdog });
  const root = `/proc/${pid}/root`;
  const isAlive = (): boolean => holder.exitCode === null && holder.signalCode === null;
  return {
    root,
    enter: (...flags) => [nsenter, "-t", String(pid), "-U", ...flags, "--preserve-credentials", "--"],
    isAlive,
    hasProcesses() {
      const names = (isAlive() && ifReachable(() => readdirSync(`${root}/proc`))) || [];
      return names.filter((name) => /^\d/.test(name)).length > OWN_PROCESSES;
    },
    async close() {
      if (!isAlive()) return;
      sendSignal(pid, "SIGKILL");
      // The holder exits when the last process has been collected, which a host without an init may never do.
      const limit = setTimeout(() => holder.kill("SIGKILL"), CLOSE_WAIT_MS);
      await release();
      clearTimeout(limit);
    },
  };
}
