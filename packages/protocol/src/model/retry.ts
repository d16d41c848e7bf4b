import { WindlassError, withDetails } from "../errors.ts";
import { untilAborted } from "../waiting.ts";

/** How a step is retried. */
export interface RetryOptions {
  /** The one budget of a step, whatever fails. Default: 5. At most 100. */
  readonly maxRetries?: number;
  /** The first wait, which doubles with each retry. Default: 200. After a rate limit it is 15 times as long. */
  readonly retryDelayMs?: number;
}

const MAX_BACKOFF_MS = 30_000;
/** Most rate limits count by the minute. With this factor, the five default waits add up to 75 seconds. */
const RATE_LIMIT_FACTOR = 15;
/** A server that asks for a longer wait is not retried: the caller should know at once. */
const MAX_RETRY_AFTER_MS = 300_000;

/** Checks the options and fills in the defaults. */
export function retryPolicy({ maxRetries = 5, retryDelayMs = 200 }: RetryOptions): Required<RetryOptions> {
  if (!Number.isInteger(maxRetries) || maxRetries < 0 || !(retryDelayMs >= 0)) {
    throw new WindlassError(
      "invalid_config",
      "The number of retries must be a whole number, and neither it nor the delay may be negative.",
    );
  }
  return { maxRetries: Math.min(maxRetries, 100), retryDelayMs };
}

/** The wait before retry number `attempt`, or undefined to give up. */
export function retryDelay(error: WindlassError, attempt: number, policy: Required<RetryOptions>): number | undefined {
  if (!error.retryable || attempt > policy.maxRetries) return undefined;
  const asked = error.details?.retryAfterMs;
  if (asked !== undefined) return asked > MAX_RETRY_AFTER_MS ? undefined : Math.ceil(asked * (1 + Math.random() / 10));
  const first = policy.retryDelayMs * (error.code === "rate_limited" ? RATE_LIMIT_FACTOR : 1);
  return Math.round(Math.min(first * 2 ** (attempt - 1), MAX_BACKOFF_MS) * (0.9 + Math.random() / 5));
}

/** The error that ends a step. It says how many retries were made, so that no caller adds its own. */
export function finalError(error: WindlassError, retries: number): WindlassError {
  return error.retryable ? withDetails(error, { retries }) : error;
}

/** Waits, unless the signal aborts. */
export async function pause(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const elapsed = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  await untilAborted(elapsed, signal).finally(() => clearTimeout(timer));
}
