import { WindlassError } from "@windlass/protocol";
import { fromUnifiedDiff, notAPatch, opensUnifiedFile } from "./unified.ts";

/** One line of a chunk: kept, removed or added. */
export interface ChunkLine {
  readonly kind: " " | "-" | "+";
  readonly text: string;
}

/** One run of edits in a file. */
export interface Chunk {
  /** Lines to pass, in order, before the run is looked for. */
  readonly anchors: readonly string[];
  readonly lines: readonly ChunkLine[];
  /** Empty lines after the last prefixed one. They may be context, or only spacing. */
  readonly trailingBlanks: number;
  readonly atEnd: boolean;
  /** From a unified diff's `@@` line: where the run should start, counted from 0, and the line that it lies under. */
  readonly hint?: { readonly start: number; readonly heading: string };
}

/** What a patch asks of one file. */
export type Operation =
  | { readonly kind: "add"; readonly path: string; readonly text: string }
  | { readonly kind: "delete"; readonly path: string }
  | { readonly kind: "update"; readonly path: string; readonly moveTo?: string; readonly chunks: readonly Chunk[] };

// Models often close a marker with stars too.
const BEGIN = /^\s*\*{3} Begin Patch(?: \*{3})?\s*$/;
const END = /^\s*\*{3} End Patch(?: \*{3})?\s*$/;
const END_OF_FILE = /^\*{3} End of File(?: \*{3})?\s*$/;
const HEADER = /^\*\*\* (Add|Delete|Update) File:(.*)$/s;
const MOVE = "*** Move to:";
/** A code fence or a heredoc's first line, which models put around a patch. */
const WRAPPER = /^(?:```\w*|(?:apply_patch ?)?<<-? ?['"]?\w+['"]?)$/;
const LINE_NUMBERS = /^@@ -(\d+)(?:,\d+)? \+\d+(?:,\d+)? @@ ?(.*)/;

/** The lines between the first and the last marker. */
class Reader {
  private at: number;
  private readonly end: number;
  private readonly lines: readonly string[];

  constructor(patch: string) {
    const text = patch.trim();
    // Only a patch that is CRLF from its first line on loses its CRs. Elsewhere they are content.
    let lines = text.split(text[text.indexOf("\n") - 1] === "\r" ? /\r?\n/ : "\n");
    const wrapped = WRAPPER.test(lines[0]?.trim() ?? "") ? 1 : 0;
    const inside = lines.slice(wrapped, lines.length - wrapped);
    const marked = BEGIN.test(inside[0] ?? "");
    if (marked && !END.test(inside.at(-1) ?? "")) throw invalid('The last line must be "*** End Patch".');
    const body = marked ? inside.slice(1, -1) : inside;
    this.at = wrapped + 1;
    this.end = lines.length - 1 - wrapped;
    if (body[0]?.startsWith("diff ") || opensUnifiedFile(body, 0)) {
      // A heredoc's last word is dropped with its first line, but a fence that was never closed must not cost a line.
      if (wrapped && !marked && !/^(?:```|\w+)$/.test(lines.at(-1) ?? "")) body.push(lines.at(-1) ?? "");
      lines = fromUnifiedDiff(body);
      [this.at, this.end] = [0, lines.length];
    } else if (!marked) {
      throw notAPatch('The first line must be "*** Begin Patch".');
    }
    this.lines = lines;
  }

  /** The next line of the current operation. */
  peek(): string | undefined {
    const line = this.at < this.end ? this.lines[this.at] : undefined;
    return line === undefined || HEADER.test(line) ? undefined : line;
  }

  take(): string | undefined {
    return this.at < this.end ? this.lines[this.at++] : undefined;
  }

  /** Passes the `---` and `+++` lines of a unified diff, which models repeat under a header. */
  skipFileNames(): void {
    if (opensUnifiedFile(this.lines, this.at)) this.at += 2;
  }

  /** Passes empty lines, and counts them. */
  blanks(): number {
    const start = this.at;
    while (this.peek() === "" || this.peek() === "\r") this.at++;
    return this.at - start;
  }

  /** An error about the line that was taken last. */
  error(expected: string): WindlassError {
    return invalid(`Line ${this.at} of the patch: ${expected} It reads: ${this.lines[this.at - 1]}`);
  }
}

