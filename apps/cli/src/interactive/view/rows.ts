import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { plural } from "../../text/format.ts";
import { safeLines } from "../../text/safe-text.ts";

/** Something to show: its safe, styled rows at a width. */
export type Block = (width: number) => readonly string[];

/** Styles text that is already safe. */
export type Paint = (text: string) => string;

const graphemes = new Intl.Segmenter();
/** Segmenting takes quadratic time on Node 20, so a long line goes in pieces. */
const PIECE = /[\s\S]{1,256}/gu;
const LONG_LINE = 2000;

/** Writes tabs as spaces, so that they can be measured. */
export function expandTabs(text: string): string {
  return text.replaceAll("\t", "    ");
}

/** Wraps untrusted prose at its spaces. */
export function prose(text: string, paint: Paint = String): Block {
  return (width) =>
    safeLines(expandTabs(text)).flatMap((line) =>
      (line.length > LONG_LINE ? breakLine : wrapTextWithAnsi)(line, width).map(paint),
    );
}

/** Breaks one safe, unstyled line at the width, and keeps every character, spaces included. */
export function breakLine(line: string, width: number): string[] {
  if (line.length <= LONG_LINE && visibleWidth(line) <= width) return [line];
  const rows: string[] = [];
  let row = "";
  let used = 0;
  for (const piece of line.match(PIECE) ?? []) {
    const cells = /^[ -~]*$/.test(piece) ? piece : Array.from(graphemes.segment(piece), ({ segment }) => segment);
    for (const cell of cells) {
      const size = visibleWidth(cell);
      if (used + size > width && row) {
        rows.push(row);
        row = "";
        used = 0;
      }
      row += cell;
      used += size;
    }
  }
  return [...rows, row];
}

/** Puts `first` before a block's first row, and `rest`, which is as wide, before the others. */
export function hang(first: string, block: Block, rest: string = " ".repeat(visibleWidth(first))): Block {
  return (width) =>
    block(Math.max(2, width - visibleWidth(first))).map((row, index) => {
      const prefix = index === 0 ? first : rest;
      return row ? prefix + row : prefix.trimEnd();
    });
}

/** Blocks one under another. */
export function stack(...blocks: readonly (Block | false | undefined)[]): Block {
  return (width) => blocks.flatMap((block) => (block ? block(width) : []));
}

/** One row of safe text, cut at the width. */
export function row(text: string): Block {
  return (width) => [truncateToWidth(text, width, "…")];
}

/** An empty row. */
export const gap: Block = () => [""];

/** The first rows of a block, and a note on how many more it has. */
export function head(block: Block, limit: number, paintNote: Paint): Block {
  return (width) => {
    const rows = block(width);
    if (rows.length <= limit + 1) return rows;
    const note = row(paintNote(`… ${plural(rows.length - limit, "more line")}`));
    return [...rows.slice(0, limit), ...note(width)];
  };
}

/** Labels and their values, in two columns. */
export function table(entries: readonly (readonly [string, string])[], paint: Paint): Block {
  const size = Math.max(...entries.map(([label]) => label.length)) + 2;
  return stack(...entries.map(([label, value]) => hang(paint(label.padEnd(size)), prose(value))));
}
