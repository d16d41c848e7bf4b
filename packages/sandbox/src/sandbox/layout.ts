import { mkdirSync } from "node:fs";
import { basename } from "node:path";
import type { Environment } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import { gitPaths, isGitName } from "../policy/protected-paths.ts";
import { ancestors, entryAt, isWithin, realPath } from "../policy/real-path.ts";
import { cleanGitConfigs } from "./git-config.ts";
import { isSealed, type Scan, scanWorkspace } from "./scan.ts";

/** A path at which access may differ from the folder around it. */
export interface Layer {
  readonly path: string;
  readonly access: "hidden" | "read" | "write";
  readonly folder: boolean;
  /** What commands read in place of the file. Only Linux's sandbox can show it. */
  readonly text?: string;
}

/** A policy, spelt out for the files that exist now. */
export interface Layout {
  /** Outermost first. What no layer covers can be read. */
  readonly layers: readonly Layer[];
  /** Writable folders above a layer, innermost first. Renaming one would carry its contents out from under the layer. */
  readonly pinned: readonly string[];
}

/** A workspace of up to this many folders is checked before every command. */
const SMALL_WORKSPACE = 256;
/** How long the check of a larger one stays good, for each folder. It keeps checking to a few percent of the time. */
const FRESH_MS_PER_FOLDER = 0.1;

function isWritableArea(path: string, policy: Policy): boolean {
  return policy.writableRoots.some((root) => isWithin(path, root));
}

/** In Linux's sandbox, root has no more rights in other users' folders than anyone. Mounting in them would fail. */
function isOutOfReach(path: string): boolean {
  if (process.platform !== "linux" || process.getuid?.() !== 0) return false;
  return ancestors(path).some((folder) => {
    const { uid = 0, gid = 0, mode = 0 } = entryAt(folder) ?? {};
    return uid !== 0 && !(mode & (process.getgroups?.().includes(gid) ? 0o010 : 0o001));
  });
}

/** The paths that the policy names, whether or not they exist. */
function namedPaths(policy: Policy): string[] {
  return [...policy.writableRoots, ...policy.readRules().keys()];
}

function buildLayout(policy: Policy, found: readonly string[], env: Environment): Layout {
  const layers = new Map<string, Layer>();
  function add(path: string, most: Layer["access"]): void {
    const entry = entryAt(path);
    if (!entry || entry.isSymbolicLink() || isOutOfReach(path) || layers.get(path)?.access === "hidden") return;
    let access = most;
    if (!policy.checkRead(path).allowed) access = "hidden";
    else if (most === "write" && !policy.checkWrite(path).allowed) access = "read";
    layers.set(path, { path, access, folder: entry.isDirectory() });
  }

  for (const path of namedPaths(policy)) {
    const real = realPath(path);
    // Settings gave a real path. If it is now a link, it may hide its target but never open it.
    if (real === path) add(path, "write");
    else if (policy.readRules().get(path) === false) add(real, "hidden");
    for (const folder of isWritableArea(path, policy) ? ancestors(path) : []) {
      const entry = entryAt(folder);
      if (entry && isSealed(entry)) add(folder, "hidden");
    }
  }
  const gitFolders = new Set<string>();
  for (const path of found) {
    const entry = entryAt(path);
    if (isGitName(basename(path))) {
      for (const git of gitPaths(path)) {
        add(git, "read");
        if (entryAt(`${git}/HEAD`)) gitFolders.add(git);
      }
    } else if (entry && isSealed(entry)) {
      add(path, "hidden");
    } else if (!policy.checkRead(path).allowed) {
      const real = realPath(path);
      const isTemplate = basename(real).startsWith(".env") && policy.checkRead(real).allowed;
      if (entryAt(real)?.isFile() && !isTemplate) add(real, "hidden");
    }
  }
  for (const [path, text] of process.platform === "linux" ? cleanGitConfigs(gitFolders, policy, env) : []) {
    add(path, "read");
    const layer = layers.get(path);
    if (layer?.access === "read") layers.set(path, { ...layer, text });
  }

  const canMove = (path: string): boolean => !layers.has(path) && isWritableArea(path, policy);
  return {
    layers: [...layers.values()].sort((a, b) => a.path.length - b.path.length),
    pinned: [...new Set([...layers.keys()].flatMap(ancestors))].filter(canMove).sort((a, b) => b.length - a.length),
  };
}

/** Changes when one of the paths appears, goes or is replaced. */
function fingerprint(paths: readonly string[]): string {
  return paths
    .map((path) => {
      const entry = entryAt(path);
      // A file that is deleted and made again loses its mount, and often gets the same inode number.
      return entry
        ? `${path} ${entry.ino} ${entry.mode} ${entry.isDirectory() ? entry.birthtimeMs : entry.ctimeMs}`
        : "";
    })
    .join("\0");
}

const gitEntries = ({ found }: Scan): string[] => found.filter((path) => isGitName(basename(path)));

/** Keeps a session's layout up to date, without reading a large workspace for each command. */
export class LayoutCache {
  #last: { policy: Policy; scan: Scan; layout: Layout; paths: string[]; fingerprint: string } | undefined;
  #stale = false;
  #queue: Promise<unknown> = Promise.resolve();
  /** Where the `.git` entries lead that are no news. Absent until a command could have made one. */
  #knownGit: Set<string> | undefined;
  readonly #env: Environment;

  constructor(env: Environment) {
    this.#env = env;
  }

  /** Makes the next layout a new one, from a look at the whole workspace. */
  invalidate(): void {
    this.#stale = true;
  }

  /** The layout for a command that starts now. */
  get(policy: Policy): Promise<Layout> {
    const layout = this.#queue.then(() => this.#refresh(policy));
    this.#queue = layout.catch(() => {});
    return layout;
  }

  /** The `.git` entries that have appeared since the last call. A mount cannot protect a name that does not exist. */
  async takeNewGitEntries(): Promise<string[]> {
    const [last, known] = [this.#last, this.#knownGit];
    if (!last || !known) return [];
    const entries = gitEntries(await scanWorkspace(last.policy, last.scan));
    this.#knownGit = new Set(entries.map(realPath));
    return entries.filter((path) => !known.has(realPath(path)));
  }

  async #refresh(policy: Policy): Promise<Layout> {
    // Only a folder that exists can be protected, and a command must not be the one to create it.
    if (policy.home && isWritableArea(policy.home, policy)) mkdirSync(policy.home, { recursive: true, mode: 0o700 });
    const last = this.#last;
    const unchanged = !this.#stale && last?.policy === policy && last.fingerprint === fingerprint(last.paths);
    if (unchanged) {
      const folders = last.scan.listings.size;
      const age = performance.now() - last.scan.finishedAt;
      if (folders > SMALL_WORKSPACE && age < folders * FRESH_MS_PER_FOLDER) return last.layout;
    }
    this.#stale = false;
    const scan = await scanWorkspace(policy, last?.scan);
    if (unchanged && scan.found.join("\0") === last.scan.found.join("\0")) {
      last.scan = scan;
      return last.layout;
    }
    if (policy.mode === "workspace-write") this.#knownGit ??= new Set(gitEntries(scan).map(realPath));
    const layout = buildLayout(policy, scan.found, this.#env);
    const paths = [
      ...new Set([...namedPaths(policy), ...scan.found, ...layout.pinned, ...layout.layers.map(({ path }) => path)]),
    ];
    this.#last = { policy, scan, layout, paths, fingerprint: fingerprint(paths) };
    return layout;
  }
}
