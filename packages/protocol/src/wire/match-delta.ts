// Nearly all events of a stream are deltas of one form, and parsing their JSON is most of the cost of reading it.
// So each wire has a pattern for an event that holds a piece of text and nothing else of interest.

import { parseJson } from "../json.ts";

/** A pattern for the inside of a JSON string that has no escapes. */
export const PLAIN: string = String.raw`[^"\\\0-\x1f]*`;
/** A pattern for a JSON string, whose inside it captures. */
export const TEXT: string = String.raw`"(${PLAIN}(?:\\.${PLAIN})*)"`;
/** A longer event is parsed, so that a pattern never has much to backtrack over. */
export const MAX_DELTA_LENGTH = 2000;

/** The pattern's match in an event's JSON, with the text in its last group decoded. */
export function matchDelta(pattern: RegExp, json: string): readonly (string | undefined)[] | undefined {
  const match = json.length <= MAX_DELTA_LENGTH && pattern.exec(json);
  if (!match) return undefined;
  const text = match[match.length - 1] ?? "";
  if (!text.includes("\\")) return match;
  const decoded = parseJson(`"${text}"`);
  return typeof decoded === "string" ? match.with(-1, decoded) : undefined;
}
