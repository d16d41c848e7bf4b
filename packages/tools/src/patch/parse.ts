import { WindlassError } from "@windlass/protocol";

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

const BEGIN = "*** Begin Patch";
const END = "*** End Patch";
const END_OF_FILE = "*** End of File";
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
    this.lines = text.split(text[text.indexOf("\n") - 1] === "\r" ? /\r?\n/ : "\n");
    const wrapped = WRAPPER.test(this.lines[0]?.trim() ?? "") ? 1 : 0;
    this.at = wrapped + 1;
    this.end = this.lines.length - 1 - wrapped;
    if (this.lines[wrapped]?.trim() !== BEGIN) throw invalid(`The first line must be "${BEGIN}".`);
    if (this.lines[this.end]?.trim() !== END) throw invalid(`The last line must be "${END}".`);
  }

  /** The next line of the current operation. */
  peek(): string | undefined {
    const line = this.at < this.end ? this.lines[this.at] : undefined;
    return line === undefined || HEADER.test(line) ? undefined : line;
  }

  take(): string | undefined {
    return this.at < this.end ? this.lines[this.at++] : undefined;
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
  const path = text.trim();
  if (path === "" || path.endsWith("/") || path.includes("\0")) throw reader.error("expected the path of a file.");
  if (path.startsWith("~/")) throw reader.error('"~" is not expanded, so give a relative or an absolute path.');
  return path;
}

function readNewText(reader: Reader): string {
  let text = "";
  for (let blanks = reader.blanks(); reader.peek() !== undefined; blanks = reader.blanks()) {
    const line = reader.take() ?? "";
    if (line.trimEnd() === END_OF_FILE) break;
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
    atEnd = line.trimEnd() === END_OF_FILE;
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
