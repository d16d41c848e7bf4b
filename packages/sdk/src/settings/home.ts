import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { type Environment, WindlassError } from "@windlass/protocol";

function userHome(env: Environment): string {
  let cause: unknown;
  try {
    // With an empty HOME, homedir() is empty too, and `~` would become the root or the current folder.
    const home = env.HOME || homedir();
    if (home) return home;
  } catch (error) {
    cause = error;
  }
  throw new WindlassError("invalid_config", "There is no home folder, because HOME is not set.", {
    hint: "Set HOME, or set WINDLASS_HOME to the folder in which Windlass keeps its settings and conversations.",
    cause,
  });
}

/** Makes a path absolute, with a leading `~` standing for the user's home folder. */
export function absolutePath(path: string, base: string, env: Environment): string {
  return path === "~" || path.startsWith("~/") ? resolve(join(userHome(env), path.slice(1))) : resolve(base, path);
}

/** The Windlass home: the one given, else `$WINDLASS_HOME`, else `~/.windlass`. */
export function findHome(given: string | undefined, env: Environment): string {
  return absolutePath(given || env.WINDLASS_HOME || "~/.windlass", ".", env);
}
