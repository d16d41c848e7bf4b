import { setMaxListeners } from "node:events";
import { isWindlassError, WindlassError } from "@windlass/protocol";
import { abortError, errorMessage, MAX_TIMER_MS, toWindlassError } from "@windlass/protocol/internal";
import { notice } from "../history/messages.ts";
import type { SessionState } from "../session/session-state.ts";
import type { Turn, TurnResult } from "../session/types.ts";
import { takeSteering } from "./input.ts";
import { TurnScope } from "./turn-scope.ts";

const INTERRUPTED =
  "<turn_aborted>The previous turn was stopped on purpose. Work that it had started may be half done, so check before you rely on it.</turn_aborted>";

/** What a turn does, and how it is stopped from outside. */
export interface TurnJob<Output> {
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  readonly refusesSteering?: boolean;
  /** `json` is the output before a schema transformed it, since events are plain JSON. */
  work(turn: TurnScope): Promise<{ text: string; output: Output; json?: unknown }>;
  /** Called just before the terminal event, so that its reader can start the next turn. */
  onEnd(): void;
}

/** Ends what the turn left running, and gives the diff of what it changed. */
async function windDown(turn: TurnScope, interrupted: boolean): Promise<string | undefined> {
  const { state } = turn;
  await turn.dispatcher?.settle();
  const diffs: string[] = [];
  for (const toolkit of [state.codeMode, ...(state.options.toolkits ?? [])]) {
    try {
      diffs.push((await toolkit?.endTurn?.({ cancelled: interrupted }))?.diff ?? "");
    } catch (error) {
      turn.warn(`Could not clean up after the turn: ${errorMessage(error)}`);
    }
  }
  try {
    if (turn.live.size > 0) {
      await takeSteering(turn);
      if (interrupted) await turn.append([notice(INTERRUPTED)]);
    }
  } catch (error) {
    turn.warn(errorMessage(error));
  }
  return state.secrets.text(diffs.join("")) || undefined;
}

/** Runs a job as a turn: with its signal and time limit, its clean-up, and exactly one terminal event. */
export function startTurn<Output>(state: SessionState, job: TurnJob<Output>): Turn<Output> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const turn = new TurnScope(state, signal);
  if (job.refusesSteering) turn.steering = undefined;
  const stop = (reason: WindlassError): void => {
    turn.events.unthrottle();
    controller.abort(reason);
  };
  const cancel = (cause?: unknown): void =>
    stop(isWindlassError(cause) ? cause : new WindlassError("cancelled", "The turn was cancelled.", { cause }));
  const onAbort = (): void => cancel(job.signal?.reason);
  if (job.signal?.aborted) onAbort();
  else job.signal?.addEventListener("abort", onAbort);
  const timer =
    job.timeoutMs === undefined
      ? undefined
      : setTimeout(
          (ms) => stop(new WindlassError("time_limit", `The turn reached its time limit of ${ms / 1000} s.`)),
          Math.min(job.timeoutMs, MAX_TIMER_MS),
          job.timeoutMs,
        );

  async function run(): Promise<TurnResult<Output>> {
    // Lets the caller attach its reader first.
    await undefined;
    turn.events.push({ type: "turn.started", sessionId: state.id, turnId: state.id, model: turn.model.slug });
    const outcome = await job.work(turn).then(
      (answer) => ({ answer }),
      (error: unknown) => ({ error: signal.aborted ? abortError(signal) : toWindlassError(error) }),
    );
    const interrupted = "error" in outcome && signal.aborted;
    clearTimeout(timer);
    job.signal?.removeEventListener("abort", onAbort);
    cancel();
    const diff = await windDown(turn, interrupted);
    turn.steering = undefined;
    if (diff) turn.events.push({ type: "turn.diff", diff });
    job.onEnd();

    const { usage, steps } = turn;
    if ("error" in outcome) {
      turn.events.end({ type: "turn.failed", error: state.secrets.json(outcome.error.toJSON()), usage });
      throw outcome.error;
    }
    const { text, output, json } = outcome.answer;
    turn.events.end({ type: "turn.completed", text, ...(json !== undefined && { output: json }), usage });
    return { text, output, usage, steps, ...(diff && { diff }) };
  }

  const result = run();
  const settled = result.then(
    () => undefined,
    () => undefined,
  );
  const cancelAndWait = (): Promise<void> => {
    cancel();
    return settled;
  };
  return Object.assign(result, {
    steer(text: string): boolean {
      if (signal.aborted || !turn.steering || text.trim() === "") return false;
      turn.steering.push(text);
      return true;
    },
    cancel: cancelAndWait,
    [Symbol.asyncIterator]: () => turn.events.reader(cancelAndWait),
  });
}
