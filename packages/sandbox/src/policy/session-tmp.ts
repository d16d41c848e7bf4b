import { isAbsolute, join } from "node:path";
import type { Environment } from "@windlass/protocol";
import type { ReadRules } from "./read-rules.ts";
import { entryAt, isWithin, realPath } from "./real-path.ts";
import type { Toolchains } from "./toolchains.ts";

/** The folder on the host that a session's commands know as `/tmp`, and the `.env` files that its model wrote. */
export interface SessionTmp {
  /** Its real path, once it has been made. */
  readonly existing: string | undefined;
  /** Makes it if need be, and gives its real path. */
  tmp(): string;
  /** What the model has written to `.env` files, in base64, by real path. It needs no hiding from its author. */
  readonly written: Map<string, string>;
}

/** The folders that can hold the temporary files of this user's sessions, best first. No session may look in them. */
export function sessionsFolders(env: Environment): string[] {
  const places = [env.TMPDIR ?? "", "/tmp", "/dev/shm"].filter(isAbsolute).map(realPath);
  return [...new Set(places)].map((place) => join(place, `windlass-${process.getuid?.()}`));
}

/** Where the host keeps what commands find at an absolute path. Only a path in `/tmp` can differ. */
export function sessionPath(
  path: string,
  session: SessionTmp,
  read: () => ReadRules,
  toolchains: () => Toolchains,
): string {
  const [, name, rest = ""] = /^\/tmp\/+([^/]+)(.*)$/s.exec(path) ?? [];
  if (process.platform !== "linux" || !name || /^\.\.?$/.test(name) || read().roots.includes("/tmp")) return path;
  const top = `/tmp/${name}`;
  // A file that only the host has keeps its path, so that the user can be asked about it.
  if (entryAt(top)) {
    if (isWithin(session.existing ?? "/", top)) return path;
    if (!session.existing || !entryAt(join(session.existing, name))) return path;
    const leadsThere = (paths: Iterable<string>): boolean => [...paths].some((shown) => isWithin(shown, top));
    if (leadsThere(read().rules.keys()) || leadsThere(Object.values(toolchains()).flat())) return path;
  }
  return `${session.tmp()}/${name}${rest}`;
}
