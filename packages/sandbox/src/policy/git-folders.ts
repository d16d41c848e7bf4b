import fs from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { readFileStart } from "../files/read-file.ts";
import { ancestors, entryAt, ifReachable, isWithin, realPath } from "./real-path.ts";

const MAX_SETTINGS_BYTES = 4 * 1024 * 1024;

/** The entries of a Git folder that decide which programs Git runs. */
export const CONTROL_NAMES = ["config", "config.worktree", "hooks", "commondir"] as const;

/** Whether this is the name under which Git keeps a repository's data. */
export function isGitName(name: string): boolean {
  return name.length === 4 && name.toLowerCase() === ".git";
}

/** The text of a small regular file, or nothing if there is none at this path. */
export function readSettings(path: string): string | undefined {
  const real = entryAt(path) && realPath(path);
  if (!real || !entryAt(real)?.isFile()) return undefined;
  return ifReachable(() => new TextDecoder().decode(readFileStart(fs, real, MAX_SETTINGS_BYTES).bytes));
}

/** Where a path leads that may be relative to `base`. */
export function pathFrom(base: string, path: string): string {
  return realPath(isAbsolute(path) ? path : `${base}/${path}`);
}

/** The path that makes up a file's text after `prefix`, relative to the file's folder. */
function pathNamedIn(file: string, prefix = ""): string | undefined {
  const text = readSettings(file);
  if (!text?.startsWith(prefix) || text.length > 4096) return undefined;
  return pathFrom(dirname(file), text.slice(prefix.length).replace(/[\r\n]+$/, ""));
}

/** The folder that a worktree's Git folder shares with the other worktrees. */
export function commonFolder(gitFolder: string): string | undefined {
  const folder = pathNamedIn(join(gitFolder, "commondir"));
  return folder && entryAt(join(folder, "objects")) ? folder : undefined;
}

/** The folder that holds the data of a `.git` entry, which in a worktree or a submodule is a file that names it. */
export function gitFolderOf(dotGit: string): string | undefined {
  const real = entryAt(dotGit) && realPath(dotGit);
  const folder = real && entryAt(real)?.isFile() ? pathNamedIn(dotGit, "gitdir: ") : real;
  return folder && entryAt(join(folder, "HEAD")) ? folder : undefined;
}

/** The real paths behind a `.git` entry: itself, its Git folder, and a worktree's shared one. */
export function gitPaths(dotGit: string): string[] {
  if (!entryAt(dotGit)) return [];
  const own = gitFolderOf(dotGit);
  return [...new Set([realPath(dotGit), own, own && commonFolder(own)])].filter((path) => path !== undefined);
}

/**
 * Whether a real path is inside a `.git` folder, or inside the folder that a `.git` file above it or above `cwd` points
 * to.
 */
export function isGitData(path: string, cwd: string): boolean {
  if (path.split("/").some(isGitName)) return true;
  const folders = [...new Set([...ancestors(path), cwd, ...ancestors(cwd)])];
  return folders.some((folder) => gitPaths(join(folder, ".git")).some((git) => isWithin(path, git)));
}

/** The nearest repository at or above a real path. */
export function repositoryAround(path: string): { root: string; gitFolder: string } | undefined {
  for (const root of [path, ...ancestors(path)]) {
    const gitFolder = gitFolderOf(join(root, ".git"));
    if (gitFolder) return { root, gitFolder };
  }
  return undefined;
}

/**
 * The Git folder that a worktree or submodule has outside its root. Anyone can write a `.git` file that names another
 * project's repository, so the folder counts only if it names this root in return.
 */
export function linkedGitFolder(root: string, gitFolder: string): string | undefined {
  if (pathNamedIn(join(gitFolder, "gitdir")) === join(root, ".git")) {
    const common = dirname(dirname(gitFolder));
    return basename(dirname(gitFolder)) === "worktrees" && commonFolder(gitFolder) === common ? common : undefined;
  }
  const worktree = /^\s*worktree\s*=\s*"?(.*?)"?\s*$/m.exec(readSettings(join(gitFolder, "config")) ?? "")?.[1];
  return worktree && pathFrom(gitFolder, worktree) === root ? gitFolder : undefined;
}

function subfolders(folder: string): string[] {
  if (!entryAt(folder)?.isDirectory()) return [];
  const entries = ifReachable(() => fs.readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => (entry.isDirectory() ? join(folder, entry.name) : []));
}

/** A Git folder with those of its worktrees and submodules, whose names can hold slashes. */
export function withInnerGitFolders(folder: string): string[] {
  const search = (inner: string): string[] =>
    entryAt(join(inner, "HEAD")) ? withInnerGitFolders(inner) : subfolders(inner).flatMap(search);
  return [folder, ...["modules", "worktrees"].flatMap((name) => subfolders(join(folder, name))).flatMap(search)];
}
