import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";

/** Makes a path absolute, with a leading `~` standing for the user's home folder. */
export function absolutePath(path: string, base: string, env: Environment): string {
  return path === "~" || path.startsWith("~/")
    ? resolve(join(env.HOME || homedir(), path.slice(1)))
    : resolve(base, path);
}

/** The Windlass home: the one given, else `$WINDLASS_HOME`, else `~/.windlass`. */
export function findHome(given: string | undefined, env: Environment): string {
  return absolutePath(given || env.WINDLASS_HOME || "~/.windlass", ".", env);
}
