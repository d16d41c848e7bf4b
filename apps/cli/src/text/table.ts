import { stripVTControlCharacters } from "node:util";

const GAP = 2;

/** Lines up cells that are already safe and styled. Text of any width belongs in the last column. */
export function table(rows: readonly (readonly string[])[], indent = ""): string {
  const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;
  const widths: number[] = [];
  for (const row of rows) {
    for (const [at, cell] of row.slice(0, -1).entries()) widths[at] = Math.max(widths[at] ?? 0, widthOf(cell) + GAP);
  }
  const pad = (cell: string, at: number): string => cell + " ".repeat(Math.max(0, (widths[at] ?? 0) - widthOf(cell)));
  return rows.map((row) => `${(indent + row.map(pad).join("")).trimEnd()}\n`).join("");
}
