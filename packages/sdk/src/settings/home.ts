import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";
import type { Config, HomeOptions } from "./types.ts";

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

/** What some options say about the user's settings and data. */
export interface Surroundings {
  readonly config: Config;
  readonly env: Environment;
  /** Set only when the caller has named a home or handed in settings. Nothing is read or written without it. */
  readonly home: string | undefined;
}

const NO_CONFIG: Config = {};

/** Fills in the defaults of {@link HomeOptions}. */
export function surroundings({ settings, home, env = settings?.env ?? process.env }: HomeOptions): Surroundings {
  return { config: settings?.config ?? NO_CONFIG, env, home: home ? findHome(home, env) : settings?.home };
}
