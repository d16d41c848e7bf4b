import { parsePatch, type StructuredPatch } from "diff";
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
  readonly title: string;
  readonly lines: readonly DiffLine[];
}

const PLAIN_MODE = "100644";

function titleOf({ oldFileName = "", newFileName = "", isCreate, isDelete }: StructuredPatch): string {
  const [from, to] = [oldFileName.replace(/^a\//, ""), newFileName.replace(/^b\//, "")];
  if (isCreate || from === "/dev/null") return `${to} (new)`;
  if (isDelete || to === "/dev/null") return `${from} (deleted)`;
  return from === to ? to : `${from} → ${to}`;
}

function linesOf({ hunks, oldMode, newMode, isBinary }: StructuredPatch): DiffLine[] {
  const lines: DiffLine[] = [];
  if (newMode && newMode !== (oldMode ?? PLAIN_MODE)) {
    lines.push({ sign: "", text: `mode ${oldMode ? `${oldMode} → ` : ""}${newMode}` });
  }
  if (isBinary) lines.push({ sign: "", text: "binary file" });
  for (const hunk of hunks) {
    if (hunk !== hunks[0]) lines.push({ sign: "", text: "⋮" });
    let { oldStart: before, newStart: after } = hunk;
    for (const line of hunk.lines) {
      const sign = line[0] ?? " ";
      if (sign !== "+" && sign !== "-" && sign !== " ") lines.push({ sign: "", text: line });
      else lines.push({ sign, text: line.slice(1), number: sign === "-" ? before : after });
      if (sign === "-" || sign === " ") before++;
      if (sign === "+" || sign === " ") after++;
    }
  }
  return lines;
}

function readDiff(diff: string): FileDiff[] {
  try {
    // The parser skips a binary patch's data without saying that there was any.
    const marked = diff.replace(/^GIT binary patch$/gm, "Binary files differ");
    const files = parsePatch(marked).map((file) => ({ title: titleOf(file), lines: linesOf(file) }));
    if (files.every(({ title }) => title !== "")) return files;
  } catch {
    // A diff that was cut, or whose secrets were masked across lines, no longer has the lines that it counts.
  }
  return [
    {
      title: "",
      lines: diff
        .trimEnd()
        .split("\n")
        .map((text) => ({ sign: "", text })),
    },
  ];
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
  if (hidden > 0 && limit > 0) rows.push(style.dim(`… ${plural(hidden, "more line")} (ctrl-o)`));
  return [...title.map((part, index) => (index === title.length - 1 ? part + counts : part)), ...rows];
}

/** A unified diff in colour, with line numbers. A text that is no valid diff is shown as it is. */
export function diffBlock(style: Style, diff: string, options: DiffOptions = {}): Block {
  const files = readDiff(diff);
  const between = options.limit === 0 ? [] : [""];
  return (width) =>
    files.flatMap((file, index) => [...(index > 0 ? between : []), ...fileRows(style, file, width, options)]);
}
