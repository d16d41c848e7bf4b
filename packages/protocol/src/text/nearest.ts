import { WindlassError } from "../errors.ts";
import { editDistance } from "./edit-distance.ts";

/** Longer text is no misspelling of a key or a value, and comparing it would be slow. */
const MAX_LENGTH = 100;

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
    const close = distance <= Math.max(1, name.length / 3) || (wanted.length > 3 && name.includes(wanted));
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
