import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { gitFolderOf } from "../policy/git-folders.ts";

/** Whether a folder is the root of a Git repository. An empty or stray `.git` does not make it one. */
export function isRepository(folder: string): boolean {
  return gitFolderOf(join(folder, ".git")) !== undefined;
}

/** The folders from the nearest one that holds a marker down to `cwd`. With no marker above it, `cwd` alone. */
export function projectFolders(cwd: string, markers: readonly string[] = [".git"]): [root: string, ...below: string[]] {
  const below: string[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    const holds = (marker: string): boolean =>
      marker === ".git" ? isRepository(folder) : existsSync(join(folder, marker));
    if (markers.some(holds)) return [folder, ...below];
    if (folder === dirname(folder)) return [cwd];
    below.unshift(folder);
  }
}
