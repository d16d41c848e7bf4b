import { isObject } from "../json.ts";

/** Hides known secret values in text. */
export interface SecretMask {
  text(text: string): string;
  /** Masks every string in plain JSON. What holds no secret is returned as it is. */
  json<T>(value: T): T;
  /** For text that arrives in pieces: holds back only an ending that could be the start of a secret. */
  stream(): { push(piece: string): string; end(): string };
}

/** What stands in for a secret. */
export const MASKED = "[secret]";

/** Shorter values are placeholders such as `ollama` or `not-needed`, and masking them would garble ordinary text. */
const MIN_SECRET_LENGTH = 12;

/**
 * Makes a mask. A function is asked on each use, for values that rotate; it returns the same array until they do.
 * `onMasked` is called whenever a secret has been replaced.
 */
export function createSecretMask(
  source: readonly string[] | (() => readonly string[]),
  onMasked?: () => void,
): SecretMask {
  let given: readonly string[] | undefined;
  let secrets: string[] = [];

  function current(): readonly string[] {
    const values = typeof source === "function" ? source() : source;
    if (values !== given) {
      const long = values.map((value) => value.trim()).filter((value) => value.length >= MIN_SECRET_LENGTH);
      // A secret with quotes or line ends is spelt differently once a tool has put it into JSON.
      const spellings = long.flatMap((value) => [value, JSON.stringify(value).slice(1, -1)]);
      secrets = [...new Set(spellings)].sort((a, b) => b.length - a.length);
      given = values;
    }
    return secrets;
  }

  function text(input: string): string {
    const output = current().reduce((masked, secret) => masked.replaceAll(secret, MASKED), input);
    if (output !== input) onMasked?.();
    return output;
  }

  function holdsSecret(value: unknown): boolean {
    if (typeof value === "string") {
      if (value.length < MIN_SECRET_LENGTH) return false;
      for (const secret of secrets) if (value.includes(secret)) return true;
      return false;
    }
    if (Array.isArray(value)) return value.some(holdsSecret);
    if (!isObject(value)) return false;
    for (const key of Object.keys(value)) if (holdsSecret(value[key]) || holdsSecret(key)) return true;
    return false;
  }

  function walk(value: unknown): unknown {
    if (typeof value === "string") return text(value);
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(walk);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [text(key), walk(item)]));
  }

  /** The last point before which no secret is unfinished. */
  function safeEnd(input: string): number {
    let end = input.length;
    for (const secret of current()) {
      const first = secret.charAt(0);
      let at = input.indexOf(first, Math.max(0, input.length - secret.length + 1));
      while (at !== -1 && !secret.startsWith(input.slice(at))) at = input.indexOf(first, at + 1);
      if (at !== -1) end = Math.min(end, at);
    }
    // A whole secret can end with what looks like the start of another, and must not be cut there.
    for (let previous = input.length; end < previous; ) {
      previous = end;
      for (const secret of secrets) {
        const at = input.indexOf(secret, Math.max(0, end - secret.length + 1));
        if (at !== -1 && at < end) end = at;
      }
    }
    return end;
  }

  return {
    text,
    json: <T>(value: T): T => (current().length > 0 && holdsSecret(value) ? (walk(value) as T) : value),
    stream() {
      let held = "";
      return {
        push(piece) {
          const input = held + piece;
          const end = safeEnd(input);
          held = input.slice(end);
          return text(input.slice(0, end));
        },
        end() {
          const rest = text(held);
          held = "";
          return rest;
        },
      };
    },
  };
}
