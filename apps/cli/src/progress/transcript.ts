import type { Output } from "../io/output.ts";
import { safeLines } from "../text/safe-text.ts";

/** How a run of untrusted text is shown. The margins keep it from passing for a line of Windlass's own. */
export interface Look {
  /** The margin of its first line. The default is `margin`. */
  readonly mark?: string;
  readonly margin: string;
  readonly paint?: (line: string) => string;
}

/** An append-only log of blocks, with a blank line before each. */
export interface Transcript {
  /** Makes the block with this key the current one. Returns false if it already is. With no key, a new one starts. */
  enter(key?: string): boolean;
  /** Adds untrusted text, which may stop in the middle of a line. */
  stream(text: string, look: Look): void;
  /** Adds lines that are already safe, each with its line feed. */
  print(lines: string): void;
}

/** Makes a transcript on a terminal, a pipe or a file. */
export function createTranscript(output: Output): Transcript {
  let current: string | undefined;
  let isEmpty = true;
  let midLine = false;
  let heldReturn = "";

  function print(lines: string): void {
    output.write(midLine ? `\n${lines}` : lines);
    midLine = false;
    heldReturn = "";
  }

  return {
    enter(key) {
      if (key !== undefined && key === current) return false;
      print("\n");
      current = key;
      isEmpty = true;
      return true;
    },
    stream(text, { margin, mark = margin, paint = String }) {
      // A carriage return at the end of a piece may be the first half of a CRLF.
      const joined = heldReturn + text;
      heldReturn = joined.endsWith("\r") ? "\r" : "";
      const lines = safeLines(heldReturn ? joined.slice(0, -1) : joined);
      let shown = "";
      for (const [at, line] of lines.entries()) {
        const ends = at < lines.length - 1;
        if (line === "" && (isEmpty || !ends)) continue;
        const start = isEmpty ? mark : margin;
        shown += (midLine ? "" : line ? start : start.trimEnd()) + paint(line) + (ends ? "\n" : "");
        isEmpty = false;
        midLine = !ends;
      }
      output.write(shown);
    },
    print,
  };
}
