import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";

const MAX_LINKS = 40;

/** These errors are facts about a path. Any other, such as a lack of descriptors, says nothing about it. */
const OUT_OF_REACH = new Set([
  "ENOENT",
  "ENOTDIR",
  "EACCES",
  "EPERM",
  "ELOOP",
  "ENAMETOOLONG",
  "ERR_INVALID_ARG_VALUE",
]);

/** The result of a file call, or nothing if its path is missing or forbidden. Other failures are thrown. */
export function ifReachable<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch (error) {
    if (OUT_OF_REACH.has((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** What is at a path, without following a link. Nothing, if it is missing or out of reach. */
export function entryAt(path: string): Stats | undefined {
  return ifReachable(() => lstatSync(path, { throwIfNoEntry: false }));
}

const storedSpelling = (path: string): string | undefined => ifReachable(() => realpathSync.native(path));

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
}

/** Whether `path` is within one of the folders. */
export function isWithinAny(path: string, folders: readonly string[]): boolean {
  return folders.some((folder) => isWithin(path, folder));
}

/** The value for a path, or else for the nearest folder above it that has one. */
export function innermost<T>(values: ReadonlyMap<string, T>, path: string): T | undefined {
  for (let current = path; ; current = dirname(current)) {
    const value = values.get(current);
    if (value !== undefined || current === "/") return value;
  }
}

/** The folders above an absolute path, nearest first. */
export function ancestors(path: string): string[] {
  return path === "/" ? [] : [dirname(path), ...ancestors(dirname(path))];
}

/** Where a path leads, and the symbolic links on the way. `path` is undefined when a link loops or cannot be read. */
export interface Route {
  readonly path: string | undefined;
  readonly links: readonly string[];
}

/** Follows an absolute path as the kernel would, and carries on through dangling links and missing folders. */
export function follow(path: string, followLast = true): Route {
  // Most paths are real already, which one call can show.
  if (entryAt(path) && storedSpelling(path) === path) return { path, links: [] };
  const pending = path.split("/").reverse();
  const links: string[] = [];
  let current = "/";
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const next = join(current, name);
    const entry = entryAt(next);
    if (!entry?.isSymbolicLink()) {
      // On a volume that ignores case, only the system knows the stored spelling.
      current = (entry && process.platform === "darwin" && storedSpelling(next)) || next;
    } else if (pending.length === 0 && !followLast) {
      current = next;
    } else {
      const target = ifReachable(() => readlinkSync(next));
      if (target === undefined || links.push(next) > MAX_LINKS) return { path: undefined, links };
      if (isAbsolute(target)) current = "/";
      pending.push(...target.split("/").reverse());
    }
  }
  return { path: current, links };
}

/** Where an absolute path leads. A link that cannot be followed leads nowhere else. */
export function realPath(path: string): string {
  return follow(path).path ?? path;
}
