import { startHolder } from "./holder.ts";
import { sendSignal } from "./signal.ts";
import { Watchdog } from "./watchdog.ts";

/** Files that exist only inside the namespaces, on a memory file system that ends with them. */
export const PRIVATE = {
  tmp: "/dev/shm/tmp",
  placeholder: "/dev/shm/hidden",
  filter: "/dev/shm/filter",
  copy: "/dev/shm/copy",
} as const;

/** A comment in most formats, so that programs which load `.env` or `.npmrc` carry on without it. */
const PLACEHOLDER = "# Permission denied: the Windlass sandbox hides this file.\n";
const CLOSE_WAIT_MS = 2000;

/** The user, process, network and IPC namespaces that a session's commands share. */
export interface Namespaces {
  /** The host's id for their first process. When that ends, the kernel ends all the others. */
  readonly pid: number;
  /** Their file system, as the host can reach it. */
  readonly root: string;
  isAlive(): boolean;
  close(): Promise<void>;
}

/** Makes the namespaces. They end when this process does, however it ends. */
export async function openNamespaces(bwrap: string, cat: string, filter: Buffer): Promise<Namespaces> {
  const argv = [
    ...[bwrap, "--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--die-with-parent"],
    ...["--cap-drop", "ALL", "--dev-bind", "/", "/", "--proc", "/proc", "--tmpfs", "/dev/shm", "--dir", PRIVATE.tmp],
    ...["--file", "4", PRIVATE.placeholder, "--file", "5", PRIVATE.filter],
  ];
  // If this process dies during the set-up, bubblewrap dies with it and leaves a child that waits for ever.
  const watchdog = new Watchdog();
  const starting = startHolder(argv, cat, [PLACEHOLDER, filter], watchdog);
  const { pid, process: holder, release } = await starting.finally(() => watchdog.close());
  const isAlive = (): boolean => holder.exitCode === null && holder.signalCode === null;
  return {
    pid,
    root: `/proc/${pid}/root`,
    isAlive,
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
