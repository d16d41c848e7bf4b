import { type ContextSection, type InputMessage, textOf } from "@windlass/protocol";
import { contextMessage } from "./messages.ts";

/** The messages that bring history up to date with these sections. Earlier versions stay, so that caches hit. */
export function contextChanges(
  keyed: ReadonlyMap<string, InputMessage>,
  sections: readonly ContextSection[],
): InputMessage[] {
  const wanted = new Map(sections.map((section) => [section.key, section]));
  for (const [key, { role, source }] of keyed) {
    if (source !== "context" || wanted.has(key)) continue;
    wanted.set(key, { key, role, text: `The "${key}" section given earlier no longer applies.` });
  }
  return [...wanted.values()]
    .filter(({ key, text }) => textOf(keyed.get(key)?.content ?? []) !== text)
    .map(contextMessage);
}
