import { userInfo } from "node:os";
import { isAbsolute, join } from "node:path";
import type { Environment } from "@windlass/protocol";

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
const IN_SYSTEM = [
  ...["shadow", "shadow-", "gshadow", "gshadow-", "ssl/private", "pki/tls/private", "letsencrypt", "krb5.keytab"],
  ...["rsa", "ecdsa", "ed25519"].map((kind) => `ssh/ssh_host_${kind}_key`),
  ...["apt/auth.conf", "apt/auth.conf.d", "kubernetes", "wireguard", "NetworkManager/system-connections"],
].map((name) => `/etc/${name}`);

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

let account: { readonly homedir?: string } | undefined;

function accountHome(): string | undefined {
  try {
    account ??= userInfo();
  } catch (error) {
    // Containers often run under a user id that has no account. Any other failure would leave credentials unhidden.
    if (!/ENOENT|no such file/i.test(String(error))) throw error;
  }
  return account?.homedir;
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
    ...["credentials", "credentials.toml"].map((name) => join(env.CARGO_HOME ?? "", name)),
    ...IN_SYSTEM,
    "/run/secrets",
  ].filter((path) => isAbsolute(path) && !path.startsWith("/dev/null"));
}

/** The endings that mark a `.env.*` file as a template without secrets. */
const ENV_TEMPLATE_ENDINGS = ["example", "sample", "template", "tmpl", "dist", "defaults"];

/** Whether a file of this name is a `.env` file that may hold secrets. */
export function isEnvName(name: string): boolean {
  if (!/^\.env($|\.)/i.test(name)) return false;
  return !ENV_TEMPLATE_ENDINGS.includes(name.slice(name.lastIndexOf(".") + 1).toLowerCase());
}
