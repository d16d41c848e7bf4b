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
  rules: key(
    RULES,
    "`[[rules]]` that allow, ask about or forbid commands by their first words. See [Rules](interactive.md#rules).",
  ),
  allow_login_shell: key(flag, "Runs commands in login shells.", "`false`"),
  sandbox_workspace_write: table({
    writable_roots: key(paths, "More folders that may be changed."),
    network_access: key(flag, "Gives commands the network.", "`false`"),
    exclude_slash_tmp: key(flag, "Has no effect, because commands have their own `/tmp`."),
    exclude_tmpdir_env_var: key(flag, "Has no effect, because commands have their own `$TMPDIR`."),
  }),
  sandbox_read: table({
    allow: key(
      texts,
      'Opens more folders, or single credential files, such as `["../library", ".env"]`. `["/"]` opens the whole disk but for the credential files.',
    ),
    deny: key(texts, "Makes more files and folders unreadable."),
  }),
  sandbox_network: table({
    allow: key(
      texts,
      'The only hosts that commands may reach without asking, such as `["*.example.com", "localhost:4873"]`.',
    ),
  }),
  shell_environment_policy: table({
    inherit: key(
      oneOf("all", "core", "none"),
      "Which variables commands get. `core` means the few that any shell needs.",
      "`all`",
    ),
    ignore_default_excludes: key(
      flag,
      "Lets through variables whose names mark a secret. Those of providers still stay out.",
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
