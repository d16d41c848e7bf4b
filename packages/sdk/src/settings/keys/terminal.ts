import { isObject } from "@windlass/protocol/internal";
import { key, leaf } from "../shapes.ts";

/** How the interactive terminal behaves. Codex has many more keys in these tables, so none is unknown. */
export const TERMINAL_KEYS = {
  tui: key(
    leaf<{ readonly notifications?: unknown }>("a table", isObject),
    "With `notifications = false` in this table, the terminal's bell never rings. Its other keys have no effect.",
  ),
  history: key(
    leaf<{ readonly persistence?: "save-all" | "none" }>(
      'a table whose persistence is "save-all" or "none"',
      (value) => isObject(value) && [undefined, "save-all", "none"].includes(value.persistence as string),
    ),
    'With `persistence = "none"` in this table, prompts are not kept for later runs.',
  ),
};