function invalid(message: string): WindlassError {
  return new WindlassError("invalid_argument", message);
}

function readPath(reader: Reader, text: string): string {
  const path = text.trim().replace(/ \*{3}$/, "");
  if (path === "" || path.endsWith("/") || path.includes("\0")) throw reader.error("expected the path of a file.");
  if (path.startsWith("~/")) throw reader.error('"~" is not expanded, so give a relative or an absolute path.');
  return path;
}

function readNewText(reader: Reader): string {
  let text = "";
  for (let blanks = reader.blanks(); reader.peek() !== undefined; blanks = reader.blanks()) {
    const line = reader.take() ?? "";
    if (END_OF_FILE.test(line)) break;
    if (!line.startsWith("+")) throw reader.error('each line of a new file must start with "+".');
    text += `${"\n".repeat(blanks)}${line.slice(1)}\n`;
  }
  return text;
}

function readChunk(reader: Reader): Chunk {
  const anchors: string[] = [];
  let hint: Chunk["hint"];
  while (reader.peek()?.startsWith("@@")) {
    const line = (reader.take() ?? "").replace(/\r$/, "");
    const anchor = line.replace(/^@@ ?/, "");
    const [, start, heading = ""] = LINE_NUMBERS.exec(line) ?? [];
    hint = start ? { start: Number(start) - 1, heading } : undefined;
    if (!hint && anchor.trim() !== "" && anchor.trim() !== "@@") anchors.push(anchor);
  }
  const lines: ChunkLine[] = [];
  let atEnd = false;
  let blanks = reader.blanks();
  // Empty lines alone are no context, unless they follow an anchor: they would match the first empty line of the file.
  let placed = blanks > 0 && anchors.length > 0;
  while (!atEnd && reader.peek()?.startsWith("@@") === false) {
    const line = reader.take() ?? "";
    const kind = line[0];
    atEnd = END_OF_FILE.test(line);
    if (atEnd) break;
    if (kind !== " " && kind !== "-" && kind !== "+") {
      throw reader.error('each line of a chunk must start with " ", "-" or "+".');
    }
    for (; blanks > 0; blanks--) lines.push({ kind: " ", text: "" });
    placed ||= kind !== "+";
    lines.push({ kind, text: line.slice(1, line.endsWith("\r") ? -1 : undefined) });
    blanks = reader.blanks();
  }
  if (lines.length === 0) throw reader.error("this chunk has no lines.");
  if (placed) return { anchors, lines, trailingBlanks: blanks, atEnd, hint };
  if (hint) throw reader.error("line numbers are not enough, so this chunk needs a line of context.");
  return { anchors, lines: lines.map(({ text }) => ({ kind: "+", text })), trailingBlanks: 0, atEnd };
}

function readUpdate(reader: Reader, path: string): Operation {
  const moveTo = reader.peek()?.startsWith(MOVE)
    ? readPath(reader, reader.take()?.slice(MOVE.length) ?? "")
    : undefined;
  const chunks: Chunk[] = [];
  reader.skipFileNames();
  for (reader.blanks(); reader.peek() !== undefined; reader.blanks()) chunks.push(readChunk(reader));
  if (moveTo === undefined && !chunks.some((chunk) => chunk.lines.some((line) => line.kind !== " "))) {
    throw invalid(`The update of ${path} has no line that starts with "-" or "+".`);
  }
  return { kind: "update", path, moveTo, chunks };
}

/** Reads a patch. An error names the line at fault. */
export function parsePatch(patch: string): Operation[] {
  const reader = new Reader(patch);
  const operations: Operation[] = [];
  for (let line = reader.take(); line !== undefined; line = reader.take()) {
    if (line.trim() === "") continue;
    const [, verb, rest = ""] = HEADER.exec(line) ?? [];
    if (!verb) throw reader.error('expected "*** Add File:", "*** Update File:" or "*** Delete File:", and a path.');
    const path = readPath(reader, rest);
    if (verb === "Add") operations.push({ kind: "add", path, text: readNewText(reader) });
    else operations.push(verb === "Delete" ? { kind: "delete", path } : readUpdate(reader, path));
  }
  if (operations.length === 0) throw invalid("The patch is empty.");
  return operations;
}
