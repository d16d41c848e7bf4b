import { readFileSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { entryAt, realPath } from "../policy/real-path.ts";

/** Flags, type and name in a row of /proc/net/unix. Connections repeat their server's name, and most have none. */
const ROW = /^\S+ \S+ \S+ (\S+) (\S+) \S+ +\d+ (.+)$/gm;
const LISTENING = "00010000";
const DATAGRAM = "0002";

/** The Unix sockets that belong to the host. */
export interface HostSockets {
  /** Their real paths. */
  readonly paths: readonly string[];
  /** Whether some have no file. No mount can hide those from a command that shares the host's network. */
  readonly abstract: boolean;
}

/**
 * Lists the host's sockets. One of `found` is taken for a command's own only if it was made after `since` and nothing on
 * the host listens under its name.
 */
export function hostSockets(found: readonly string[], since: number): HostSockets {
  if (process.platform !== "linux") return { paths: [], abstract: false };
  const rows = [...readFileSync("/proc/self/net/unix", "utf8").matchAll(ROW)];
  const names = rows.flatMap(([, flags, type, name = ""]) => (flags === LISTENING || type === DATAGRAM ? name : []));
  const isHosts = (path: string): boolean =>
    (entryAt(path)?.birthtimeMs ?? 0) < since || names.some((name) => basename(name) === basename(path));
  return {
    paths: [...new Set([...found.filter(isHosts), ...names.filter(isAbsolute).map(realPath)])],
    abstract: names.some((name) => name.startsWith("@")),
  };
}
