import { basename, isAbsolute, join, resolve } from "node:path";
import { type Environment, SANDBOX_MODES, type SandboxMode, WindlassError } from "@windlass/protocol";
import { credentialPaths, gitPaths, isEnvName, isGitName, userHomes } from "./protected-paths.ts";
import { ancestors, entryAt, follow, isWithin, realPath } from "./real-path.ts";

/** What a policy is made from. Paths in the lists are absolute, start with `~/`, or are relative to `cwd`. */
export interface SandboxOptions {
  /** The workspace. */
  readonly cwd: string;
  /** Default: `read-only`. */
  readonly mode?: SandboxMode;
  /** More folders that `workspace-write` may change. */
  readonly writableRoots?: readonly string[];
  /** Gives commands the network under `workspace-write`. */
  readonly networkAccess?: boolean;
  /** Keeps the host's `/tmp` out of the writable folders. */
  readonly excludeSlashTmp?: boolean;
  /** Keeps `$TMPDIR` out of the writable folders. */
  readonly excludeTmpdirEnvVar?: boolean;
  /** The Windlass home, which is unreadable and never writable. */
  readonly home?: string;
  /** Says where the user's home, credentials and temporary files are. */
  readonly env: Environment;
  /** Opens entries of the unreadable list, such as `.env` or `~/.ssh/known_hosts`. */
  readonly allowRead?: readonly string[];
  /** Adds files and folders to the unreadable list. */
  readonly denyRead?: readonly string[];
}

/** The answer about one path. `path` is the real path, and `approvable` says whether the user may overrule a denial. */
export type Access =
  | { readonly allowed: true; readonly path: string }
  | { readonly allowed: false; readonly path: string; readonly reason: string; readonly approvable: boolean };

/** Decides for commands, patches and every file that Windlass reads for the model. All its paths are real paths. */
export interface Policy {
  readonly mode: SandboxMode;
  readonly cwd: string;
  readonly home: string | undefined;
  readonly networkAccess: boolean;
  /** The workspace and the extra roots, in any mode. */
  readonly workspaceRoots: readonly string[];
  /** What `workspace-write` may change, temporary folders included. Empty in the other modes. */
  readonly writableRoots: readonly string[];
  /** Paths that are hidden (`false`) or opened again (`true`), outermost first. The innermost entry decides. */
  readRules(): ReadonlyMap<string, boolean>;
  /** Whether settings open the `.env` file or the Git settings at this path. */
  opens(path: string): boolean;
  /** A relative path starts at `cwd`. */
  checkRead(path: string): Access;
  /** With `followLast: false`, a symbolic link is judged as itself, as when it is deleted. */
  checkWrite(path: string, options?: { readonly followLast?: boolean }): Access;
}

function deny(path: string, why: string, approvable = false): Access {
  return { allowed: false, path, reason: `${path} ${why}.`, approvable };
}

/** Whether a real path is in a `.git`, or in a folder for which a `.git` above it or above `cwd` stands. */
export function isGitData(path: string, cwd: string): boolean {
  if (path.split("/").some(isGitName)) return true;
  const folders = [...new Set([...ancestors(path), cwd, ...ancestors(cwd)])];
  return folders.some((folder) => gitPaths(join(folder, ".git")).some((git) => isWithin(path, git)));
}

/** Makes the policy for one workspace and mode. */
export function createPolicy(options: SandboxOptions): Policy {
  const { env, mode = "read-only" } = options;
  if (!SANDBOX_MODES.includes(mode)) {
    throw new WindlassError("invalid_argument", `${JSON.stringify(mode)} is not a sandbox mode.`, {
      hint: `Use one of: ${SANDBOX_MODES.join(", ")}.`,
    });
  }
  const cwd = realPath(resolve(options.cwd));
  const locate = (path: string): string =>
    realPath(
      resolve(
        cwd,
        path.replace(/^~(?=\/|$)/, (tilde) => userHomes(env)[0] ?? tilde),
      ),
    );
  const home = options.home === undefined ? undefined : realPath(resolve(options.home));
  const workspaceRoots = [...new Set([cwd, ...(options.writableRoots ?? []).map(locate)])];
  const temporary = [options.excludeSlashTmp ? "" : "/tmp", options.excludeTmpdirEnvVar ? "" : (env.TMPDIR ?? "")];
  const writableRoots =
    mode === "workspace-write" ? [...new Set([...workspaceRoots, ...temporary.filter(isAbsolute).map(locate)])] : [];
  const opened = (options.allowRead ?? []).map(locate);
  let rules: Map<string, boolean> | undefined;

  function readRules(): ReadonlyMap<string, boolean> {
    const as = (readable: boolean, paths: readonly string[]): [string, boolean][] =>
      paths.map((path) => [path, readable]);
    // The sort is stable, so for one path the later of these lists wins.
    rules ??= new Map(
      [
        ...as(true, workspaceRoots),
        ...as(false, [...credentialPaths(env), ...(home ? [home] : [])].map(locate)),
        ...as(true, opened),
        ...as(false, (options.denyRead ?? []).map(locate)),
      ].sort(([a], [b]) => a.length - b.length),
    );
    return rules;
  }

  const opens = (path: string): boolean => opened.some((entry) => isWithin(path, entry));

  function isHidden(path: string, real: string): boolean {
    // A folder named .env is usually a Python environment.
    if (isEnvName(basename(path)) && !opens(real) && !entryAt(realPath(path))?.isDirectory()) return true;
    const deciding = [path, ...ancestors(path)].find((entry) => readRules().has(entry));
    return deciding !== undefined && !readRules().get(deciding);
  }

  /** Calls `judge` with the real path, and whether that or a link on the way to it is unreadable. */
  function check(path: string, followLast: boolean, judge: (real: string, hidden: boolean) => Access): Access {
    const absolute = isAbsolute(path) ? path : `${cwd}/${path}`;
    const { path: real, links } = follow(absolute, followLast);
    if (real === undefined) return deny(absolute, "has a symbolic link that loops or cannot be read");
    if (mode === "danger-full-access") return { allowed: true, path: real };
    if (isWithin(real, "/proc")) return deny(real, "belongs to a process of the host");
    const viaHidden = !opens(real) && links.some((link) => isHidden(link, real));
    return judge(real, viaHidden || isHidden(real, real));
  }

  const HIDDEN = "may hold credentials, so the sandbox policy hides it";
  return {
    mode,
    cwd,
    home,
    networkAccess: mode === "danger-full-access" || (mode === "workspace-write" && options.networkAccess === true),
    workspaceRoots,
    writableRoots,
    readRules,
    opens,
    checkRead: (path) =>
      check(path, true, (real, hidden) => (hidden ? deny(real, HIDDEN) : { allowed: true, path: real })),
    checkWrite: (path, { followLast = true } = {}) =>
      check(path, followLast, (real, hidden) => {
        if (home && isWithin(real, home)) return deny(real, "is in the Windlass home, which is never writable");
        if (isGitData(real, cwd)) return deny(real, "is Git's own data (.git), which is never writable");
        // Changing a file shows what it holds. A new one has nothing to show.
        if (hidden) return deny(real, HIDDEN, !entryAt(real));
        if (writableRoots.some((root) => isWithin(real, root))) return { allowed: true, path: real };
        const why = mode === "read-only" ? "the sandbox is read-only" : "it is outside the writable folders";
        return deny(real, `cannot be written: ${why}`, true);
      }),
  };
}
