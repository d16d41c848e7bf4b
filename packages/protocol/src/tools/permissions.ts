import type { SandboxMode } from "./sandbox-mode.ts";

/** What may be read and changed from a folder. Paths in the lists are absolute, start with `~/`, or start at `cwd`. */
export interface Permissions {
  /** The workspace. */
  readonly cwd: string;
  /** Default: `read-only`. */
  readonly mode?: SandboxMode;
  /** More folders that `workspace-write` may change. */
  readonly writableRoots?: readonly string[];
  /** More folders that may be read. Credential files in them stay hidden. */
  readonly readableRoots?: readonly string[];
  /** Gives commands the network under `workspace-write`. */
  readonly networkAccess?: boolean;
  /** The only hosts that commands may reach, such as `*.example.com` or `localhost:4873`. It narrows `networkAccess`. */
  readonly allowedHosts?: readonly string[];
  /** @deprecated It has no effect: commands have their own `/tmp`. */
  readonly excludeSlashTmp?: boolean;
  /** @deprecated It has no effect: commands have their own `$TMPDIR`. */
  readonly excludeTmpdirEnvVar?: boolean;
  /** Opens folders, as `readableRoots` does, and also credential files such as `.env` or `~/.ssh/known_hosts`. */
  readonly allowRead?: readonly string[];
  /** Adds files and folders to the unreadable list. */
  readonly denyRead?: readonly string[];
}

/** Which variables commands get: `shell_environment_policy`. Patterns ignore case and may hold `*` and `?`. */
export interface EnvironmentPolicy {
  /** `core` is the few that any shell needs, such as `PATH` and `HOME`. Default: `all`. */
  readonly inherit?: "all" | "core" | "none";
  /** Lets through variables whose names mark a secret. The provider's variables still stay out. */
  readonly ignoreDefaultExcludes?: boolean;
  readonly exclude?: readonly string[];
  /** If not empty, only matching variables are inherited. */
  readonly includeOnly?: readonly string[];
  /** Set last, whatever the filter says. */
  readonly set?: Readonly<Record<string, string>>;
  /** The names of the variables that hold the provider's credentials. They are never inherited. */
  readonly providerVariables?: readonly string[];
}
