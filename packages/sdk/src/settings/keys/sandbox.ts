import { SANDBOX_MODES } from "@windlass/protocol";
import { RULES } from "../../rules/shape.ts";
import { flag, key, named, noticed, oneOf, paths, table, text, texts } from "../shapes.ts";

/** The sandbox mode that each of Codex's built-in permission profiles stands for. */
export const PERMISSION_PROFILES = {
  ":read-only": "read-only",
  ":workspace": "workspace-write",
  ":danger-full-access": "danger-full-access",
} as const;

/** What commands may do, and when the user is asked. */
export const SANDBOX_KEYS = {
  sandbox_mode: key(
    oneOf(...SANDBOX_MODES),
    "What commands may change.",
    "`read-only`, or `workspace-write` in a trusted folder",
  ),
  default_permissions: {
    ...key(
      oneOf(...(Object.keys(PERMISSION_PROFILES) as (keyof typeof PERMISSION_PROFILES)[])),
      "Codex's other way to choose the sandbox. It counts only if `sandbox_mode` is not set.",
    ),
    hint: "The rules of a [permissions] profile would not be enforced. Use sandbox_mode, [sandbox_workspace_write] and [sandbox_read].",
  },
  approval_policy: {
    ...key(
      oneOf("on-request", "never", "on-failure"),
      "Whether the user is asked. `never` refuses without asking, and `on-failure` is read as `on-request`.",
      "`on-request`",
    ),
    retired: { untrusted: 'To be asked before any change, use "on-request" with sandbox_mode = "read-only".' },
  },
  rules: key(RULES, "[Rules](interactive.md#rules) that allow, ask about or forbid commands."),
  allow_login_shell: key(flag, "Runs commands in login shells.", "`false`"),
  sandbox_workspace_write: table({
    writable_roots: key(paths, "More folders that may be changed."),
    network_access: key(flag, "Gives commands the whole network, unless `[sandbox_network]` lists hosts.", "`false`"),
    exclude_slash_tmp: key(flag, "Has no effect."),
    exclude_tmpdir_env_var: key(flag, "Has no effect."),
  }),
  sandbox_read: table({
    allow: key(texts, "Opens [more folders or credential files](security.md#what-a-command-sees)."),
    deny: key(texts, "Makes more files and folders unreadable."),
  }),
  sandbox_network: table({
    allow: key(texts, "The [hosts](security.md#network-by-host) that commands may reach without asking."),
  }),
  shell_environment_policy: table({
    inherit: key(
      oneOf("all", "core", "none"),
      "Which variables commands get. `core` means the few that any shell needs.",
      "`all`",
    ),
    ignore_default_excludes: key(
      flag,
      "Passes on variables whose names mark a secret, except the provider's.",
      "`false`",
    ),
    exclude: key(texts, "Names to leave out. They may hold `*` and `?`."),
    include_only: key(texts, "If it is not empty, the only names to pass."),
    set: key(named(text), "A table of variables to set, whatever the filter says."),
  }),
  permissions: noticed("Its rules are not enforced. See [sandbox_workspace_write] and [sandbox_read]."),
};

/** Which folders are trusted. */
export const TRUST_KEYS = {
  projects: {
    ...named(table({ trust_level: key(oneOf("trusted", "untrusted"), "Whether the folder is trusted.") })),
    paths: true,
  },
};
