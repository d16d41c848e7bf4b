import {
  type HistoryItem,
  NO_USAGE,
  type OutputItem,
  type ToolResult,
  type TurnEvent,
  textOf,
} from "@windlass/protocol";
import { failedResult } from "../history/messages.ts";
import type { Prompt } from "../session/prepare-prompt.ts";
import { Dispatcher } from "../tools/dispatcher.ts";
import { type ModelCall, readCall } from "../tools/read-call.ts";
import type { RepeatGuard } from "../tools/repeat-guard.ts";
import { callBudget } from "../window/room.ts";
import type { ModelResponse } from "./accumulator.ts";
import type { TurnScope } from "./turn-scope.ts";

function eventFor(item: OutputItem): TurnEvent | undefined {
  switch (item.type) {
    case "assistant_message": {
      const citations = item.content.flatMap((part) => (part.type === "text" && part.citations) || []);
      return {
        type: "message",
        text: textOf(item.content),
        ...(item.phase && { phase: item.phase }),
        ...(item.content.some((part) => part.type === "refusal") && { refusal: true }),
        ...(citations.length > 0 && { citations }),
      };
    }
    case "reasoning":
      return { type: "reasoning", summary: item.summary.join("\n\n"), raw: item.raw.join("\n\n") };
    case "web_search": {
      const { origin: _origin, ...search } = item;
      return search;
    }
    default:
      return undefined;
  }
}

/** Puts a completed response into history and reports it. Its calls are stored by now, and none has run. */
export async function acceptResponse(turn: TurnScope, prompt: Prompt, response: ModelResponse): Promise<ModelCall[]> {
  const calls: ModelCall[] = [];
  const taken = new Set<string>();
  // Servers refuse reasoning that comes back without the item that followed it.
  const kept = response.items.slice(0, response.items.findLastIndex((item) => item.type !== "reasoning") + 1);
  const items = kept.map((item): HistoryItem => {
    if (item.type !== "tool_call") return item;
    const call = readCall(item, prompt.plan, taken);
    calls.push(call);
    return call.item;
  });
  try {
    await turn.append(items, response.usage);
  } catch (error) {
    const results = calls.map(({ item }) =>
      failedResult(item, "The call did not run, because it could not be recorded."),
    );
    await turn.append(results)?.catch(() => undefined);
    throw error;
  }

  for (const item of response.items) {
    const event = eventFor(item);
    if (event) turn.events.push(event);
  }
  const context = turn.tokenStatus();
  if (!response.usage?.totalTokens) turn.spentTokens += context.activeTokens;
  turn.events.push({ type: "step.completed", step: ++turn.steps, usage: response.usage ?? NO_USAGE, context });
  return calls;
}

/** Runs a response's calls, together where that is allowed. Each gets a result, and results enter history in call order. */
export async function runCalls(
  turn: TurnScope,
  prompt: Prompt,
  calls: readonly ModelCall[],
  guard: RepeatGuard,
): Promise<void> {
  const { state, settings, model, events, signal } = turn;
  const { approvals, secrets } = state;
  turn.dispatcher ??= new Dispatcher({ settings, plan: prompt.plan, events, approvals, secrets, signal });
  const { dispatcher } = turn;
  const together =
    settings.parallelToolCalls !== false && model.supports_parallel_tool_calls && !model.use_responses_lite;
  const budget = callBudget(turn, prompt, calls.length);
  const running = calls.map((call) => ({ call, outcome: dispatcher.dispatch(call, budget, !together) }));

  let unstored: unknown;
  for (const { call, outcome } of running) {
    const { content, isError, tools } = await outcome;
    const { kind, callId } = call.item;
    const result: ToolResult = {
      type: "tool_result",
      kind,
      callId,
      content,
      ...(isError && { isError }),
      ...(tools && { tools }),
    };
    guard.record(call, result);
    try {
      await turn.append([result]);
      unstored = undefined;
    } catch (error) {
      unstored = error;
    }
  }
  if (unstored) throw unstored;
}
