/** Controls but for tab and line feed, the Unicode line separators, and whatever reorders text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu;

function spell(character: string): string {
  if (character === "\r") return "\\r";
  const code = character.charCodeAt(0);
  return code > 0xff ? `\\u${code.toString(16).padStart(4, "0")}` : `\\x${code.toString(16).padStart(2, "0")}`;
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
