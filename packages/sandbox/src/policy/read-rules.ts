import { basename, dirname, resolve } from "node:path";
import { type Environment, type Permissions, WindlassError } from "@windlass/protocol";
import { linkedGitFolder, repositoryAround } from "./git-folders.ts";
import { credentialPaths, isEnvName, userHomes } from "./protected-paths.ts";
import { follow, innermost, isWithin, isWithinAny, realPath } from "./real-path.ts";

/** Containers keep their application here, inside a system folder. */
const PROJECTS_IN_SYSTEM = ["/usr/src/app", "/usr/local/src"];

/** `secret` is hidden until settings open it. `private` is hidden until the user approves it. */
export type ReadRule = "readable" | "secret" | "private";

/** What the options say about reading. Toolchains and the system's folders are readable where no rule applies. */
export interface ReadRules {
  /** By real path. The innermost entry decides. */
  readonly rules: ReadonlyMap<string, ReadRule>;
  /** The readable paths: the workspace, its repository, and what settings and approvals add. */
  readonly roots: readonly string[];
  /** The symbolic links by which the roots were named. */
  readonly links: readonly string[];
  /** Whether settings open the `.env` file or the credentials in the settings file at this real path. */
  opens(path: string): boolean;
}

/** Makes a path of the settings absolute. */
export function absolutePath(path: string, cwd: string, env: Environment): string {
  if (!/^~(\/|$)/.test(path)) return resolve(cwd, path);
  const [home] = userHomes(env);
  if (home) return resolve(home + path.slice(1));
  throw new WindlassError("invalid_argument", `The path ${path} needs a home folder, but HOME is not set.`, {
    hint: "Set HOME, or give the whole path.",
  });
}

/** The root and the Git folder of the repository around `cwd`. One that holds the user's home is not a project. */
function repositoryOf(cwd: string, homes: readonly string[]): string[] {
  const repository = repositoryAround(cwd);
  if (!repository || [...homes, realPath("/tmp")].some((shared) => isWithin(shared, repository.root))) return [];
  const { root, gitFolder } = repository;
  const linked = isWithin(gitFolder, root) ? undefined : linkedGitFolder(root, gitFolder);
  return linked ? [root, linked] : [root];
}

/** Works out the rules. `hidden` are Windlass's own folders. */
export function createReadRules(
  options: Permissions & { readonly env: Environment },
  workspaceRoots: readonly string[],
  hidden: readonly string[],
): ReadRules {
  const { env } = options;
  const [cwd = "/"] = workspaceRoots;
  const links: string[] = [];
  function open(name: string): string[] {
    const route = follow(absolutePath(name, cwd, env));
    if (route.path === undefined) return [];
    // A command could have planted this link, so it must not open its target outside the workspace. It only unhides the
    // `.env` file of that name.
    const planted = route.links.some((link) => isWithinAny(link, workspaceRoots));
    if (planted && !isWithinAny(route.path, workspaceRoots) && !isEnvName(basename(route.path))) return [];
    links.push(...route.links);
    return [route.path];
  }
  for (const name of [resolve(options.cwd), ...(options.writableRoots ?? []), ...userHomes(env)]) open(name);

  const rules = new Map<string, ReadRule>();
  const set = (rule: ReadRule, paths: readonly string[]): void => {
    for (const path of paths) rules.set(path, rule);
  };
  const denied = (options.denyRead ?? []).map((path) => realPath(absolutePath(path, cwd, env)));
  const opened = (options.allowRead ?? []).flatMap(open);
  const repository = repositoryOf(cwd, userHomes(env).map(realPath));

  set("readable", [...workspaceRoots, ...repository]);
  set("secret", [...credentialPaths(env).map(realPath), ...hidden, ...denied]);
  const added = (options.readableRoots ?? []).flatMap(open).filter((path) => innermost(rules, path) !== "secret");
  set("readable", [...added, ...opened.filter((path) => !denied.includes(path))]);
  // A workspace inside a system folder, such as /usr/share/sites/a, has other projects beside it.
  const parent = dirname(repository[0] ?? cwd);
  const inSystem = /^\/usr\/(?!local$|local\/(bin|lib|share|include)$)[^/]+\/|^\/usr\/src$/.test(parent)
    ? [parent]
    : [];
  set(
    "private",
    [...PROJECTS_IN_SYSTEM, ...inSystem].filter((path) => !innermost(rules, path)),
  );

  return {
    rules,
    roots: [...rules].flatMap(([path, rule]) => (rule === "readable" ? path : [])),
    links,
    // A folder in the workspace is readable anyway, so naming it in the settings opens the hidden files in it.
    opens: (path) => opened.some((entry) => entry === path || (isWithin(entry, cwd) && isWithin(path, entry))),
  };
}
