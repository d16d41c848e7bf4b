import type { Replacement } from "./pair-lines.ts";

const CONTEXT = 3;

function range(start: number, end: number): string {
  const count = end - start;
  return count === 1 ? `${start + 1}` : `${count === 0 ? start : start + 1},${count}`;
}

function prefixed(prefix: string, lines: readonly string[]): string {
  return lines.map((line) => prefix + line + (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n")).join("");
}

/** The hunks of a unified diff. */
export function formatHunks(old: readonly string[], next: readonly string[], changes: readonly Replacement[]): string {
  let text = "";
  let body = "";
  let start: { old: number; next: number } | undefined;
  for (const [index, { oldStart, oldEnd, newStart, newEnd }] of changes.entries()) {
    if (!start) {
      const lead = Math.min(CONTEXT, oldStart);
      start = { old: oldStart - lead, next: newStart - lead };
      body = prefixed(" ", old.slice(start.old, oldStart));
    }
    const following = changes[index + 1];
    const gap = (following?.oldStart ?? old.length) - oldEnd;
    const joins = following !== undefined && gap <= 2 * CONTEXT;
    const trail = joins ? gap : Math.min(CONTEXT, gap);
    body += prefixed("-", old.slice(oldStart, oldEnd)) + prefixed("+", next.slice(newStart, newEnd));
    body += prefixed(" ", old.slice(oldEnd, oldEnd + trail));
    if (joins) continue;
    text += `@@ -${range(start.old, oldEnd + trail)} +${range(start.next, newEnd + trail)} @@\n${body}`;
    start = undefined;
  }
  return text;
}
