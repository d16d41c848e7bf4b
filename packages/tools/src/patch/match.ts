/** Some consecutive lines to look for. */
export type Run = readonly string[];

/** Gives the line at which a run starts, at or after `from`, or -1. `atEnd` pins it to the end of the file. */
export type FindRun = (run: Run, from: number, atEnd?: boolean) => number;

/** The form in which lines are compared in the most tolerant pass. */
export function looseForm(line: string): string {
  if (!/[\u00a0-\u3000]/.test(line)) return line.trim();
  return line
    .trim()
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace(/[\u2018-\u201b]/g, "'")
    .replace(/[\u201c-\u201f]/g, '"')
    .replace(/[\u00a0\u2002-\u200a\u202f\u205f\u3000]/g, " ");
}

type Form = (line: string) => string;

const PASSES: readonly Form[] = [(line) => line, (line) => line.trimEnd(), (line) => line.trim(), looseForm];
const BASE = 0x01000193;
/** Keeps hashes small enough to be unboxed keys of a Map. */
const HASH_BITS = 0x3fffffff;

function extend(hash: number, id: number): number {
  return (Math.imul(hash, BASE) + id) | 0;
}

function firstAtLeast(sorted: readonly number[], value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? value) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * One pass. A search that fails must not scan the rest of the file, or each chunk would cost as much as the file. So
 * lines become numbers, and one rolling-hash sweep for each length of run lists the places of all runs of that length.
 * `applyPatch` of the diff package cannot do this job: it needs line numbers, and knows neither anchors nor passes.
 */
function createPass(lines: readonly string[], runs: readonly Run[], form: Form): FindRun {
  const ids = new Map<string, number>();
  const idsOf = (run: Run): number[] => run.map((line) => ids.get(form(line)) ?? 0);
  for (const line of runs.flat().map(form)) if (!ids.has(line)) ids.set(line, ids.size + 1);

  const file = idsOf(lines);
  const present = new Set(file);
  const prefix = new Int32Array(file.length + 1);
  for (let at = 0; at < file.length; at++) prefix[at + 1] = extend(prefix[at] ?? 0, file[at] ?? 0);
  const hashOf = (run: readonly number[]): number => run.reduce(extend, 0) & HASH_BITS;
  const sweeps = new Map<number, Map<number, number[]>>();

  function sweep(length: number): Map<number, number[]> {
    const places = new Map<number, number[]>();
    for (const run of runs) if (run.length === length) places.set(hashOf(idsOf(run)), []);
    let shift = 1;
    for (let count = 0; count < length; count++) shift = Math.imul(shift, BASE);
    for (let at = 0; at + length <= file.length; at++) {
      if (file[at] === 0) continue;
      places.get(((prefix[at + length] ?? 0) - Math.imul(prefix[at] ?? 0, shift)) & HASH_BITS)?.push(at);
    }
    sweeps.set(length, places);
    return places;
  }

  return (run, from, atEnd) => {
    const wanted = idsOf(run);
    const matches = (start: number): boolean => wanted.every((id, offset) => file[start + offset] === id);
    const nearest = atEnd ? file.length - run.length : from;
    if (nearest >= from && matches(nearest)) return nearest;
    if (atEnd || !wanted.every((id) => present.has(id))) return -1;
    const places = (sweeps.get(run.length) ?? sweep(run.length)).get(hashOf(wanted)) ?? [];
    for (let index = firstAtLeast(places, from); index < places.length; index++) {
      const start = places[index] ?? 0;
      if (matches(start)) return start;
    }
    return -1;
  };
}

/** Makes a search for any of `runs` in a file's lines. The first hit of the strictest pass wins. */
export function createMatcher(lines: readonly string[], runs: readonly Run[]): FindRun {
  const passes: FindRun[] = [];
  return (run, from, atEnd) => {
    for (const [index, form] of PASSES.entries()) {
      passes[index] ??= createPass(lines, runs, form);
      const start = passes[index](run, from, atEnd);
      if (start !== -1) return start;
    }
    return -1;
  };
}
