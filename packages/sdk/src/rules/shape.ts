import { isObject } from "@windlass/protocol/internal";
import { type Leaf, leaf } from "../settings/shapes.ts";
import type { CommandRule } from "./types.ts";

function isRule(rule: unknown): boolean {
  if (!isObject(rule)) return false;
  const { prefix, decision, justification = "", ...others } = rule;
  // `["git push"]` would match nothing, and so would forbid nothing.
  const isProgram = Array.isArray(prefix) && /^\S+$/.test(prefix[0] ?? "");
  return (
    isProgram &&
    prefix.every((word) => typeof word === "string") &&
    ["allow", "prompt", "forbid"].includes(decision as string) &&
    typeof justification === "string" &&
    Object.keys(others).length === 0
  );
}

/** The check of `[[rules]]` and of the option `rules`. A mistake is an error, since a skipped rule forbids nothing. */
export const RULES: Leaf<readonly CommandRule[]> = leaf(
  'a list of rules, each with a prefix of separate words, such as ["git", "push"], a decision of "allow", "prompt" or "forbid", and at most a justification',
  (value) => Array.isArray(value) && value.every(isRule),
);
