import { readFileSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";
import type { Environment } from "@windlass/protocol";
import { entryAt, realPath } from "./real-path.ts";

const IN_HOME = [
  ".ssh",
  ".gnupg",
  ".aws",
  ".azure",
  ".oci",
  ".kube",
  ".docker",
  ".windlass",
  ".codex",
  ".claude",
  ".claude.json",
  ".gemini",
  ".netrc",
  ".git-credentials",
  ".npmrc",
  ".pypirc",
  ".pgpass",
  ".my.cnf",
  ".vault-token",
  ".password-store",
  ".bash_history",
  ".zsh_history",
  ".mozilla",
  ".cargo/credentials",
  ".cargo/credentials.toml",
  ".gem/credentials",
  ".terraform.d/credentials.tfrc.json",
  ".cache/huggingface/token",
  ".cache/huggingface/stored_tokens",
  ".local/share/keyrings",
  "Library/Keychains",
  "Library/Cookies",
  "Library/Application Support/Google/Chrome",
  "Library/Application Support/Firefox",
];
const IN_CONFIG = ["gh", "glab-cli", "gcloud", "git/credentials", "op", "rclone", "sops", "google-chrome", "chromium"];
const IN_SYSTEM = ["/etc/shadow", "/run/secrets"];

/** Variables that move one of the above somewhere else. */
const NAMED_BY = [
  "CODEX_HOME",
  "GNUPGHOME",
  "AWS_SHARED_CREDENTIALS_FILE",
  "AWS_WEB_IDENTITY_TOKEN_FILE",
  "GOOGLE_APPLICATION_CREDENTIALS",
  "CLOUDSDK_CONFIG",
  "AZURE_CONFIG_DIR",
  "KUBECONFIG",
  "DOCKER_CONFIG",
  "GH_CONFIG_DIR",
];

function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    // Containers often run under a user id that has no account.
    return undefined;
  }
}

/** The user's home folders: `$HOME`, then the account's own where that differs. */
export function userHomes(env: Environment): string[] {
  return [...new Set([env.HOME, accountHome()])].filter((home): home is string => isAbsolute(home ?? ""));
}

/** The well-known places that hold credentials, whether or not they exist. */
export function credentialPaths(env: Environment): string[] {
  const homes = userHomes(env);
  const configs = [...homes.map((home) => join(home, ".config")), env.XDG_CONFIG_HOME ?? ""];
  return [
    ...homes.flatMap((home) => IN_HOME.map((name) => join(home, name))),
    ...configs.flatMap((config) => IN_CONFIG.map((name) => join(config, name))),
    ...NAMED_BY.flatMap((name) => env[name]?.split(":") ?? []),
    ...IN_SYSTEM,
  ].filter((path) => isAbsolute(path) && !path.startsWith("/dev/null"));
}

/** The endings that mark a `.env.*` file as a template without secrets. */
const ENV_TEMPLATE_ENDINGS = ["example", "sample", "template", "tmpl", "dist", "defaults"];

/** Whether a file of this name is a `.env` file that may hold secrets. */
export function isEnvName(name: string): boolean {
  if (!/^\.env($|\.)/i.test(name)) return false;
  return !ENV_TEMPLATE_ENDINGS.includes(name.slice(name.lastIndexOf(".") + 1).toLowerCase());
}

/** Whether this is the name under which Git keeps a repository's data. */
export function isGitName(name: string): boolean {
  return name.length === 4 && name.toLowerCase() === ".git";
}

/** The Git folder that a small file names after `prefix`, relative to `base`. */
function folderNamedIn(file: string, prefix: string, base: string): string[] {
  const entry = entryAt(file);
  if (!entry?.isFile() || entry.size > 4096) return [];
  try {
    const target = new RegExp(`^${prefix}(.+)`).exec(readFileSync(file, "utf8"))?.[1];
    const folder = target && realPath(resolve(base, target));
    return folder && entryAt(join(folder, "HEAD")) ? [folder] : [];
  } catch {
    return [];
  }
}

/** The real paths behind a `.git` entry: itself, the folder that a `gitdir:` file names, and a worktree's shared one. */
export function gitPaths(dotGit: string): string[] {
  const real = realPath(dotGit);
  if (!entryAt(real)) return [];
  const own = folderNamedIn(real, "gitdir: ", dirname(dotGit));
  return [real, ...own, ...own.flatMap((folder) => folderNamedIn(join(folder, "commondir"), "", folder))];
}
