import { basename, dirname, join } from "node:path";
import type { Environment } from "@windlass/protocol";
import { withInnerGitFolders } from "../policy/git-folders.ts";
import { indexesIgnoring } from "../policy/git-index.ts";
import type { Policy } from "../policy/policy.ts";
import { userHomes } from "../policy/protected-paths.ts";
import { ancestors, entryAt, follow, innermost, isWithin, isWithinAny, realPath } from "../policy/real-path.ts";
import { gitSettings, npmSources, userSettings } from "../policy/settings-files.ts";
import { isSealed, pathsOf, type Scan } from "./scan.ts";

/** A path at which access may differ from the folder around it. Changes to a `cache` stay within the session. */
export interface Layer {
  readonly path: string;
  readonly access: "hidden" | "read" | "write" | "cache";
  readonly folder: boolean;
  /** The inode that was judged. */
  readonly inode?: number;
  /** What commands read in place of the file. */
  readonly content?: string | Buffer;
}

/** A policy, spelt out for the files that exist now. */
export interface Layout {
  /** Outermost first. What no layer covers is hidden. */
  readonly layers: readonly Layer[];
  /** Writable folders above a layer, innermost first. Renaming one would carry its contents out from under the layer. */
  readonly pinned: readonly string[];
  /** The symbolic links by which programs reach the layers. */
  readonly links: readonly string[];
  /** The user's home folders that commands do not see. They get an empty one in their place. */
  readonly hiddenHomes: readonly string[];
  /** A global ignore file that keeps Git from adding hidden files, if there are any. */
  readonly gitIgnore: string | undefined;
  /** Whether all of the host's Unix sockets are out of reach, so that commands may use their own. */
  readonly unixSockets: boolean;
  /** The files that the layout was made from, beside the layers. */
  readonly sources: readonly string[];
}

/** What a layout is made from. */
export interface Survey {
  readonly scan: Scan;
  /** The parts of repositories that commands may not change. */
  readonly gitPaths: readonly string[];
  readonly hostSockets: readonly string[];
  readonly unixSockets: boolean;
}

/** In Linux's sandbox, root has no more rights in other users' folders than anyone. Mounting in them would fail. */
function isClosedToRoot(folder: string): boolean {
  const { uid = 0, gid = 0, mode = 0 } = entryAt(folder) ?? {};
  return uid !== 0 && !(mode & (process.getgroups?.().includes(gid) ? 0o010 : 0o001));
}

/** Collects the layers. For one path, a hidden layer is final, and otherwise the last one counts. */
class Layers {
  readonly byPath = new Map<string, Layer>();
  readonly #closed = new Map<string, boolean>([["/", false]]);

  add(path: string, access: Layer["access"], content?: string | Buffer): void {
    const entry = entryAt(path);
    if (!entry || entry.isSymbolicLink() || this.#isClosed(dirname(path))) return;
    if (this.byPath.get(path)?.access === "hidden" && content === undefined) return;
    this.byPath.set(path, { path, access, folder: entry.isDirectory(), inode: entry.ino, content });
  }

  /** Restricts a path without showing it where it is hidden. */
  protect(path: string, content?: string | Buffer): void {
    if (this.accessAt(path) !== "hidden") this.add(path, "read", content);
  }

  accessAt(path: string): Layer["access"] {
    return innermost(this.byPath, path)?.access ?? "hidden";
  }

  #isClosed(folder: string): boolean {
    if (process.platform !== "linux" || process.getuid?.() !== 0) return false;
    const closed = this.#closed.get(folder) ?? (this.#isClosed(dirname(folder)) || isClosedToRoot(folder));
    this.#closed.set(folder, closed);
    return closed;
  }
}

function addNamedPaths(layers: Layers, policy: Policy): void {
  const { rules } = policy.readRules();
  const { system, installed, caches } = policy.toolchains();
  const isWritable = (path: string): boolean => isWithinAny(path, policy.writableRoots);
  const isShown = (path: string): boolean => (innermost(rules, path) ?? "readable") === "readable";
  for (const path of [...system, ...installed]) if (isShown(path) && !isWritable(path)) layers.add(path, "read");
  for (const path of caches) {
    if (isShown(path) && !isWritable(path) && !isWithinAny(dirname(path), caches)) layers.add(path, "cache");
  }
  for (const [path, rule] of rules) {
    // Settings gave a real path. If it is now a link, it may hide its target but never open it.
    if (rule !== "readable") layers.add(realPath(path), "hidden");
    else if (realPath(path) === path) {
      const isOpenedGit = path !== policy.cwd && policy.writableRoots.includes(path) && entryAt(`${path}/HEAD`);
      const inHome = policy.home !== undefined && isWithin(path, policy.home);
      layers.add(
        path,
        isWritable(path) && !inHome && (isOpenedGit || policy.checkWrite(path).allowed) ? "write" : "read",
      );
    }
    for (const folder of isWritable(path) ? ancestors(path) : []) {
      const entry = entryAt(folder);
      if (entry && isSealed(entry)) layers.add(folder, "hidden");
    }
  }
}

