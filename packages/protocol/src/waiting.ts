import { abortError } from "./errors.ts";

/** The longest delay that a timer can count. A longer one would fire at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

/** Waits for work that may ignore the signal, but no longer than until it aborts. The work itself goes on. */
export function untilAborted<T>(work: T | PromiseLike<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return Promise.resolve(work);
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(abortError(signal));
    if (signal.aborted) abort();
    else signal.addEventListener("abort", abort);
    const detach = (): void => signal.removeEventListener("abort", abort);
    const outcome = Promise.resolve(work);
    outcome.then(detach, detach);
    outcome.then(resolve, reject);
  });
}

/** Runs a piece of work once all earlier pieces have settled. A failure reaches only its own caller. */
export type Queue = <T>(work: () => T | PromiseLike<T>) => Promise<T>;

/** Makes an empty queue. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve();
  return (work) => {
    const outcome = last.then(work);
    last = Promise.allSettled([outcome]);
    return outcome;
  };
}

/** Milliseconds on a clock that never goes back. `performance.now()` would load nine of Node's modules for that. */
export function now(): number {
  return process.uptime() * 1000;
}
