/** Controls but for tab and line feed, the Unicode line separators, and whatever reorders text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

function spell(character: string): string {
  if (character === "\r") return "\\r";
  return unicodeEscape(character).replace("u00", "x");
}

/**
 * Makes untrusted text safe to print: whatever a terminal would obey is spelt out, as in `\x1b[2J`. Tabs and line
 * feeds stay. Each character is handled alone, so a stream can be passed through piece by piece.
 */
export function safeText(text: string): string {
  return text.replace(UNSAFE, spell);
}

/** The safe lines of a text whose lines end in LF or CRLF. */
export function safeLines(text: string): string[] {
  return text.split(/\r?\n/).map(safeText);
}

/** Safe text on one line, for a title or a table cell. */
export function safeLine(text: string): string {
  return safeText(text.replace(/[ \t\r\n]+/g, " ").trim());
}

/** JSON with the same value, which is safe to print and which no line reader splits inside a string. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(UNSAFE, unicodeEscape);
}

/** A {@link safeLine} of at most so many of the text's characters, with an ellipsis where it was cut. */
export function shortLine(text: string, length: number): string {
  return text.length > length ? `${safeLine(text.slice(0, length - 1))}…` : safeLine(text);
}
