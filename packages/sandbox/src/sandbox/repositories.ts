import { basename, dirname, join } from "node:path";
import { errorMessage } from "@windlass/protocol/internal";
import {
  CONTROL_NAMES,
  commonFolder,
  gitFolderOf,
  gitPaths,
  isGitName,
  withInnerGitFolders,
} from "../policy/git-folders.ts";
import { readIndex } from "../policy/git-index.ts";
import type { Policy } from "../policy/policy.ts";
import { entryAt, innermost, isWithinAny, realPath } from "../policy/real-path.ts";
import { disarm, setAside } from "./git-control.ts";
import { pathsOf, type Scan } from "./scan.ts";

const controlEntries = (gitFolder: string): string[] =>
  withInnerGitFolders(gitFolder).flatMap((folder) => CONTROL_NAMES.map((name) => join(folder, name)));

/**
 * Keeps commands from planting what Git would run outside the sandbox. The user's repositories are read-only to them. A
 * mount cannot protect a name that does not exist yet, so what commands add is made harmless afterwards.
 */
export class Repositories {
  /** What was there when no command could have made it, with the real path that each entry had. */
  #trusted = new Map<string, string>();
  /** The `.git` entries and bare repositories that commands have made in this turn. They stay writable. */
  readonly #own = new Set<string>();
  readonly #warnings: string[] = [];
  #failed = false;

  /** The paths that commands may not change. */
  get protectedPaths(): string[] {
    return [...this.#trusted.keys()];
  }

  /**
   * Records the repositories that a scan found as the user's own. With `all`, that includes those that commands have
   * made, whose hooks and settings are disabled by now.
   */
  trust(policy: Policy, scan: Scan, all: boolean): void {
    if (all) this.#own.clear();
    const usersOwn = (kind: "git" | "bare"): string[] => pathsOf(scan, kind).filter((path) => !this.#own.has(path));
    const opened = (path: string): boolean => path !== policy.cwd && policy.workspaceRoots.includes(path);
    // Settings can open a Git folder for commits. Bare repositories are often test data that commands push to.
    const partly = [
      ...policy.workspaceRoots.filter((root) => opened(root) && entryAt(`${root}/HEAD`)),
      ...usersOwn("bare"),
    ];
    const whole = usersOwn("git").flatMap((path) => [path, ...gitPaths(path)]);
    const existing = (paths: readonly string[]): [path: string, real: string][] =>
      [...new Set(paths)].filter(entryAt).map((path) => [path, realPath(path)]);
    this.#trusted = new Map([
      ...existing(whole).filter(([, real]) => !isWithinAny(real, partly.filter(opened))),
      ...existing(partly.flatMap(controlEntries)),
    ]);
  }

  /**
   * Disables the hooks and settings that commands have added to Git folders in `writable`. Gives false if any are left.
   */
  disarmNew(scan: Scan, writable: readonly string[]): boolean {
    this.#failed = false;
    const isOpen = (path: string): boolean =>
      isWithinAny(path, writable) &&
      this.#trusted.get(path) !== realPath(path) &&
      !innermost(this.#trusted, dirname(path));
    const entries = new Set(pathsOf(scan, "git"));
    const folders = new Set([...pathsOf(scan, "bare"), ...writable.filter((root) => isGitName(basename(root)))]);
    for (const entry of entries) {
      if (this.#trusted.get(entry) === entry && entryAt(entry)?.isDirectory()) continue;
      if (isOpen(entry) && !writable.includes(entry)) this.#own.add(entry);
      this.#attempt(entry, () => {
        const [stats, gitFolder] = [entryAt(entry), gitFolderOf(entry)];
        // It names a place that cannot be checked. Some tools leave an empty file to mark a folder as no repository.
        if (stats?.size && !stats.isDirectory() && !gitFolder && isOpen(entry)) return setAside(entry);
        for (const path of gitPaths(entry)) if (entryAt(path)?.isDirectory()) folders.add(path);
        // `git status` enters every submodule that the index lists, even where no scan looks.
        for (const name of gitFolder && isOpen(gitFolder) ? readIndex(gitFolder).submodules : []) {
          entries.add(join(realPath(join(dirname(entry), name)), ".git"));
        }
        return undefined;
      });
    }
    for (const folder of folders) {
      for (const path of isOpen(folder) ? controlEntries(folder).filter(isOpen) : []) {
        const common = basename(path) === "commondir" && commonFolder(dirname(path));
        if (common) folders.add(common);
        if (entryAt(path) && !this.#trusted.has(join(folder, "config"))) this.#own.add(folder);
        this.#attempt(path, () => disarm(path, writable));
      }
    }
    return !this.#failed;
  }

  /** What the user has not been told yet. */
  takeWarnings(): string[] {
    return [...new Set(this.#warnings.splice(0))];
  }

  /** One entry that cannot be changed must not leave the others as they are. */
  #attempt(path: string, change: () => string | undefined): void {
    try {
      const warning = change();
      if (warning) this.#warnings.push(warning);
    } catch (error) {
      this.#warnings.push(
        `${path} is new and could not be made safe (${errorMessage(error)}). Check it before you run git.`,
      );
      this.#failed = true;
    }
  }
}
