import {
  type ModelClient,
  type ModelEvent,
  type ModelRequest,
  NO_USAGE,
  type Usage,
  WindlassError,
} from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";

/** A call that a scripted model makes. A string `input` is a freeform call; anything else becomes JSON arguments. */
export interface ScriptedCall {
  readonly name: string;
  readonly input?: unknown;
  readonly namespace?: string;
  readonly callId?: string;
}

/** One response: text, its parts, the exact events to stream, or the error to fail with. */
export type ScriptedResponse =
  | string
  | {
      readonly reasoning?: string;
      readonly text?: string;
      readonly calls?: readonly ScriptedCall[];
      readonly usage?: Partial<Usage>;
    }
  | readonly ModelEvent[]
  | Error;

/** A response, or a function that makes one from the request. */
export type ScriptedStep =
  ScriptedResponse | ((request: ModelRequest, signal: AbortSignal) => ScriptedResponse | Promise<ScriptedResponse>);

/** A {@link ModelClient} that plays a script. It gets requests as the session makes them, and is never retried. */
export interface ScriptedClient extends ModelClient {
  /** Every request so far. */
  readonly requests: readonly ModelRequest[];
  /** Throws if a step of the script has not been played. */
  assertDone(): void;
}

function eventsOf(response: Exclude<ScriptedResponse, Error>, step: number): readonly ModelEvent[] {
  if (typeof response === "string") return eventsOf({ text: response }, step);
  if (Symbol.iterator in response) return response;
  const { reasoning, text, calls = [], usage } = response;
  const events: ModelEvent[] = [];
  if (reasoning !== undefined) {
    events.push({ type: "reasoning.delta", text: reasoning, index: 0, kind: "summary" });
    events.push({ type: "item", item: { type: "reasoning", summary: [reasoning], raw: [] } });
  }
  if (text !== undefined) {
    for (const word of text.match(/\s*\S+|\s+/g) ?? []) events.push({ type: "text.delta", text: word, index: 0 });
    events.push({ type: "item", item: { type: "assistant_message", content: [{ type: "text", text }] } });
  }
  for (const [at, { input = {}, callId = `call_${step}_${at + 1}`, ...tool }] of calls.entries()) {
    const form =
      typeof input === "string"
        ? ({ kind: "freeform", input } as const)
        : ({ kind: tool.name === "tool_search" ? "tool_search" : "function", input: JSON.stringify(input) } as const);
    events.push({ type: "item", item: { type: "tool_call", callId, ...tool, ...form } });
  }
  const totalTokens = (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0);
  events.push({ type: "completed", ...(usage && { usage: { ...NO_USAGE, totalTokens, ...usage } }) });
  return events;
}

/** Makes a model that gives these responses in order, or that answers every request with one function. */
export function createScriptedClient(
  script: readonly ScriptedStep[] | Extract<ScriptedStep, CallableFunction>,
): ScriptedClient {
  const requests: ModelRequest[] = [];
  return {
    requests,
    adapted: true,
    async *stream(request, signal) {
      const count = requests.push(request);
      const step = typeof script === "function" ? script : script[count - 1];
      if (step === undefined) {
        throw new WindlassError(
          "replay_mismatch",
          `The script has ${script.length} steps, but request ${count} was made.`,
        );
      }
      const response = typeof step === "function" ? await step(request, signal) : step;
      if (response instanceof Error) throw response;
      for (const event of eventsOf(response, count)) {
        if (signal.aborted) throw abortError(signal);
        yield event;
      }
    },
    assertDone() {
      if (typeof script === "function" || requests.length >= script.length) return;
      throw new WindlassError(
        "replay_mismatch",
        `Only ${requests.length} of the script's ${script.length} steps were played.`,
      );
    },
  };
}
