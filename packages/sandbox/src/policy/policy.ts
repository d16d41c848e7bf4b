import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { type Environment, type Permissions, SANDBOX_MODES, type SandboxMode, WindlassError } from "@windlass/protocol";
import {
  commonFolder,
  gitFolderOf,
  isGitData,
  isGitName,
  linkedGitFolder,
  readSettings,
  repositoryAround,
} from "./git-folders.ts";
import { gitHoldsContent } from "./git-index.ts";
import { isEnvName } from "./protected-paths.ts";
import { absolutePath, createReadRules, type ReadRule, type ReadRules } from "./read-rules.ts";
import { entryAt, follow, innermost, isWithin, isWithinAny, realPath } from "./real-path.ts";
import { type SessionTmp, sessionPath, sessionsFolders } from "./session-tmp.ts";
import { gitSettings, userSettings } from "./settings-files.ts";
import { findToolchains, type Toolchains } from "./toolchains.ts";

/** What a policy is made from. */
export interface SandboxOptions extends Permissions {
  /** The Windlass home, which is unreadable and never writable. */
  readonly home?: string;
  /** Says where the user's home, toolchains, credentials and temporary files are. */
  readonly env: Environment;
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
  /** Whether commands have the whole network. */
  readonly networkAccess: boolean;
  /** The hosts that commands may reach without the whole network. */
  readonly allowedHosts: readonly string[];
  /** The workspace and the extra roots, in any mode. */
  readonly workspaceRoots: readonly string[];
  /** What `workspace-write` may change. Empty in the other modes. */
  readonly writableRoots: readonly string[];
  readRules(): ReadRules;
  /** They are looked for once, and again with `refresh`. */
  toolchains(refresh?: boolean): Toolchains;
  /** Says that the model has written these bytes, so that a `.env` file stays readable while it holds them. */
  noteWritten(path: string, base64: string): void;
  /** Where the host keeps what commands find at an absolute path. Only a path in `/tmp` can differ. */
  locate(path: string): string;
  /** Whether commands see what is at an absolute path, and if not, why. */
  ruleFor(path: string): ReadRule;
  /** A relative path starts at `cwd`. */
  checkRead(path: string): Access;
  /** With `followLast: false`, a symbolic link is judged as itself, as when it is deleted. */
  checkWrite(path: string, options?: { readonly followLast?: boolean }): Access;
}

const SECRET = "may hold credentials, so the sandbox policy hides it";
const PRIVATE = "is outside the workspace and its toolchains, so the sandbox policy hides it";

function deny(path: string, why: string, approvable = false): Access {
  return { allowed: false, path, reason: `${path} ${why}.`, approvable };
}

/** In a worktree or a submodule, to open `.git` means to open the folder that it names. */
function folderBehind(root: string): string {
  const gitFolder = isGitName(basename(root)) && entryAt(root)?.isFile() && gitFolderOf(root);
  return (gitFolder && linkedGitFolder(dirname(root), gitFolder)) || root;
}

