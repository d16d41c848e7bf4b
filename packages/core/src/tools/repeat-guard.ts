import { type ToolResult, WindlassError } from "@windlass/protocol";
import type { ModelCall } from "./read-call.ts";
import { withoutVolatile } from "./volatile.ts";

const MAX_FAILURES = 8;
/** The model gets a reminder each time that this many steps in a row have only repeated earlier calls and results. */
const TELL_EVERY = 2;
const MAX_STALE_STEPS = 24;
/** Test runners print how long they took, which says nothing new. */
const DURATION = /\b\d{1,9}(\.\d+)? ?m?s\b|duration_ms.*/g;

function gist({ content }: ToolResult): string {
  return content
    .map((part) => (part.type === "text" ? withoutVolatile(part.text).replace(DURATION, "") : part.url))
    .join();
}

/**
 * Polling a running command, script or agent repeats the same result until that ends, so it does not count as a loop.
 */
function isPoll(name: string, input: string): boolean {
  return (
    name === "write_stdin" ||
    name === "wait" ||
    name.endsWith("wait_agent") ||
    (name === "exec" && /write_stdin|wait_agent/.test(input))
  );
}

function loopError(message: string): WindlassError {
  return new WindlassError("tool_loop", message, {
    hint: "Reword the request, or try a model that is better at using tools.",
  });
}

/** Notices a model that goes round in circles. It depends only on the calls and results that it is given. */
export class RepeatGuard {
  /** Failures of calls that ran, since the model last did something new that worked. */
  readonly #failures = new Map<string, number>();
  readonly #succeeded = new Set<string>();
  /** Calls that could not even run, by tool. Nothing that happens in between can mend those. */
  readonly #malformed = new Map<string, number>();
  /** What first failed in this step, so that the model has not been told yet. */
  readonly #untold = new Set<string>();
  /** Each call's results. Most calls are made once, so the first result is read only when there is a second. */
  readonly #results = new Map<string, ToolResult | Set<string>>();
  #stuckOn: string | undefined;
  #lastName = "";
  #progressed = false;
  #staleSteps = 0;

  record({ name, item, problem }: Pick<ModelCall, "name" | "item" | "problem">, result: ToolResult): void {
    const call = `${name} ${item.input}`;
    this.#lastName = name.slice(0, 200);
    if ((!result.isError && isPoll(name, item.input)) || this.#isNew(call, result)) this.#progressed = true;

    const key = problem ? name : call;
    if (!problem) this.#malformed.delete(name);
    if (result.isError) {
      const counts = problem ? this.#malformed : this.#failures;
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      if (count === 1) this.#untold.add(key);
      if (count >= MAX_FAILURES && !this.#untold.has(key)) this.#stuckOn = this.#lastName;
    } else if (this.#failures.size > 0 && !this.#succeeded.has(key)) {
      this.#succeeded.add(key);
      this.#failures.clear();
    }
  }

  /** Ends a step. It returns what the model should be told, if anything, and throws when the turn has to end. */
  check(): string | undefined {
    if (this.#untold.size > 0) this.#untold.clear();
    if (this.#stuckOn !== undefined) {
      throw loopError(`The model made the same failing call to ${this.#stuckOn} ${MAX_FAILURES} times.`);
    }
    this.#staleSteps = this.#progressed ? 0 : this.#staleSteps + 1;
    this.#progressed = false;
    if (this.#staleSteps >= MAX_STALE_STEPS) {
      throw loopError(
        `For ${MAX_STALE_STEPS} steps, the model only repeated calls and got the same results. The last was to ${this.#lastName}.`,
      );
    }
    if (this.#staleSteps === 0 || this.#staleSteps % TELL_EVERY !== 0) return undefined;
    return `You have already made this call to ${this.#lastName}, and it gave the same result. Do something different, or give your answer.`;
  }

  #isNew(call: string, result: ToolResult): boolean {
    const earlier = this.#results.get(call);
    if (!earlier) {
      this.#results.set(call, result);
      return true;
    }
    const seen = earlier instanceof Set ? earlier : new Set([gist(earlier)]);
    this.#results.set(call, seen);
    return seen.size < seen.add(gist(result)).size;
  }
}
