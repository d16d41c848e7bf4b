import { WindlassError } from "@windlass/protocol";
import { didYouMean } from "@windlass/protocol/internal";

/** The longest delay that a Node timer holds, rounded down to whole days. */
const MAX_DURATION_MS = 24 * 86_400_000;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The error for a command line that cannot be understood. */
export function usageError(message: string, hint?: string): WindlassError {
  return new WindlassError("invalid_argument", message, { hint });
}

/** Reads one of a few words. */
export function oneOf<const Word extends string>(words: readonly Word[]): (text: string, flag: string) => Word {
  return (text, flag) => {
    const word = words.find((candidate) => candidate === text);
    if (word) return word;
    throw usageError(`${flag} takes one of ${words.join(", ")}, not "${text}".`, didYouMean(text, words));
  };
}

/** Reads a whole number above zero. */
export function count(text: string, flag: string): number {
  const value = /^\d+([_,]\d{3})*$/.test(text) ? Number(text.replace(/[_,]/g, "")) : 0;
  if (value > 0 && Number.isSafeInteger(value)) return value;
  throw usageError(`${flag} takes a whole number above zero, not "${text}".`);
}

/** Reads a length of time as milliseconds. A bare number is seconds. */
export function duration(text: string, flag: string): number {
  const [, amount, unit = "s"] = /^(\d+(?:\.\d+)?)(ms|s|m|h)?$/.exec(text) ?? [];
  const ms = Math.ceil(Number(amount) * (UNIT_MS[unit] ?? 0));
  if (ms > 0 && ms <= MAX_DURATION_MS) return ms;
  throw usageError(`${flag} takes a time above zero and up to 24 days, such as 90s, 10m or 2h, not "${text}".`);
}

/** Reads an amount of US dollars above zero. */
export function dollars(text: string, flag: string): number {
  const value = /^\$?\d*\.?\d+$/.test(text) ? Number(text.replace("$", "")) : 0;
  if (value > 0) return value;
  throw usageError(`${flag} takes an amount of US dollars above zero, such as 0.50, not "${text}".`);
}
