import { isObject } from "@windlass/protocol/internal";
import { key, leaf } from "../shapes.ts";

/** How the interactive terminal behaves. Codex has many more keys in these tables, so none is unknown. */
export const TERMINAL_KEYS = {
  tui: key(
    leaf<{ readonly notifications?: unknown }>("a table", isObject),
    "`notifications = false` in this table silences the bell.",
  ),
  history: key(
    leaf<{ readonly persistence?: "save-all" | "none" }>(
      'a table whose persistence is "save-all" or "none"',
      (value) => isObject(value) && [undefined, "save-all", "none"].includes(value.persistence as string),
    ),
    '`persistence = "none"` in this table keeps no prompts for later runs.',
  ),
};
