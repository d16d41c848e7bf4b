import { isObject } from "@windlass/protocol/internal";
import { anything, flag, inert, key, leaf, table, texts, whole } from "../shapes.ts";

type SkillEntry = {
  readonly name?: string;
  readonly path?: string;
  readonly enabled?: boolean;
};

const isSkillEntry = (entry: unknown): boolean =>
  isObject(entry) && typeof (entry.name ?? entry.path) === "string" && typeof entry.enabled === "boolean";

/** Skills and hooks. */
export const EXTENSION_KEYS = {
  hooks: key(anything, "[Hooks](hooks.md), in the form of `hooks.json`."),
  notify: key(texts, "A program and its arguments, to [run after each turn](hooks.md#notify)."),
  skills: table({
    enabled: key(flag, "With `false`, no [skill](skills.md) is read.", "`true`"),
    include_instructions: key(flag, "With `false`, the model gets no list. `$name` still works.", "`true`"),
    max_context_tokens: key(whole(1, 10_000), "The most tokens that the list may take.", "2% of the window"),
    config: key(
      leaf<readonly SkillEntry[]>(
        "a list of tables, each with a name or a path, and enabled = true or false",
        (value) => Array.isArray(value) && value.every(isSkillEntry),
      ),
      "Tables with a `name` or a `path`, and `enabled = false`, which turn single skills off.",
    ),
    bundled: inert,
  }),
};
