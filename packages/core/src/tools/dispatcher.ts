import { setMaxListeners } from "node:events";
import {
  type CallableToolSpec,
  type RolloutRecord,
  type Tool,
  type ToolContext,
  type ToolOutput,
  type TruncationPolicy,
  type TurnContext,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage, MASKED, now } from "@windlass/protocol/internal";
import { UNKNOWN_OUTCOME } from "../history/messages.ts";
import type { CallState } from "../history/open-step.ts";
import type { Prompt } from "../session/prompt.ts";
import type { TurnScope } from "../turn/turn-scope.ts";
import { requestApproval } from "./approvals.ts";
import { CallLock } from "./call-lock.ts";
import { CallReport } from "./call-report.ts";
import { type Invocation, type ModelCall, readNestedCall } from "./read-call.ts";
import { failure, runTool, type ToolRun } from "./run-tool.ts";

/** How long a cancelled call may take to settle before the turn goes on without it. */
const GRACE_MS = 2000;
const MAX_DEPTH = 8;
/** What a nested call is told of its budget. Its caller is a program, which needs the whole output. */
const NESTED_BUDGET: TruncationPolicy = { mode: "bytes", limit: 16 * 1024 * 1024 };
const HOLDS_MASK = `The call did not run, because it holds ${MASKED}. That text stands for a value that is hidden from you, and must not be written in its place. Leave such lines as they are, or have a command copy the value. If you mean the literal text, build it from two parts in a command or script.`;

/** A call of the model's, with all that is nested in it. */
interface Root {
  readonly callId: string;
  readonly budget: TruncationPolicy;
  /**
   * How many nested calls and requests for approval it has made. After any, starting again would repeat their effects.
   */
  actions: number;
  /** It waits for an approval and will start again, so what it returns now is not its result. */
  paused: boolean;
}

/** One call, and its place among the others. */
interface Frame {
  readonly root: Root;
  readonly parent?: Frame;
  readonly callId: string;
  readonly depth: number;
  readonly signal: AbortSignal;
  report?: CallReport;
  /** Lets an exclusive call start, although this one has not ended. */
  stepAside?: () => void;
}

function refused<Call extends Invocation>(call: Call, problem: string): Call {
  return { ...call, tool: undefined, problem };
}

/** Runs one turn's calls, direct and nested alike, and stores when each of the model's starts and ends. */
export class Dispatcher {
  readonly #turn: TurnScope;
  readonly #prompt: () => Prompt;
  /** These keep calls in order. There is one for each depth, so that a nested call never waits on its parent. */
  readonly #order: (CallLock | undefined)[] = [];
  /** Keeps an exclusive call apart from calls at every depth, except those that only wait for nested calls. */
  readonly #work = new CallLock();
  /** For each running call, the function that stops waiting for it. */
  readonly #running = new Set<(run: ToolRun) => void>();
  #grace: NodeJS.Timeout | undefined;
  #nestedCalls = 0;
  #storeFailure: unknown;

