import { setMaxListeners } from "node:events";
import {
  type CallableToolSpec,
  isWindlassError,
  type SecretMask,
  type ToolContext,
  type ToolOutput,
  type TruncationPolicy,
  type TurnEvent,
  toolOutput,
} from "@windlass/protocol";
import { describeCall, errorMessage } from "@windlass/protocol/internal";
import { isContent, UNKNOWN_OUTCOME } from "../history/messages.ts";
import type { SessionSettings } from "../session/types.ts";
import type { EventChannel } from "../turn/event-channel.ts";
import type { Approvals } from "./approvals.ts";
import { CallLock } from "./call-lock.ts";
import { fitContent } from "./output-budget.ts";
import type { ToolPlan } from "./plan-tools.ts";
import { type Invocation, readNestedCall } from "./read-call.ts";

/** How long a cancelled call may take to settle before the turn goes on without it. */
const GRACE_MS = 2000;
const MAX_DEPTH = 8;
const UNREADABLE =
  'The tool ran, but the content of its result is not a list of { type: "text", text } and { type: "image", url } parts.';

/** What a dispatcher needs of its turn. */
export interface DispatchScope {
  readonly settings: SessionSettings;
  readonly plan: ToolPlan;
  readonly events: EventChannel;
  readonly approvals: Approvals;
  readonly secrets: SecretMask;
  readonly signal: AbortSignal;
}

/** A masked result. That of a call from the model is also cut to its budget. */
export type CallOutcome = ToolOutput & { readonly tools?: readonly CallableToolSpec[] };

interface Placement {
  readonly budget: TruncationPolicy;
  readonly signal: AbortSignal;
  readonly depth: number;
  readonly parentCallId?: string;
}

function failure(content: string): ToolOutput {
  return toolOutput({ content, isError: true });
}

/** Runs one turn's calls, direct and nested alike, with their events, approvals and masking. It never rejects. */
export class Dispatcher {
  readonly #scope: DispatchScope;
  /** One for each depth, so that a nested call never waits on its parent's lock. */
  readonly #locks: CallLock[] = [];
  /** For each running call, the function that stops waiting for it. */
  readonly #running = new Map<string, (output: ToolOutput) => void>();
  #grace: NodeJS.Timeout | undefined;
  #nestedCalls = 0;

  constructor(scope: DispatchScope) {
    this.#scope = scope;
    scope.signal.addEventListener("abort", () => {
      if (this.#running.size === 0) return;
      this.#grace = setTimeout(() => {
        for (const abandon of this.#running.values()) abandon(failure(UNKNOWN_OUTCOME));
      }, GRACE_MS);
    });
  }

  /** Runs a call from the model. With `alone`, it runs as if its tool were exclusive. */
  dispatch(call: Invocation, budget: TruncationPolicy, alone: boolean): Promise<CallOutcome> {
    return this.#schedule(call, { budget, signal: this.#scope.signal, depth: 0 }, alone);
  }

  /** Waits for the calls that are still running once the signal has aborted. */
  async settle(): Promise<void> {
    for (const lock of this.#locks) await lock.idle();
    clearTimeout(this.#grace);
  }

  #schedule(call: Invocation, place: Placement, alone: boolean): Promise<CallOutcome> {
    const lock = this.#locks[place.depth] ?? new CallLock();
    this.#locks[place.depth] = lock;
    return lock.run(alone || call.tool?.exclusive === true, () => this.#execute(call, place));
  }

  #emit(event: TurnEvent): void {
    this.#scope.events.push(this.#scope.secrets.json(event));
  }

  async #execute(call: Invocation, place: Placement): Promise<CallOutcome> {
    const { callId, name, input, tool } = call;
    const { parentCallId } = place;
    for (const repair of call.repairs ?? []) this.#emit({ type: "repair", callId, ...repair });
    this.#emit({
      type: "tool.started",
      callId,
      name,
      input,
      description: describeCall(name, input, tool?.describe),
      ...(parentCallId && { parentCallId }),
      ...(tool?.mcp && { mcp: tool.mcp }),
    });
    const started = performance.now();
    let output: CallOutcome;
    try {
      output = this.#scope.secrets.json(await this.#invoke(call, place));
      if (!isContent(output?.content)) output = failure(UNREADABLE);
      if (place.depth === 0) output = { ...output, content: fitContent(output.content, place.budget) };
    } catch (error) {
      const hint = isWindlassError(error) && error.hint ? ` ${error.hint}` : "";
      const text = this.#scope.secrets.text(place.signal.aborted ? UNKNOWN_OUTCOME : errorMessage(error) + hint);
      output = { content: fitContent(failure(text).content, place.budget), isError: true };
    }
    this.#running.delete(callId);
    const { content, value, display, isError = false } = output;
    const durationMs = Math.round(performance.now() - started);
    this.#scope.events.push({
      type: "tool.completed",
      callId,
      name,
      content,
      ...(value !== undefined && { value }),
      ...(typeof display === "string" && { display }),
      isError,
      durationMs,
    });
    const behind = this.#scope.events.room();
    if (behind) await behind;
    return output;
  }

  #invoke({ tool, input, problem, callId }: Invocation, place: Placement): ToolOutput | Promise<ToolOutput> {
    if (!tool) return failure(problem ?? "");
    if (place.signal.aborted) return failure("The call was cancelled before it started.");
    return new Promise((resolve, reject) => {
      this.#running.set(callId, resolve);
      Promise.resolve(tool.run(input, this.#context(callId, place))).then(resolve, reject);
    });
  }

  #context(callId: string, { budget, signal, depth }: Placement): ToolContext {
    const { settings, plan, events, approvals, secrets } = this.#scope;
    return {
      callId,
      signal,
      outputBudget: budget,
      secrets,
      emit: async (event) => {
        this.#emit({ ...event, callId });
        await events.room();
      },
      requestApproval: (request) =>
        approvals.request(settings, { request, callId, signal, emit: (event) => this.#emit(event) }),
      callTool: (name, input, options) => {
        const call = readNestedCall(`${callId}.${++this.#nestedCalls}`, name, input, plan);
        const tooDeep = depth >= MAX_DEPTH && { tool: undefined, problem: `Calls may nest at most ${MAX_DEPTH} deep.` };
        const nested = options?.signal ? AbortSignal.any([signal, options.signal]) : signal;
        setMaxListeners(0, nested);
        return this.#schedule(
          { ...call, ...tooDeep },
          { budget, signal: nested, depth: depth + 1, parentCallId: callId },
          false,
        );
      },
    } as ToolContext;
  }
}
