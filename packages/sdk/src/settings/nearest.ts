import { WindlassError } from "@windlass/protocol";

/** Longer text is no misspelling of a key or a value, and comparing it would be slow. */
const MAX_LENGTH = 100;

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, at) => at);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const replaced = (row[j] as number) + (a[i] === b[j] ? 0 : 1);
      next.push(Math.min(replaced, (row[j + 1] as number) + 1, (next[j] as number) + 1));
    }
    row = next;
  }
  return row[b.length] as number;
}

/** The candidate that `given` most likely stands for, or undefined when none is close. */
export function nearest(given: string, candidates: readonly string[]): string | undefined {
  if (given.length > MAX_LENGTH) return undefined;
  const bare = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");
  const wanted = bare(given);
  let best: string | undefined;
  let bestDistance = Number.POSITIVE_INFINITY;
  for (const candidate of candidates) {
    const name = bare(candidate);
    const distance = editDistance(wanted, name);
    const close = distance <= Math.max(2, name.length / 3) || (wanted.length > 3 && name.includes(wanted));
    if (close && distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}

/** A hint for a wrong choice: the nearest valid value, if any is close. */
export function didYouMean(given: unknown, choices: readonly string[]): string | undefined {
  const choice = typeof given === "string" ? nearest(given, choices) : undefined;
  return choice && `Did you mean "${choice}"?`;
}

/** Returns an option's value if it is one of the choices, and throws `invalid_argument` if not. */
export function checkChoice<Choice extends string>(name: string, given: Choice, choices: readonly Choice[]): Choice {
  if (choices.includes(given)) return given;
  throw new WindlassError("invalid_argument", `The option ${name} must be one of ${choices.join(", ")}.`, {
    hint: didYouMean(given, choices),
  });
}
