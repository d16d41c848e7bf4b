import { WindlassError } from "@windlass/protocol";
import { MASKED } from "@windlass/protocol/internal";
import { ADDED, type Origins } from "../diff/pair-lines.ts";
import { createMatcher, type Run } from "./match.ts";
import { describeNearest } from "./nearest.ts";
import type { Chunk, ChunkLine } from "./parse.ts";
import { openTextFile, type TextFile } from "./text-file.ts";

/** A chunk's lines, and the line of the file at which they start. */
interface Placed {
  readonly start: number;
  readonly lines: readonly ChunkLine[];
}

/** The lines that a chunk expects in the file: first with the empty lines after it, then without. */
function expectedRuns({ lines, trailingBlanks }: Chunk): Run[] {
  const run = lines.filter((line) => line.kind !== "+").map((line) => line.text);
  if (run.length === 0) return [];
  return trailingBlanks > 0 ? [run.concat(Array(trailingBlanks).fill("")), run] : [run];
}

function placeChunks(name: string, lines: readonly string[], chunks: readonly Chunk[]): Placed[] {
  const find = createMatcher(
    lines,
    chunks.flatMap((chunk) => [
      ...[...chunk.anchors, chunk.hint?.heading ?? ""].map((line) => [line]),
      ...expectedRuns(chunk),
    ]),
  );
  const placed: Placed[] = [];
  const appended: Placed[] = [];
  const passed = new Set<string>();
  let cursor = 0;

  function mismatch(what: string, run: Run): WindlassError {
    const nearest = describeNearest(lines, run, cursor);
    const sought = run.join("\n");
    // If the lines differ only in a secret, they look identical once it is masked.
    const masked = sought.includes(MASKED) ? `\n${MASKED} stands for a hidden value: quote only lines without it.` : "";
    return new WindlassError("invalid_argument", `${name} does not have ${what}:\n${sought}\n${masked}\n${nearest}`);
  }

  /** Where a unified diff's `@@` line says to look. Models often get it wrong, so it only chooses among matches. */
  function hinted({ hint }: Chunk, run: Run): number[] {
    if (!hint) return [];
    const { start, heading } = hint;
    const isNew = heading.trim() !== "" && !passed.has(heading);
    passed.add(heading);
    if (start >= cursor && find(run, start) === start) return [start];
    return isNew ? [find([heading], cursor)].filter((at) => at !== -1) : [];
  }

  for (const chunk of chunks) {
    const runs = expectedRuns(chunk);
    const run = runs.at(-1);
    const free = cursor;
    for (const anchor of chunk.anchors) {
      const at = find([anchor], cursor);
      // Two chunks in one function often both name it.
      if (at === -1 && !(run && passed.has(anchor))) throw mismatch("this @@ line", [anchor]);
      cursor = Math.max(cursor, at + 1);
      passed.add(anchor);
    }
    if (!run) {
      if (chunk.anchors.length > 0 && !chunk.atEnd) placed.push({ start: cursor, lines: chunk.lines });
      else appended.push({ start: lines.length, lines: chunk.lines });
      continue;
    }
    let start = -1;
    // The last place allows for a run that begins by repeating its anchor.
    for (const from of [...hinted(chunk, run), cursor, Math.max(free, cursor - 1)]) {
      for (const candidate of runs) if (start === -1) start = find(candidate, from, chunk.atEnd);
    }
    if (start === -1) throw mismatch(chunk.atEnd ? "these lines at its end" : "these lines", run);
    placed.push({ start, lines: chunk.lines });
    cursor = start + run.length;
  }
  return placed.concat(appended);
}

function render(file: TextFile, chunks: readonly Placed[]): { bytes: Buffer; origins: Origins } {
  const { raw, bom } = file;
  const output: string[] = [];
  const origins: number[] = [];
  const unended = raw.at(-1)?.endsWith(file.endOf(raw.length - 1)) === false;
  let next = 0;
  let lastEnd = "";

  function keepUntil(end: number): void {
    for (; next < end; next++) {
      lastEnd = unended && next === raw.length - 1 ? file.endOf(next) : "";
      output.push((raw[next] ?? "") + lastEnd);
      origins.push(next);
    }
  }

  for (const { start, lines } of chunks) {
    keepUntil(start);
    for (const { kind, text } of lines) {
      if (kind === " ") keepUntil(next + 1);
      else if (kind === "-") next++;
      else {
        lastEnd = file.endOf(Math.max(0, next - 1));
        output.push(file.encode(bom && output.length === 0 ? text.replace(/^\ufeff/, "") : text) + lastEnd);
        origins.push(ADDED);
      }
    }
  }
  keepUntil(raw.length);
  // `lastEnd` is a line end that this edit supplied. A file that had no final newline does not gain one.
  const text = bom + output.join("");
  return { bytes: Buffer.from(unended ? text.slice(0, text.length - lastEnd.length) : text, "latin1"), origins };
}

/** Applies chunks to a file's bytes. Lines that they do not remove keep their bytes exactly. */
export function editBytes(name: string, bytes: Buffer, chunks: readonly Chunk[]): { bytes: Buffer; origins: Origins } {
  const quoted = chunks.flatMap((chunk) => [chunk.anchors, ...expectedRuns(chunk)].flat());
  const file = openTextFile(
    name,
    bytes,
    quoted.some((line) => line.includes("\ufffd")),
  );
  return render(file, placeChunks(name, file.lines, chunks));
}
