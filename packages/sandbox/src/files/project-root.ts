import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** The folders from the nearest one that holds a marker down to `cwd`. With no marker above it, `cwd` alone. */
export function projectFolders(cwd: string, markers: readonly string[] = [".git"]): [root: string, ...below: string[]] {
  const below: string[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (markers.some((marker) => existsSync(join(folder, marker)))) return [folder, ...below];
    if (folder === dirname(folder)) return [cwd];
    below.unshift(folder);
  }
}
