import type { RateLimit } from "@windlass/protocol";
import { asCount, defined } from "@windlass/protocol/internal";

type Headers = Readonly<Record<string, unknown>>;

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

function numberIn(value: unknown): number | undefined {
  return asCount(typeof value === "string" && value.trim() !== "" ? Number(value) : value);
}

/** Reads `20ms`, `1.5s`, `6m0s` or `3 seconds` at the start of a text. */
function durationMs(text: string): number | undefined {
  const parts = [...text.matchAll(/(\d+(?:\.\d+)?) ?(ms|milliseconds?|s|m|h)/gy)];
  if (parts.length === 0) return undefined;
  const ms = parts.map(([, count, unit = ""]) => Number(count) * (UNIT_MS[unit] ?? 1));
  return Math.ceil(ms.reduce((sum, part) => sum + part));
}

/** Servers give a reset as a duration, as seconds from now, or as seconds or milliseconds since the epoch. */
function resetTime(value: unknown, now: number): number | undefined {
  const count = numberIn(value);
  if (count !== undefined) return count > 1e12 ? count : count * 1000 + (count > 1e9 ? 0 : now);
  const wait = durationMs(String(value));
  return wait === undefined ? undefined : now + wait;
}

/** How long the server asks us to wait, in its headers or else in its message. */
export function retryAfterMs(headers: Headers, words: string, now = 0): number | undefined {
  const seconds = numberIn(headers["retry-after"]);
  const date = Date.parse(String(headers["retry-after"]));
  return (
    numberIn(headers["retry-after-ms"]) ??
    (seconds === undefined ? undefined : seconds * 1000) ??
    (now && date > 0 ? Math.max(0, date - now) : undefined) ??
    durationMs(/(?:try again|retry) (?:in|after) (.*)/i.exec(words)?.[1] ?? "")
  );
}

/** The wait until the limit that refused a request is reset, for a server that names no wait of its own. */
export function untilReset(headers: Headers, now = 0): number | undefined {
  const waits = new Map<string, number>();
  for (const header in headers) {
    const suffix = /^x-ratelimit-reset(.*)$/.exec(header)?.[1];
    const wait = (resetTime(headers[header], now) ?? now) - now;
    if (suffix !== undefined && wait > 0) waits.set(suffix, wait);
  }
  const spent = [...waits].filter(([suffix]) => numberIn(headers[`x-ratelimit-remaining${suffix}`]) === 0);
  if (spent.length > 0) return Math.max(...spent.map(([, wait]) => wait));
  // A limit on tokens refuses a large request before it reaches zero, so it is the likeliest cause.
  return waits.get("-tokens") ?? (waits.size > 0 ? Math.min(...waits.values()) : undefined);
}

/** The limits that a response's headers state. */
export function readRateLimits(headers: Headers, now = 0): RateLimit[] {
  const limits: RateLimit[] = [];
  for (const header in headers) {
    if (!header.startsWith("x-")) continue;
    const counted = /^x-ratelimit-remaining(-.+)?$/.exec(header);
    const window = /^(x-codex-(.+))-used-percent$/.exec(header);
    const value = counted || window ? numberIn(headers[header]) : undefined;
    if (value === undefined) continue;
    if (window) {
      const windowMinutes = numberIn(headers[`${window[1]}-window-minutes`]) || undefined;
      const resetsAt = resetTime(numberIn(headers[`${window[1]}-reset-at`]) || undefined, now);
      const limit = defined({ name: window[2] ?? "", usedPercent: value, windowMinutes, resetsAt });
      if (value || windowMinutes || resetsAt) limits.push(limit);
    } else {
      const suffix = counted?.[1] ?? "";
      const limit = numberIn(headers[`x-ratelimit-limit${suffix}`]);
      const resetsAt = resetTime(headers[`x-ratelimit-reset${suffix}`], now);
      limits.push(defined({ name: suffix.slice(1) || "requests", limit, remaining: value, resetsAt }));
    }
  }
  return limits;
}
