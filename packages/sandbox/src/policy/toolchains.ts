import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "@windlass/protocol";
import { CACHES, expandPaths, SYSTEM, TOOLCHAINS } from "./known-folders.ts";
import { userHomes } from "./protected-paths.ts";
import { entryAt, follow, ifReachable, isWithin, isWithinAny, realPath } from "./real-path.ts";

/** The folder around a `bin` is one installed program if it holds one of these. */
const INSTALLATION_MARKS = ["lib", "libexec", "pkg", "pyvenv.cfg", "conda-meta"];

/** What commands need from outside the workspace. These are real paths, and they exist. */
export interface Toolchains {
  readonly system: readonly string[];
  readonly installed: readonly string[];
  readonly caches: readonly string[];
  /** The symbolic links by which all of these are reached. */
  readonly links: readonly string[];
}

/** What a program in this folder needs in order to run: its package, or its installation. */
function installationOf(folder: string): string | undefined {
  const packages = /^.*?\/node_modules(?=\/|$)/.exec(folder)?.[0];
  if (packages) return packages;
  const prefix = dirname(folder);
  if (!/^(s?bin|shims|condabin)$/.test(basename(folder)) || basename(prefix) === ".local") return undefined;
  const isProject = entryAt(join(prefix, ".git")) !== undefined;
  return !isProject && INSTALLATION_MARKS.some((name) => entryAt(join(prefix, name))) ? prefix : undefined;
}

/** Finds the system's folders, and the toolchains that `PATH`, other variables and well-known folders lead to. */
export function findToolchains(env: Environment, workspaceRoots: readonly string[]): Toolchains {
  const links = new Set<string>();
  const tooWide = [...userHomes(env).map(realPath), ...workspaceRoots, realPath("/tmp")];

  function reach(path: string, isSystem = false): string[] {
    if (!entryAt(path)) return [];
    const { path: real, links: via } = follow(path);
    if (real === undefined || !entryAt(real)) return [];
    // A path through the workspace could be a link that a command planted. A folder that contains the workspace or the
    // home would expose far more than a toolchain.
    const isSafe = (): boolean =>
      ![real, ...via].some((step) => isWithinAny(step, workspaceRoots)) && !tooWide.some((own) => isWithin(own, real));
    if (!isSystem && !isSafe()) return [];
    for (const link of via) links.add(link);
    return [real];
  }
  const withInstallation = (path: string, folder: string): string[] => {
    const installation = installationOf(folder);
    return [path, ...(installation ? reach(installation) : [])];
  };

  const system = [...new Set(SYSTEM.flatMap((path) => reach(path, true)))];
  const installed = expandPaths(TOOLCHAINS, env).flatMap((path) => reach(path));
  const searched = [...expandPaths(["$PATH"], env), dirname(process.execPath)].flatMap((path) => reach(path));
  for (const folder of new Set(searched)) {
    // The system's own programs are many, and their links stay within the system.
    if (/^(\/usr)?\/s?bin$/.test(folder) || isWithinAny(folder, installed)) continue;
    installed.push(...withInstallation(folder, folder));
    for (const entry of ifReachable(() => readdirSync(folder, { withFileTypes: true })) ?? []) {
      // In an installation, links lead to its other parts.
      if (!entry.isSymbolicLink() || entryAt(join(folder, "../conda-meta"))) continue;
      const programs = reach(join(folder, entry.name)).filter((path) => entryAt(path)?.isFile());
      installed.push(...programs.flatMap((path) => withInstallation(path, dirname(path))));
    }
  }
  return {
    system,
    installed: [...new Set(installed)].filter((path) => !isWithinAny(path, system)),
    caches: [...new Set(expandPaths(CACHES, env).flatMap((path) => reach(path)))],
    links: [...links],
  };
}
