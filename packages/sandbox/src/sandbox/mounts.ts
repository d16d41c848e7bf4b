import { readlinkSync } from "node:fs";
import { dirname } from "node:path";
import { ancestors, innermost, isWithin } from "../policy/real-path.ts";
import type { Layer, Layout } from "./layers.ts";

/** Bubblewrap's time grows with the square of the number of mounts, so above this many it is given few of them. */
const CROWDED = 200;
/** What `mount` needs to finish a view. Its last line covers this folder. */
const SETUP = "/dev/.setup";
/** The list of mounts that finishes a view. */
export const TABLE_PATH: string = `${SETUP}/table`;
/** Where commands find the layout's `gitIgnore`. */
export const GIT_IGNORE_PATH = "/dev/.gitignore";

/** Where the session's own files are, outside the view. */
export interface Sources {
  readonly tmp: string;
  /** The folder that stands in for each hidden home. */
  readonly homes: ReadonlyMap<string, string>;
  /** The writable overlay of a cache, if it has one. */
  overlayOf(cache: string): string | undefined;
  fileWith(content: string | Buffer): string;
}

/** A layer as it is mounted. `own` is a writable folder of the session's, at `source`. */
export interface Mount extends Omit<Layer, "access"> {
  readonly access: Layer["access"] | "own";
  readonly source?: string;
}

/** How to lay out the files. */
export interface MountPlan {
  /** Bubblewrap's options. */
  readonly args: readonly string[];
  /** What `mount` then adds, in the form of fstab, if anything. */
  readonly table: string | undefined;
  /** What bubblewrap mounts, by path. */
  readonly first: ReadonlyMap<string, Mount>;
  /** What the table mounts. */
  readonly second: readonly Mount[];
  /** The targets of the links that the view needs, by path. */
  readonly links: ReadonlyMap<string, string>;
  readonly crowded: boolean;
}

/** The layout's layers with the session's own folders among them, outermost first, without those that change nothing. */
function neededMounts(layout: Layout, sources: Sources): Mount[] {
  const own = (path: string, source: string): Mount => ({ path, source, access: "own", folder: true });
  const all = new Map<string, Mount>([
    ["/tmp", own("/tmp", sources.tmp)],
    [sources.tmp, own(sources.tmp, sources.tmp)],
  ]);
  if (layout.layers[0]?.path !== "/") all.set("/var/tmp", own("/var/tmp", sources.tmp));
  for (const [home, source] of sources.homes) all.set(home, own(home, source));
  for (const layer of layout.layers) {
    const overlay = layer.access === "cache" && sources.overlayOf(layer.path);
    if (overlay) all.set(layer.path, own(layer.path, overlay));
    else all.set(layer.path, layer.access === "cache" ? { ...layer, access: "read" } : layer);
  }
  // What lies in the host's /tmp gets read-only folders above it, which commands cannot swap for links.
  const frames = new Set<string>();
  const shown = [...all.values()].flatMap(({ path, access }) => (access === "hidden" ? [] : path));
  for (const path of [...shown, ...layout.links].flatMap(ancestors)) {
    if (all.get(dirname(path))?.source !== sources.tmp || (all.get(path)?.access ?? "hidden") !== "hidden") continue;
    all.set(path, { path, access: "hidden", folder: true });
    frames.add(path);
  }

  const needed = new Map<string, Mount>();
  for (const mount of [...all.values()].sort((a, b) => a.path.length - b.path.length)) {
    const around = innermost(needed, mount.path);
    // The session's own folders hold nothing of the host's, but an overlay shows the cache below it.
    const isEmpty =
      !around || around.access === "hidden" || around.source === sources.tmp || sources.homes.has(around.path);
    const isNeedless =
      mount.access === "hidden"
        ? isEmpty && !frames.has(mount.path)
        : mount.access === "read" && mount.content === undefined && around?.access === "read";
    // A writable root is mounted even inside another, so that it cannot be swapped for a link.
    if (!isNeedless) needed.set(mount.path, mount);
  }
  return [...needed.values()];
}

/** A path as fstab spells it. */
export function tableField(path: string): string {
  return path.replace(/[ \t\n\r\v\f\\#]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, "0")}`);
}

const bind = (source: string, target: string): string => `${tableField(source)} ${tableField(target)} none rbind 0 0\n`;

function tableOf(second: readonly Mount[], pinned: readonly string[]): string {
  return [
    // A hidden file becomes a device, so that no copy, archive or commit can take other content for it.
    ...second.map(({ path, access }) => bind(access === "hidden" ? "/dev/null" : `${SETUP}/read${path}`, path)),
    // The kernel will not rename a folder that is a mount point anywhere in the namespace. As the mount is on a covered
    // copy, the folder remains part of its file system, and files can still be renamed and linked into it.
    ...pinned.map((path) => bind(`${SETUP}/empty`, `${SETUP}/read${path}`)),
    `tmpfs ${SETUP} tmpfs ro 0 0\n`,
  ].join("");
}

/** Turns a layout into mounts. */
export function planMounts(layout: Layout, sources: Sources, terminal: string | undefined): MountPlan {
  const mounts = neededMounts(layout, sources);
  const crowded = mounts.length + layout.pinned.length > CROWDED;
  const parents = new Set(mounts.flatMap(({ path }) => ancestors(path)));
  const first = new Map<string, Mount>();
  const second: Mount[] = [];
  for (const mount of mounts) {
    const { path, access, folder, content } = mount;
    const isGitLeaf =
      access === "read" && content === undefined && !parents.has(path) && innermost(first, path)?.access === "write";
    if ((access === "hidden" && !folder) || (crowded && isGitLeaf)) second.push(mount);
    else first.set(path, mount);
  }

  const root = first.get("/");
  const args = root ? [root.access === "write" ? "--bind" : "--ro-bind", "/", "/", "--ro-bind", "/sys", "/sys"] : [];
  // The bubblewrap of each command needs a writable /proc, and then takes that away.
  args.push(crowded ? "--ro-bind" : "--bind", "/proc", "/proc", "--dev", "/dev");
  if (terminal) args.push("--dev-bind", terminal, "/dev/console");
  if (layout.gitIgnore) args.push("--ro-bind", sources.fileWith(layout.gitIgnore), GIT_IGNORE_PATH);
  const readOnlyLast = root ? [] : ["--remount-ro", "/"];
  for (const { path, access, source = path, content } of first.values()) {
    if (path === "/") continue;
    if (access === "hidden") {
      args.push("--tmpfs", path);
      readOnlyLast.push("--remount-ro", path);
    } else {
      args.push(
        access === "read" ? "--ro-bind" : "--bind",
        content === undefined ? source : sources.fileWith(content),
        path,
      );
    }
  }
  const links = new Map(layout.links.filter((link) => !first.has(link)).map((link) => [link, readlinkSync(link)]));
  for (const [link, target] of links)
    if (innermost(first, link)?.access !== "own") args.push("--symlink", target, link);

  const pinned = layout.pinned.filter((path) => innermost(first, path)?.access === "write");
  const table = second.length + pinned.length > 0 ? tableOf(second, pinned) : undefined;
  if (table) {
    const writable = [...first.values()].flatMap(({ path, access }) => (access === "write" ? path : []));
    const outermost = writable.filter((path) => !writable.some((other) => other !== path && isWithin(path, other)));
    for (const path of outermost) args.push("--ro-bind", path, `${SETUP}/read${path}`);
    args.push("--dir", `${SETUP}/empty`, "--ro-bind", sources.fileWith(table), TABLE_PATH);
  }
  return { args: [...args, ...readOnlyLast], table, first, second, links, crowded };
}