/** Makes the policy for one workspace and mode. With `tmp`, a path in `/tmp` means what it means to commands. */
export function createPolicy(options: SandboxOptions, tmp?: SessionTmp): Policy {
  const { env, mode = "read-only", allowedHosts = [] } = options;
  if (!SANDBOX_MODES.includes(mode)) {
    throw new WindlassError("invalid_argument", `${JSON.stringify(mode)} is not a sandbox mode.`, {
      hint: `Use one of: ${SANDBOX_MODES.join(", ")}.`,
    });
  }
  const cwd = realPath(resolve(options.cwd));
  const home = options.home === undefined ? undefined : realPath(resolve(options.home));
  const extraRoots = (options.writableRoots ?? []).map((path) => folderBehind(realPath(absolutePath(path, cwd, env))));
  const workspaceRoots = [...new Set([cwd, ...extraRoots])];
  const writableRoots = mode === "workspace-write" ? workspaceRoots : [];
  let rules: ReadRules | undefined;
  let found: Toolchains | undefined;

  const readRules = (): ReadRules =>
    (rules ??= createReadRules(options, workspaceRoots, [...(home ? [home] : []), ...sessionsFolders(env)]));
  function toolchains(refresh = false): Toolchains {
    if (refresh || !found) found = findToolchains(env, workspaceRoots);
    return found;
  }
  const isOwnTmp = (path: string): boolean => tmp?.existing !== undefined && isWithin(path, tmp.existing);

  function ruleByPlace(path: string): ReadRule {
    const rule = isOwnTmp(path) ? "readable" : innermost(readRules().rules, path);
    if (rule) return rule;
    const { system, installed, caches } = toolchains();
    return [system, installed, caches].some((folders) => isWithinAny(path, folders)) ? "readable" : "private";
  }

  function isSecretEnv(path: string, real: string): boolean {
    if (!isEnvName(basename(path)) || readRules().opens(real) || isOwnTmp(real)) return false;
    const written = tmp?.written.get(real);
    if (written !== undefined && readSettings(real) === new TextDecoder().decode(Buffer.from(written, "base64")))
      return false;
    // A folder named .env is usually a Python environment.
    return !entryAt(realPath(path))?.isDirectory() && !gitHoldsContent(real);
  }

  function ruleOnRoute(real: string, links: readonly string[]): ReadRule {
    const isSecretLink = (link: string): boolean =>
      isSecretEnv(link, real) || innermost(readRules().rules, link) === "secret";
    const secret = isSecretEnv(real, real) || (!readRules().opens(real) && links.some(isSecretLink));
    return secret ? "secret" : ruleByPlace(real);
  }

  /**
   * Commands get a copy of such a file without its credentials. File tools are refused, since editing that copy would
   * lose them.
   */
  function holdsCredentials(real: string): boolean {
    if (readRules().opens(real) || !entryAt(real)?.isFile()) return false;
    const folders = [cwd, dirname(real)].flatMap((start) => repositoryAround(start)?.gitFolder ?? []);
    const configs = folders.map((folder) => join(commonFolder(folder) ?? folder, "config"));
    if (/^config(\.worktree)?$/.test(basename(real)) && isGitData(real, cwd)) configs.push(real);
    if (gitSettings(configs, env, () => true).get(real)?.filtered) return true;
    const inProject = isWithin(real, cwd) && !isWithin(env.HOME ?? "", cwd);
    return !inProject && userSettings(env, () => true).files.get(real)?.filtered === true;
  }

  const locate = (path: string): string =>
    tmp && mode !== "danger-full-access" ? sessionPath(path, tmp, readRules, toolchains) : path;

  /** Calls `judge` with the real path, and the rule for it and for the links on the way to it. */
  function check(path: string, followLast: boolean, judge: (real: string, rule: ReadRule) => Access): Access {
    const absolute = locate(isAbsolute(path) ? path : `${cwd}/${path}`);
    const { path: real, links } = follow(absolute, followLast);
    if (real === undefined) return deny(absolute, "has a symbolic link that loops or cannot be read");
    if (mode === "danger-full-access") return { allowed: true, path: real };
    if (isWithin(real, "/proc")) return deny(real, "belongs to a process of the host");
    const rule = ruleOnRoute(real, links);
    return judge(real, rule !== "secret" && holdsCredentials(real) ? "secret" : rule);
  }

  return {
    mode,
    cwd,
    home,
    networkAccess:
      mode === "danger-full-access" ||
      (mode === "workspace-write" && options.networkAccess === true && allowedHosts.length === 0),
    allowedHosts,
    workspaceRoots,
    writableRoots,
    readRules,
    toolchains,
    locate,
    noteWritten(path, base64) {
      if (isEnvName(basename(path))) tmp?.written.set(path, base64);
    },
    ruleFor(path) {
      const { path: real, links } = follow(path);
      return real === undefined ? "secret" : ruleOnRoute(real, links);
    },
    checkRead: (path) =>
      check(path, true, (real, rule) => {
        if (rule === "readable") return { allowed: true, path: real };
        return rule === "secret" ? deny(real, SECRET) : deny(real, PRIVATE, true);
      }),
    checkWrite: (path, { followLast = true } = {}) =>
      check(path, followLast, (real, rule) => {
        if (home && isWithin(real, home)) return deny(real, "is in the Windlass home, which is never writable");
        if (isGitData(real, cwd)) return deny(real, "is Git's own data (.git), which is never writable");
        // Editing an existing file reveals its content, so it must be readable. A new file has no content to reveal.
        if (rule === "secret") return deny(real, SECRET, !entryAt(real));
        if (rule === "private" && entryAt(real)) return deny(real, `${PRIVATE}. It must be opened for reading first`);
        if (isWithinAny(real, writableRoots) || (mode === "workspace-write" && isOwnTmp(real))) {
          return { allowed: true, path: real };
        }
        const why = mode === "read-only" ? "the sandbox is read-only" : "it is outside the writable folders";
        return deny(real, `cannot be written: ${why}`, true);
      }),
  };
}
