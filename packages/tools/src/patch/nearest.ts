import { looseForm, type Run } from "./match.ts";

const MARGIN = 2;

function trigram(line: string, at: number): number {
  return (line.charCodeAt(at) * 1369 + line.charCodeAt(at + 1) * 37 + line.charCodeAt(at + 2)) & 0xffff;
}

/** Scores a line by how much of it the run also has, doubled when the run has all of it. */
function createScorer(run: Run): (line: string) => number {
  const whole = new Set(run.map(looseForm));
  const known = new Uint8Array(0x10000);
  let longest = 0;
  for (const line of whole) {
    longest = Math.max(longest, line.length);
    for (let at = 0; at + 3 <= line.length; at++) known[trigram(line, at)] = 1;
  }
  return (text) => {
    const line = looseForm(text);
    if (whole.has(line)) return 2 * line.length;
    let hits = 0;
    for (let at = 0; at + 3 <= line.length; at++) hits += known[trigram(line, at)] ?? 0;
    return hits && Math.round((Math.min(hits, longest) * hits) / line.length);
  };
}

/** Shows the part of a file that is most like a run. Of equal parts, the first at or after `from` is chosen. */
export function describeNearest(lines: readonly string[], run: Run, from: number): string {
  const scores = lines.map(createScorer(run));
  const length = Math.min(run.length, lines.length);
  let best = { start: 0, score: 0 };
  let score = 0;
  for (let last = 0; last < lines.length; last++) {
    const start = last - length + 1;
    score += (scores[last] ?? 0) - (start > 0 ? (scores[start - 1] ?? 0) : 0);
    if (start >= 0 && (score > best.score || (score === best.score && best.start < from))) best = { start, score };
  }
  if (best.score === 0) return lines.length === 0 ? "The file is empty." : "Nothing in the file is like that.";
  const first = Math.max(0, best.start - MARGIN);
  const shown = lines.slice(first, best.start + length + MARGIN);
  const order =
    best.start < from ? ` The search began at line ${from + 1}: chunks go in file order, with no overlap.` : "";
  return `The nearest are lines ${first + 1}-${first + shown.length}.${order}\n${shown.join("\n")}`;
}
