import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { entryAt } from "../policy/real-path.ts";

/**
 * Makes sure that something can be placed at `name` in a folder that commands write. If they have left a link or the
 * wrong kind of entry on the way, its top folder is renamed, which a command cannot redirect.
 */
export function clearWay(folder: string, name: string, isFolder: boolean | undefined): void {
  const steps = name.split("/").filter(Boolean);
  let path = folder;
  for (const [index, step] of steps.entries()) {
    path = join(path, step);
    const entry = entryAt(path);
    const wanted = index < steps.length - 1 || isFolder;
    if (!entry || wanted === undefined) return;
    if (wanted ? entry.isDirectory() : entry.isFile()) continue;
    const top = join(folder, steps[0] ?? "");
    renameSync(top, `${top}.moved-${Date.now()}`);
    return;
  }
}

/** Makes a link in one of the session's own folders, unless something is there already. */
export function placeLink(folder: string, name: string, target: string): void {
  clearWay(folder, name, undefined);
  const path = join(folder, name);
  if (entryAt(path)) return;
  mkdirSync(dirname(path), { recursive: true });
  symlinkSync(target, path);
}
