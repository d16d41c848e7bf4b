import { WindlassError } from "@windlass/protocol";
import type { ModelCall } from "./read-call.ts";

const MAX_FAILURES = 8;

/** Ends a turn in which the model keeps making one failing call. */
export class RepeatGuard {
  /** Failures of calls that ran, since the model last did something new that worked. */
  readonly #failures = new Map<string, number>();
  readonly #succeeded = new Set<string>();
  /** Calls that could not even run, by tool. Nothing that happens in between can mend those. */
  readonly #malformed = new Map<string, number>();
  /** What first failed in this step, so that the model has not been told yet. */
  readonly #untold = new Set<string>();
  #stuckOn: string | undefined;

  record({ name, item, problem }: ModelCall, failed: boolean): void {
    const key = problem ? name : `${name} ${item.input}`;
    if (!problem) this.#malformed.delete(name);
    if (failed) {
      const counts = problem ? this.#malformed : this.#failures;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      if (count === 1) this.#untold.add(key);
      if (count >= MAX_FAILURES && !this.#untold.has(key)) this.#stuckOn = name;
    } else if (this.#failures.size > 0 && !this.#succeeded.has(key)) {
      this.#succeeded.add(key);
      this.#failures.clear();
    }
  }

  /** Ends a step. */
  check(): void {
    if (this.#untold.size > 0) this.#untold.clear();
    if (this.#stuckOn === undefined) return;
    throw new WindlassError(
      "tool_loop",
      `The model made the same failing call to ${this.#stuckOn.slice(0, 200)} ${MAX_FAILURES} times.`,
      {
        hint: "Reword the request, or try a model that is better at using tools.",
      },
    );
  }
}
