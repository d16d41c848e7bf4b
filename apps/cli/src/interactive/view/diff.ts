import type { Style } from "../../text/color.ts";
import { plural } from "../../text/format.ts";
import { safeText } from "../../text/safe-text.ts";
import { type Block, breakLine, expandTabs, hang, type Paint } from "./rows.ts";

interface DiffLine {
  /** Empty on a line that is about the file and not of it. */
  readonly sign: "+" | "-" | " " | "";
  readonly text: string;
  readonly number?: number;
}

interface FileDiff {
  title: string;
  readonly lines: DiffLine[];
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;

function titleOf(before: string, after: string): string {
  const [from, to] = [before.replace(/^("?)a\//, "$1"), after.replace(/^("?)b\//, "$1")];
  if (before === "/dev/null") return `${to} (new)`;
  if (after === "/dev/null") return `${from} (deleted)`;
  return from === to ? to : `${from} → ${to}`;
}

/** Hunks are read by their counts, so a changed line that looks like a header stays a changed line. */
function parseDiff(diff: string): FileDiff[] {
  const files: FileDiff[] = [];
  const open = (title: string): FileDiff => {
    const file = { title, lines: [] };
    files.push(file);
    return file;
  };
  const lines = diff.replace(/\n$/, "").split("\n");
  let [oldAt, oldLeft, newAt, newLeft] = [0, 0, 0, 0];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? "";
    const file = files.at(-1) ?? open("");
    const sign = line[0];
    const hunk = HUNK.exec(line);
    const next = lines[index + 1];
    if ((oldLeft > 0 || newLeft > 0) && (sign === "+" || sign === "-" || sign === " ")) {
      file.lines.push({ sign, text: line.slice(1), number: sign === "-" ? oldAt : newAt });
      if (sign !== "+") [oldAt, oldLeft] = [oldAt + 1, oldLeft - 1];
      if (sign !== "-") [newAt, newLeft] = [newAt + 1, newLeft - 1];
    } else if (hunk) {
      if (file.lines.some(({ number }) => number !== undefined)) file.lines.push({ sign: "", text: "⋮" });
      [oldAt, oldLeft, newAt, newLeft] = [Number(hunk[1]), Number(hunk[2] ?? 1), Number(hunk[3]), Number(hunk[4] ?? 1)];
    } else if (line.startsWith("diff --git ")) {
      open(line);
    } else if (line.startsWith("--- ") && next?.startsWith("+++ ")) {
      const announced = file.title.startsWith("diff --git ") ? file : open("");
      announced.title = titleOf(line.slice(4).trimEnd(), next.slice(4).trimEnd());
      index++;
    } else if (!/^(index \w+\.\.|(new|deleted) file mode 100644$)/.test(line)) {
      file.lines.push({ sign: "", text: line });
    }
  }
  return files.filter((file) => file.title || file.lines.length > 0);
}

/** How much of a diff to show, and how to make its text safe. */
interface DiffOptions {
  /** Lines for each file. The default is all. */
  readonly limit?: number;
  readonly spell?: Paint;
}

function fileRows(style: Style, file: FileDiff, width: number, options: DiffOptions): string[] {
  const { limit = Number.POSITIVE_INFINITY, spell = (text) => safeText(text.replace(/\r$/, "")) } = options;
  const broken = (text: string, paint: Paint): Block => {
    return (room) => breakLine(expandTabs(spell(text)), room).map(paint);
  };
  const count = (sign: string): number => file.lines.filter((line) => line.sign === sign).length;
  const shown = file.lines.slice(0, limit);
  const digits = String(shown.reduce((most, line) => Math.max(most, line.number ?? 0), 0)).length;
  const paints = { "+": style.green, "-": style.red, " ": String, "": style.dim };
  const counts = ` ${style.green(`+${count("+")}`)} ${style.red(`-${count("-")}`)}`;
  const title = file.title ? broken(file.title, style.bold)(Math.max(2, width - 16)) : [];
  const rows = shown.flatMap(({ sign, text, number }) => {
    const gutter = `${style.dim(String(number ?? "").padStart(digits))} ${paints[sign](sign || " ")} `;
    return hang(gutter, broken(text, paints[sign]))(width);
  });
  const hidden = file.lines.length - shown.length;
  if (hidden > 0 && limit > 0) rows.push(style.dim(`… ${plural(hidden, "more line")} in /diff`));
  return [...title.map((part, index) => (index === title.length - 1 ? part + counts : part)), ...rows];
}

/** A unified diff in colour, with line numbers. A line that it does not understand is shown as it is. */
export function diffBlock(style: Style, diff: string, options: DiffOptions = {}): Block {
  const files = parseDiff(diff);
  const between = options.limit === 0 ? [] : [""];
  return (width) =>
    files.flatMap((file, index) => [...(index > 0 ? between : []), ...fileRows(style, file, width, options)]);
}
