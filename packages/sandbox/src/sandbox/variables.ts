import { isAbsolute, join } from "node:path";
import { expandPaths } from "../policy/known-folders.ts";
import { entryAt } from "../policy/real-path.ts";
import type { Launch } from "./sandbox.ts";

/** The variables that move a cache, with its usual place. Programs fail when these cannot be written. */
const CACHE_VARIABLES = {
  npm_config_cache: "~/.npm",
  GOCACHE: "$XDG_CACHE_HOME/go-build",
  UV_CACHE_DIR: "$XDG_CACHE_HOME/uv",
  XDG_CACHE_HOME: "$XDG_CACHE_HOME",
};

/** What a confined command needs to be told about the sandbox's files. */
export interface OwnPlaces {
  readonly tmp: string;
  /** The global ignore file for Git, if it is not the user's own. */
  readonly gitIgnore: string | undefined;
  /** Whether commands can write where an absolute path leads. */
  canWrite(path: string): boolean;
}

/** A command's environment, with the session's own folders in the place of those that it cannot write. */
export function withOwnPlaces(env: Launch["env"], { tmp, gitIgnore, canWrite }: OwnPlaces): Launch["env"] {
  // No hard link leads from a cache into the workspace, and uv would warn of that each time.
  const added: Record<string, string> = { TMPDIR: tmp, UV_LINK_MODE: env.UV_LINK_MODE ?? "copy" };
  for (const name of ["TMP", "TEMP", "XDG_RUNTIME_DIR"]) if (env[name]) added[name] = tmp;
  for (const [name, usual] of Object.entries(CACHE_VARIABLES)) {
    const path = env[name] ?? expandPaths([usual], env)[0];
    if (!path || (isAbsolute(path) && !canWrite(path))) added[name] = join(tmp, ".cache", name);
  }
  // pnpm takes another mount for another disk, and would start a second store inside the workspace.
  const [store] = expandPaths(["$PNPM_HOME/store", "$XDG_DATA_HOME/pnpm/store"], env);
  if (store && !env.pnpm_config_store_dir && (entryAt(store) || canWrite(store))) added.pnpm_config_store_dir = store;
  if (gitIgnore) {
    const count = Number(env.GIT_CONFIG_COUNT) || 0;
    added[`GIT_CONFIG_KEY_${count}`] = "core.excludesFile";
    added[`GIT_CONFIG_VALUE_${count}`] = gitIgnore;
    added.GIT_CONFIG_COUNT = String(count + 1);
  }
  return { ...env, ...added };
}
