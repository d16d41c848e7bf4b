import type { Repair } from "@windlass/protocol";

/** Masking, validating and storing a value all recurse, so a value that is nested deeper than this is refused. */
export const MAX_NESTING = 128;

/** Whether a value has more than {@link MAX_NESTING} levels. */
export function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((inner) => isTooDeep(inner, depth + 1));
}

/** What a code fence holds, if the text is one fence and nothing else. */
export function insideFence(text: string): string | undefined {
  return /^```\w*\s(.*)```$/s.exec(text.trim())?.[1];
}

/** The closing quote is optional, so that a string that was cut off is scanned only once. */
const STRING_OR_TRAILING_COMMA = /"[^"\\]*(?:\\.[^"\\]*)*"?|,(?=\s*[}\]])/gs;
const ESCAPE_OR_CONTROL = /\\.|\p{Cc}/gsu;

function mendToken(token: string): string {
  if (token === ",") return "";
  return token.replace(ESCAPE_OR_CONTROL, (found) => (found.length > 1 ? found : JSON.stringify(found).slice(1, -1)));
}

/**
 * Parses JSON that may have a code fence, trailing commas or raw control characters in strings. Anything else, such
 * as a missing end or an unknown escape, has more than one reading and throws.
 */
export function parseModelJson(text: string, repairs: Repair[] = []): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const value: unknown = JSON.parse((insideFence(text) ?? text).replace(STRING_OR_TRAILING_COMMA, mendToken));
    repairs.push({ kind: "json_syntax", message: "Mended a code fence, trailing comma or raw control character." });
    return value;
  }
}

/** The same, but undefined for text that is not JSON. */
export function tryModelJson(text: string): unknown {
  try {
    return parseModelJson(text);
  } catch {
    return undefined;
  }
}