  constructor(turn: TurnScope, prompt: () => Prompt) {
    this.#turn = turn;
    this.#prompt = prompt;
    turn.signal.addEventListener("abort", () => {
      if (this.#running.size === 0) return;
      this.#grace = setTimeout(() => {
        for (const abandon of this.#running) abandon({ output: failure(UNKNOWN_OUTCOME) });
      }, GRACE_MS);
    });
    turn.cleanUps.push(async () => {
      for (const lock of this.#order) await lock?.idle();
      clearTimeout(this.#grace);
    });
  }

  /** Runs a call from the model and stores its result. With `alone`, it runs as if exclusive. It never rejects. */
  dispatch(call: ModelCall, state: CallState, budget: TruncationPolicy, alone: boolean): Promise<void> {
    const { callId } = call;
    const frame = { root: { callId, budget, actions: 0, paused: false }, callId, depth: 0, signal: this.#turn.signal };
    return this.#schedule(call, frame, alone, () => this.#runRoot(call, state, frame));
  }

  /** Throws if the start or the result of a call could not be stored. */
  assertStored(): void {
    if (this.#storeFailure) throw this.#storeFailure;
  }

  /** A context for work that a call has left running. */
  contextFor(callId: string): ToolContext {
    const { model, signal } = this.#turn;
    const report = new CallReport(this.#turn, { callId, name: "", input: undefined });
    report.start(true);
    const root = { callId, budget: model.truncation_policy, actions: 1, paused: false };
    return this.#context({ root, callId, depth: 0, signal }, report);
  }

  #schedule<T>(call: Invocation, frame: Frame, alone: boolean, work: () => Promise<T>): Promise<T> {
    const exclusive = call.tool?.exclusive === true;
    const order = this.#order[frame.depth] ?? new CallLock();
    this.#order[frame.depth] = order;
    // The tools that run scripts are not among the prompt's own. They do nothing but wait for nested calls.
    if (!this.#prompt().tools.includes(call.tool as Tool)) return order.run(alone || exclusive, work);
    return order.run(alone || exclusive, () =>
      this.#work.run(exclusive, (release) => {
        frame.stepAside = release;
        return work();
      }),
    );
  }

  /** Whether a call has to be left for later, because the turn is about to be suspended. */
  #mustWait({ status }: CallState): boolean {
    const { suspending, deferred, signal, state } = this.#turn;
    if (signal.aborted) return false;
    if (suspending || this.#storeFailure) return true;
    return status === "new" && deferred.size > 0 && state.conversation.pending.some(({ id }) => deferred.has(id));
  }

  /** Commits a record, and says whether it was stored. */
  #store(record: RolloutRecord): Promise<boolean> | boolean {
    const failed = (error: unknown): boolean => {
      this.#storeFailure ??= error;
      return false;
    };
    return this.#turn.state.commit(record)?.then(() => true, failed) ?? true;
  }

  async #runRoot(given: ModelCall, stored: CallState, frame: Frame): Promise<void> {
    if (this.#mustWait(stored)) return;
    const { state, signal, events } = this.#turn;
    const { kind, callId, input } = given.item;
    let call = given;
    if (stored.status === "running") call = refused(call, UNKNOWN_OUTCOME);
    else if (call.tool && state.conversation.masked && input.includes(MASKED)) call = refused(call, HOLDS_MASK);
    else if (call.tool && !signal.aborted && !(await this.#store({ type: "call", callId }))) {
      call = refused(call, "The call did not run, because it could not be recorded.");
    }
    const outcome = await this.#execute(call, frame);
    if (!outcome) return;
    const { content, isError, tools } = outcome.shown as ToolOutput & { tools?: readonly CallableToolSpec[] };
    const item = {
      type: "tool_result" as const,
      kind,
      callId,
      content,
      ...(isError && { isError }),
      ...(tools && { tools }),
    };
    await this.#store({ type: "result", item });
    const behind = events.room();
    if (behind) await behind;
  }

  /** Gives a call's result whole, and as the model and events get it. A call that is paused has none. */
  async #execute(call: Invocation, frame: Frame): Promise<{ whole: ToolOutput; shown: ToolOutput } | undefined> {
    const report = new CallReport(this.#turn, call, frame.parent?.callId);
    frame.report = report;
    const { output, redacted = false } = await new Promise<ToolRun>((resolve) => {
      this.#running.add(resolve);
      void runTool(call, this.#context(frame, report), report, this.#turn.settings.middleware).then((run) => {
        this.#running.delete(resolve);
        resolve(run);
      });
    });
    if (frame.root.paused) return undefined;
    try {
      return { whole: output, shown: report.complete(output, frame.root.budget, redacted) };
    } catch (error) {
      const whole = failure(`The tool ran, but its result is not plain JSON: ${errorMessage(error)}`);
      return { whole, shown: report.complete(whole, frame.root.budget, redacted) };
    }
  }

  async #callNested(parent: Frame, name: string, input: unknown, own: AbortSignal | undefined): Promise<ToolOutput> {
    const { root, depth } = parent;
    const { state, events } = this.#turn;
    const waiting = failure("The call waits for approval.");
    if (root.paused) return waiting;
    root.actions++;
    parent.stepAside?.();
    const callId = `${parent.callId}.${++this.#nestedCalls}`;
    let call = readNestedCall(callId, name, input, this.#prompt().plan);
    if (depth >= MAX_DEPTH) call = refused(call, `Calls may nest at most ${MAX_DEPTH} deep.`);
    // The top-level call is stored as paused, which would let it start again. Record that it runs before it acts.
    const isStale = state.conversation.step.calls.get(root.callId)?.status === "paused";
    if (isStale && !(await this.#store({ type: "call", callId: root.callId }))) {
      call = refused(call, "The call did not run, because it could not be recorded.");
    }
    const signal = own ? AbortSignal.any([parent.signal, own]) : parent.signal;
    setMaxListeners(0, signal);
    const frame = { root, parent, callId, depth: depth + 1, signal };
    const outcome = await this.#schedule(call, frame, false, () => this.#execute(call, frame));
    await events.room();
    return outcome?.whole ?? waiting;
  }

  #context(frame: Frame, report: CallReport): ToolContext {
    const turn = this.#turn;
    const { root, parent, callId, depth, signal } = frame;
    const reporting =
      <Event>(send: (event: Event) => void) =>
      async (event: Event): Promise<void> => {
        try {
          if (!root.paused) send(event);
        } catch (error) {
          turn.warn(`An event of the call ${callId} is not plain JSON: ${errorMessage(error)}`);
        }
        await turn.events.room();
      };
    return turn.context<Omit<ToolContext, Exclude<keyof TurnContext, "signal">>>({
      callId,
      signal,
      outputBudget: parent ? NESTED_BUDGET : root.budget,
      secrets: turn.state.secrets,
      emit: reporting((event) => report.emit(event)),
      forward: reporting((event) => report.forward(event)),
      callTool: (name, input, options) => this.#callNested(frame, name, input, options?.signal),
      async requestApproval(request, { restart = true, asksAgain, signal: own } = {}) {
        if (root.paused) throw new WindlassError("suspended", "The call waits for approval.");
        report.start();
        root.actions++;
        const asked = now();
        const stored = turn.state.conversation.step.calls.get(root.callId);
        try {
          return await requestApproval(turn, {
            request,
            callId,
            asksAgain,
            signal: own ? AbortSignal.any([signal, own]) : signal,
            // The only actions so far are the nested calls that lead here, and this request.
            restart: () =>
              restart && root.actions === depth + 1 && stored && !stored.result ? root.callId : undefined,
            pause() {
              root.paused = true;
            },
          });
        } finally {
          for (let at: Frame | undefined = frame; at?.report; at = at.parent) at.report.waitedMs += now() - asked;
        }
      },
      ...(parent && { parentCallId: parent.callId }),
    });
  }
}
