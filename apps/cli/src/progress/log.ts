import type { Output } from "../io/output.ts";
import { plural } from "../text/format.ts";
import { safeLines } from "../text/safe-text.ts";

const EXCERPT_LINE_LENGTH = 1000;

/** How a run of untrusted text is shown. The margins keep it from passing for a line of Windlass's own. */
export interface Look {
  /** The margin of a block's first line. The default is `margin`. */
  readonly mark?: string;
  readonly margin: string;
  readonly paint?: (line: string) => string;
}

/** An append-only log of blocks, with a blank line before each. */
export interface Log {
  /** Makes the block with this key the current one. Returns false if it already is. With no key, a new one starts. */
  enter(key?: string): boolean;
  /** Adds lines that are already safe, each with its line feed. */
  print(lines: string): void;
  /** Starts a block with such lines. */
  block(lines: string): void;
  /** Adds untrusted text, which may stop in the middle of a line. */
  stream(text: string, look: Look): void;
  /** Adds the start of an untrusted text, and says how much is left out. */
  excerpt(text: string, maxLines: number, look: Look): void;
}

/** Makes a log on a terminal, a pipe or a file. */
export function createLog(output: Output): Log {
  let current: string | undefined;
  let isEmpty = true;
  let midLine = false;
  let heldReturn = "";

  function print(lines: string): void {
    output.write(midLine ? `\n${lines}` : lines);
    midLine = false;
    heldReturn = "";
  }

  function enter(key?: string): boolean {
    if (key !== undefined && key === current) return false;
    print("\n");
    current = key;
    isEmpty = true;
    return true;
  }

  function stream(text: string, { margin, mark = margin, paint = String }: Look): void {
    // A carriage return at the end of a piece may be the first half of a CRLF.
    const joined = heldReturn + text;
    heldReturn = joined.endsWith("\r") ? "\r" : "";
    const lines = safeLines(heldReturn ? joined.slice(0, -1) : joined);
    let shown = "";
    for (const [at, line] of lines.entries()) {
      const ends = at < lines.length - 1;
      if (line === "" && (isEmpty || !ends)) continue;
      const start = isEmpty ? mark : margin;
      if (!midLine) shown += line ? start : start.trimEnd();
      shown += ends ? `${paint(line)}\n` : paint(line);
      isEmpty = false;
      midLine = !ends;
    }
    output.write(shown);
  }

  function excerpt(text: string, maxLines: number, look: Look): void {
    const whole = text.trimEnd();
    const lines = whole.split("\n", maxLines);
    const cut = (line: string): string =>
      line.length > EXCERPT_LINE_LENGTH ? `${line.slice(0, EXCERPT_LINE_LENGTH)}…` : line;
    stream(`${lines.map(cut).join("\n")}\n`, look);
    let left = 0;
    for (let at = whole.indexOf("\n", lines.join("\n").length); at !== -1; at = whole.indexOf("\n", at + 1)) left++;
    if (left > 0) print(`${output.style.dim(`  ⋮ (${plural(left, "more line")})`)}\n`);
  }

  function block(lines: string): void {
    enter();
    print(lines);
  }

  return { enter, print, block, stream, excerpt };
}
