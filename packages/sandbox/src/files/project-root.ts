import fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { entryAt, realPath } from "../policy/real-path.ts";
import { readFileStart } from "./read-file.ts";

/** The folder that holds the data of a `.git` entry. In a worktree or a submodule, the entry is a file that names it. */
function gitFolder(dotGit: string): string | undefined {
  const real = realPath(dotGit);
  if (!entryAt(real)?.isFile()) return real;
  try {
    const [, target] = /^gitdir: (.+)/.exec(readFileStart(fs, real, 4096).bytes.toString()) ?? [];
    return target && resolve(dirname(dotGit), target);
  } catch {
    // Git cannot use a file that cannot be read either.
    return undefined;
  }
}

/** Whether a folder is the root of a Git repository. An empty or stray `.git` does not make it one. */
export function isRepository(folder: string): boolean {
  const dotGit = join(folder, ".git");
  const git = fs.existsSync(dotGit) && gitFolder(dotGit);
  return !!git && fs.existsSync(join(git, "HEAD"));
}

/** The folders from the nearest one that holds a marker down to `cwd`. With no marker above it, `cwd` alone. */
export function projectFolders(cwd: string, markers: readonly string[] = [".git"]): [root: string, ...below: string[]] {
  const below: string[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    const holds = (marker: string): boolean =>
      marker === ".git" ? isRepository(folder) : fs.existsSync(join(folder, marker));
    if (markers.some(holds)) return [folder, ...below];
    if (folder === dirname(folder)) return [cwd];
    below.unshift(folder);
  }
}
