import { diffArrays } from "diff";

/** For each line of a file's new version, the line of the old one that it is, or {@link ADDED}. */
export type Origins = readonly number[];

/** The origin of a line that the old version did not have. */
export const ADDED = -1;

/** Old lines `[oldStart, oldEnd)` give way to new lines `[newStart, newEnd)`. */
export interface Replacement {
  readonly oldStart: number;
  readonly oldEnd: number;
  readonly newStart: number;
  readonly newEnd: number;
}

/** The search costs the square of this. A stretch with more differences is shown as replaced whole. */
const MAX_EDITS = 400;

/** Splits text that has one character for each byte into lines that keep their ends. */
export function splitBytes(text: string, separator = "\n"): string[] {
  const lines: string[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    end = text.indexOf(separator, start) + 1 || text.length;
    lines.push(text.slice(start, end));
  }
  return lines;
}

/** The indexes from `start` to `end` whose lines are also among `others`. No other line can be paired. */
function shared(lines: readonly string[], start: number, end: number, others: readonly string[]): number[] {
  const known = new Set(others);
  const indexes: number[] = [];
  for (let at = start; at < end; at++) if (known.has(lines[at] ?? "")) indexes.push(at);
  return indexes;
}

/** What differs between two versions. `origins` says which lines are known to be kept; the rest is compared. */
export function findReplacements(
  old: readonly string[],
  next: readonly string[],
  origins: Origins = [],
): Replacement[] {
  const replacements: Replacement[] = [];
  let oldStart = 0;
  let newStart = 0;

  function pair(oldEnd: number, newEnd: number): void {
    if (oldEnd > oldStart || newEnd > newStart) replacements.push({ oldStart, oldEnd, newStart, newEnd });
    oldStart = oldEnd + 1;
    newStart = newEnd + 1;
  }

  function compareUntil(oldLimit: number, newLimit: number): void {
    while (oldStart < oldLimit && newStart < newLimit && old[oldStart] === next[newStart]) pair(oldStart, newStart);
    let [oldEnd, newEnd] = [oldLimit, newLimit];
    for (; oldEnd > oldStart && newEnd > newStart && old[oldEnd - 1] === next[newEnd - 1]; newEnd--) oldEnd--;
    const left = shared(old, oldStart, oldEnd, next.slice(newStart, newEnd));
    const right = shared(next, newStart, newEnd, old.slice(oldStart, oldEnd));
    const parts = diffArrays(left, right, { comparator: (a, b) => old[a] === next[b], maxEditLength: MAX_EDITS });
    let [leftAt, rightAt] = [0, 0];
    for (const { added, removed, count } of parts ?? []) {
      if (added) rightAt += count;
      else if (removed) leftAt += count;
      else for (let paired = 0; paired < count; paired++) pair(left[leftAt++] ?? 0, right[rightAt++] ?? 0);
    }
    while (oldEnd < oldLimit) pair(oldEnd++, newEnd++);
  }

  for (let at = 0; at < Math.min(origins.length, next.length); at++) {
    const origin = origins[at] ?? ADDED;
    if (origin < oldStart || old[origin] !== next[at]) continue;
    if (origin > oldStart && at > newStart) compareUntil(origin, at);
    pair(origin, at);
  }
  compareUntil(old.length, next.length);
  pair(old.length, next.length);
  return replacements;
}