/** Hides the `.env` files, and gives their real paths. */
function hideEnvFiles(layers: Layers, policy: Policy, scan: Scan): string[] {
  const hidden: string[] = [];
  for (const path of pathsOf(scan, "env")) {
    const real = policy.ruleFor(path) === "secret" ? realPath(path) : undefined;
    if (!real || !entryAt(real)?.isFile()) continue;
    const isTemplate = real !== path && basename(real).startsWith(".env") && policy.ruleFor(real) === "readable";
    if (isTemplate) continue;
    layers.add(real, "hidden");
    hidden.push(real);
  }
  return hidden;
}

/** Works out the layout. */
export function buildLayout(policy: Policy, survey: Survey, env: Environment): Layout {
  const { scan, gitPaths } = survey;
  const { links: rootLinks, opens } = policy.readRules();
  const links = new Set([...policy.toolchains().links, ...rootLinks]);
  const layers = new Layers();
  addNamedPaths(layers, policy);
  for (const path of [...pathsOf(scan, "sealed"), ...survey.hostSockets]) layers.add(path, "hidden");
  const hidden = hideEnvFiles(layers, policy, scan);

  for (const path of gitPaths) layers.protect(path);
  const gitFolders = [...gitPaths, ...policy.workspaceRoots]
    .filter((path) => entryAt(`${path}/HEAD`))
    .flatMap(withInnerGitFolders);
  for (const folder of gitFolders) {
    // `git status` runs LFS's filter on a file whose time has changed, and the filter stores a copy.
    if (layers.accessAt(join(folder, "lfs")) === "read") layers.add(join(folder, "lfs"), "cache");
  }
  for (const [path, copy] of indexesIgnoring(hidden))
    if (layers.accessAt(path) === "read") layers.add(path, "read", copy);

  const configs = gitFolders.flatMap((folder) => [join(folder, "config"), join(folder, "config.worktree")]);
  const local = gitSettings(configs, env, (real) => layers.accessAt(real) !== "hidden");
  for (const [real, { text, filtered }] of local) layers.protect(real, filtered && !opens(real) ? text : undefined);
  const user = userSettings(env, (real) => policy.ruleFor(real) !== "secret");
  for (const [real, { path, text, filtered }] of user.files) {
    if (filtered && !opens(real)) layers.add(real, "read", text);
    else if (layers.accessAt(real) === "hidden") layers.add(real, "read");
    for (const link of follow(path).links) links.add(link);
  }
  const homes = userHomes(env).map(realPath);
  for (const path of homes.map((home) => join(home, ".npmrc"))) {
    const sources = layers.accessAt(path) === "hidden" && npmSources(path);
    if (sources) layers.add(path, "read", sources);
  }

  const above = new Set([...layers.byPath.keys()].flatMap(ancestors));
  const canMove = (path: string): boolean => !layers.byPath.has(path) && layers.accessAt(path) === "write";
  const names = new Set(hidden.map((path) => basename(path)).filter((name) => /^[\w.-]+$/.test(name)));
  return {
    layers: [...layers.byPath.values()].sort((a, b) => a.path.length - b.path.length),
    pinned: [...above].filter(canMove).sort((a, b) => b.length - a.length),
    links: [...links].filter((link) => layers.accessAt(link) === "hidden"),
    hiddenHomes: [...new Set(homes)].filter((home) => home !== "/" && layers.accessAt(home) === "hidden"),
    gitIgnore: names.size > 0 ? `${user.ignored}\n${[...names].join("\n")}\n` : undefined,
    unixSockets: survey.unixSockets,
    // Whether a `.env` file is hidden depends on the index.
    sources: [
      ...configs,
      ...(pathsOf(scan, "env").length > 0 ? gitFolders.map((folder) => join(folder, "index")) : []),
    ],
  };
}
