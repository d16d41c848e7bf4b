import { lstatSync, readlinkSync, realpathSync, type Stats } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";

const MAX_LINKS = 40;

/** What is at a path, without following a link. Nothing, if it is missing or out of reach. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** A link's target, or a path's stored spelling. Nothing, if the system will not say. */
function ask(call: (path: string) => string, path: string): string | undefined {
  try {
    return call(path);
  } catch {
    return undefined;
  }
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? "/" : `${folder}/`);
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
  if (entryAt(path) && ask(realpathSync.native, path) === path) return { path, links: [] };
  const pending = path.split("/").reverse();
  const links: string[] = [];
  let current = "/";
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    const next = join(current, name);
    const entry = entryAt(next);
    if (!entry?.isSymbolicLink()) {
      // On a volume that ignores case, only the system knows the stored spelling.
      current = (entry && process.platform === "darwin" && ask(realpathSync.native, next)) || next;
    } else if (pending.length === 0 && !followLast) {
      current = next;
    } else {
      const target = ask(readlinkSync, next);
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
