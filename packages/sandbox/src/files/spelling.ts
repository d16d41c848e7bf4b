import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { entryAt } from "../policy/real-path.ts";

/** Equal for names that look alike. macOS puts a narrow space, which no model types, in the names of screenshots. */
function appearance(name: string): string {
  return name.normalize().replace(/[\u00a0\u202f]/g, " ");
}

/** An absolute path, with each missing name replaced by the one entry that differs from it only in Unicode form. */
export function storedSpelling(path: string): string {
  if (!/[^!-~]/.test(path) || entryAt(path)) return path;
  const folder = storedSpelling(dirname(path));
  const name = basename(path);
  if (entryAt(join(folder, name))) return join(folder, name);
  try {
    const [twin, another] = readdirSync(folder).filter((entry) => appearance(entry) === appearance(name));
    return join(folder, twin !== undefined && another === undefined ? twin : name);
  } catch {
    // Whatever uses the path reports why its folder cannot be opened.
    return join(folder, name);
  }
}
