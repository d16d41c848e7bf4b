import { setMaxListeners } from "node:events";
import { type ErrorCode, isWindlassError, type TerminalEvent, WindlassError } from "@windlass/protocol";
import { abortError, errorMessage, MAX_TIMER_MS, toWindlassError } from "@windlass/protocol/internal";
import { notice } from "../history/messages.ts";
import { pendingOf } from "../history/next-action.ts";
import { newId } from "../session/new-id.ts";
import type { SessionState } from "../session/session-state.ts";
import type { Turn, TurnResult } from "../session/types.ts";
import { reportSteering } from "./input.ts";
import { steer } from "./steer.ts";
import { TurnScope } from "./turn-scope.ts";

const INTERRUPTED =
  "<turn_aborted>The previous turn was stopped on purpose. Work that it had started may be half done, so check before you rely on it.</turn_aborted>";

/** After these, the stored turn stays open, and `continue` goes on from exactly where it stopped. */
const RESUMABLE: readonly ErrorCode[] = ["suspended", "storage", "rollout_locked"];

/** A turn's answer. `json` is the output before a schema transformed it, since events are plain JSON. */
export interface Answer {
  readonly text: string;
  readonly output: unknown;
  readonly json?: unknown;
}

/** What a turn does, and how it is stopped from outside. */
export interface TurnJob {
  readonly turnId?: string;
  /** Without a `turnId`, it is the conversation's latest turn that goes on. */
  readonly continues?: boolean;
  readonly signal?: AbortSignal;
  readonly timeoutMs?: number;
  readonly refusesMessages?: boolean;
  work(turn: TurnScope): Promise<Answer>;
  /** Called just before the terminal event, so that its reader can start the next turn. */
  onEnd(): void;
}

async function work(turn: TurnScope, job: TurnJob): Promise<Answer> {
  const { state } = turn;
  try {
    // This also lets the caller attach its reader first.
    await state.reopen();
    if (job.continues) turn.id = job.turnId ?? state.conversation.latestTurn?.id ?? turn.id;
  } finally {
    turn.events.push({ type: "turn.started", sessionId: state.id, turnId: turn.id, model: turn.model.slug });
  }
  return job.work(turn);
}

/** Ends what the turn left running, and gives the diff of what it changed. */
async function endToolkits(turn: TurnScope, cancelled: boolean, suspended: boolean): Promise<string | undefined> {
  const { state } = turn;
  for (const cleanUp of turn.cleanUps) await cleanUp();
  const diffs: string[] = [];
  for (const toolkit of [state.codeMode, ...(state.options.toolkits ?? [])]) {
    try {
      diffs.push((await toolkit?.endTurn?.({ cancelled, ...(suspended && { suspended }) }))?.diff ?? "");
    } catch (error) {
      turn.warn(`Could not clean up after the turn: ${errorMessage(error)}`);
    }
  }
  return state.secrets.text(diffs.join("")) || undefined;
}

/** Stores how the turn stopped. Gives the turn's error, which a suspension that could not be stored changes. */
async function storeEnd(
  turn: TurnScope,
  cancelled: boolean,
  error?: WindlassError,
): Promise<WindlassError | undefined> {
  const { state } = turn;
  const ends =
    turn.stored?.status === "open" && (cancelled || (turn.entered && !RESUMABLE.some((code) => code === error?.code)));
  try {
    if (ends) {
      reportSteering(turn);
      const info = error && { error: state.secrets.json(error.toJSON()) };
      await state.commit({ type: "end", ...info, ...(cancelled && { notice: notice(INTERRUPTED) }) });
    } else await state.commit();
    // The answer may be brought by another session, while this one is still open.
    if (error?.code === "suspended" && state.conversation.pending.length > 0) await state.journal?.release();
  } catch (failure) {
    if (error?.code === "suspended") return toWindlassError(failure);
    if (errorMessage(failure) !== error?.message) turn.warn(errorMessage(failure));
  }
  return error;
}

function failureEvent(turn: TurnScope, error: WindlassError): TerminalEvent {
  const { state, usage } = turn;
  if (error.code === "suspended") return { type: "turn.suspended", pending: pendingOf(state.conversation), usage };
  return { type: "turn.failed", error: state.secrets.json(error.toJSON()), usage };
}

/** Runs a job as a turn: with its signal and time limit, its clean-up, and exactly one terminal event. */
export function startTurn(state: SessionState, job: TurnJob): Turn<unknown> {
  const controller = new AbortController();
  const { signal } = controller;
  setMaxListeners(0, signal);
  const turn = new TurnScope(state, job.turnId ?? newId(), signal);
  turn.takesMessages = !job.refusesMessages;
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

  async function run(): Promise<TurnResult<unknown>> {
    let answer: Answer | undefined;
    let error: WindlassError | undefined;
    try {
      answer = await work(turn, job);
    } catch (thrown) {
      error = signal.aborted ? abortError(signal) : toWindlassError(thrown);
    }
    const cancelled = error !== undefined && signal.aborted;
    clearTimeout(timer);
    job.signal?.removeEventListener("abort", onAbort);
    cancel();
    const diff = await endToolkits(turn, cancelled, !cancelled && error?.code === "suspended");
    error = await storeEnd(turn, cancelled, error);
    if (diff) turn.events.push({ type: "turn.diff", diff });
    job.onEnd();

    if (error) {
      turn.events.end(failureEvent(turn, error));
      throw error;
    }
    const { usage, warnings } = turn;
    const { text, output, json } = answer as Answer;
    turn.events.end({ type: "turn.completed", text, ...(json !== undefined && { output: json }), usage });
    return { text, output, usage, steps: turn.stored?.steps ?? 0, warnings, ...(diff && { diff }) };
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
    steer: (text: string, options?: { readonly id?: string }): boolean => steer(turn, text, options?.id),
    cancel: cancelAndWait,
    suspend(): Promise<void> {
      turn.events.unthrottle();
      turn.suspend();
      return settled;
    },
    [Symbol.asyncIterator]: () => turn.events.reader(cancelAndWait),
  });
}
