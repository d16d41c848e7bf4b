/** What a JSON Lines file holds. */
export interface JsonLines {
  /** A line that does not parse is null. A torn last line is left out. */
  readonly values: unknown[];
  /** Where the next line belongs: after the last whole one. */
  readonly end: number;
  /** Whether the last whole line lacks its line end. */
  readonly unterminated: boolean;
}

/** Splits bytes into lines and parses each, without ever holding the whole file as one string. */
export function readLines(bytes: Buffer, parse: (line: string) => unknown = JSON.parse): JsonLines {
  const decoder = new TextDecoder();
  const values: unknown[] = [];
  for (let start = 0; start < bytes.length; ) {
    const newline = bytes.indexOf(0x0a, start);
    const line = decoder.decode(bytes.subarray(start, newline === -1 ? undefined : newline));
    try {
      if (line.trim() !== "") values.push(parse(line));
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      if (newline === -1) return { values, end: start, unterminated: false };
      values.push(null);
    }
    if (newline === -1) return { values, end: bytes.length, unterminated: true };
    start = newline + 1;
  }
  return { values, end: bytes.length, unterminated: false };
}
