import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { delimiter, isAbsolute, join, relative, resolve, sep } from "node:path";
import { badSetting, pickVariables } from "../server/settings.ts";
import type { ServerSetup } from "./link.ts";

const BASIC_VARIABLES = ["HOME", "LANG", "LC_ALL", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "TZ", "USER"];
const SYSTEM_PATH = "/usr/bin:/bin";

/** How a stdio server's process is started. */
export interface Launch {
  readonly file: string;
  readonly cwd: string;
  readonly env: Record<string, string>;
}

function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

function contains(folder: string, path: string): boolean {
  const under = (from: string, to: string): boolean => relative(from, to).split(sep)[0] !== "..";
  return under(folder, path) || under(realPath(folder), realPath(path));
}

function isUsable(path: string, kind: "isFile" | "isDirectory"): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path)[kind]();
  } catch {
    return false;
  }
}

/**
 * Servers run outside the sandbox, so neither they nor the programs that they start by name may come from the
 * workspace unasked. A workspace that holds the home folder is no project, and that is where users keep their programs.
 */
function searchPath({ config, env, cwd }: ServerSetup): string[] {
  const folders = (config.env?.PATH ?? env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const trusted = config.env?.PATH !== undefined || (env.HOME && contains(cwd, env.HOME));
  const kept = trusted ? folders : folders.filter((folder) => !contains(cwd, folder));
  return kept.length > 0 ? kept : SYSTEM_PATH.split(delimiter);
}

/** Finds a server's program, and gives it the basic variables and those that its settings name. */
export function planLaunch(command: string, setup: ServerSetup): Launch {
  const { config } = setup;
  const cwd = resolve(setup.cwd, config.cwd ?? ".");
  if (!isUsable(cwd, "isDirectory")) throw badSetting(`Its cwd, ${cwd}, is not a folder that can be entered.`);
  const path = searchPath(setup);
  const isPath = command.includes(sep);
  const candidates = isPath ? [resolve(cwd, command)] : path.map((folder) => join(folder, command));
  const file = candidates.find((candidate) => isUsable(candidate, "isFile"));
  if (!file) {
    const problem = isPath ? "is not a file that can be run" : "is not on PATH (the workspace is not searched)";
    const advice = /\s/.test(command) ? " Arguments belong in args." : "";
    throw badSetting(`Its command, ${JSON.stringify(command)}, ${problem}.${advice}`);
  }
  const inherited = pickVariables([...BASIC_VARIABLES, ...(config.env_vars ?? [])], setup.env);
  return { file, cwd, env: { ...inherited, ...config.env, PATH: path.join(delimiter) } };
}
