import { NO_USAGE, type OutputItem, qualifiedName, type TurnEvent, textOf } from "@windlass/protocol";
import { parallelObstacle } from "@windlass/protocol/internal";
import { notice } from "../history/messages.ts";
import type { CallState } from "../history/open-step.ts";
import type { TurnState } from "../history/turn-state.ts";
import { type ModelCall, readCall } from "../tools/read-call.ts";
import { callBudget } from "../window/room.ts";
import { reportSteering } from "./input.ts";
import { checkLimits, checkPriced } from "./limits.ts";
import { respond } from "./respond.ts";
import type { TimedResponse } from "./sample.ts";
import type { TurnRun } from "./turn-run.ts";

/** More calls than this wait for their turn, and are not recorded as started while they wait. */
const MAX_CALLS_AT_ONCE = 64;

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

/** Ends a turn that is going round in circles, and gives what the model should be told before that. */
function reviewCalls(run: TurnRun): string | undefined {
  const { guard, turn } = run;
  const { calls } = turn.stored as TurnState;
  let reminder: string | undefined;
  for (const step of calls.slice(run.guardedSteps)) {
    for (const { item, problem, result } of step) {
      if (result) guard.record({ name: qualifiedName(item), item, problem }, result);
    }
    reminder = guard.check();
  }
  run.guardedSteps = calls.length;
  // If any item follows the latest result, an earlier process has already prepared this step.
  return turn.state.conversation.items.at(-1)?.type === "tool_result" ? reminder : undefined;
}

/** Puts a completed response into history and reports it. Its calls are stored by now, and none has run. */
async function acceptResponse(run: TurnRun, response: TimedResponse): Promise<void> {
  const { turn, prompt } = run;
  const { state } = turn;
  const { usage, endTurn } = response;
  const problems: { callId: string; problem: string }[] = [];
  run.calls.clear();
  const items = response.items.map((item): OutputItem => {
    if (item.type !== "tool_call") return item;
    const call = readCall(item, prompt.plan, state.conversation.callIds);
    run.calls.set(call.callId, call);
    if (call.problem !== undefined) problems.push({ callId: call.callId, problem: state.secrets.text(call.problem) });
    return call.item;
  });
  await state.commit({
    type: "response",
    items,
    ...(usage && { usage }),
    ...(!usage?.totalTokens && { estimatedTokens: turn.tokenStatus().activeTokens }),
    ...(endTurn !== undefined && { endTurn }),
    ...(problems.length > 0 && { problems }),
  });

  for (const item of response.items) {
    const event = eventFor(item);
    if (event) turn.events.push(event);
  }
  const { steps } = turn.stored as TurnState;
  const context = turn.tokenStatus();
  turn.events.push({ type: "step.completed", step: steps, usage: usage ?? NO_USAGE, context, ...response.facts });
  checkPriced(turn, run.limits, usage);
}

/** Asks the model once, after adding what has come in since its last response. */
export async function takeStep(run: TurnRun): Promise<void> {
  const { turn } = run;
  const { state } = turn;
  const reminder = reviewCalls(run);
  checkLimits(turn, run.limits);
  if (reminder) await state.commit({ type: "items", items: [notice(reminder)] });
  const refreshing = run.refresh();
  if (refreshing) await refreshing;
  if (state.conversation.queue.length > 0) {
    reportSteering(turn);
    await state.commit({ type: "delivered" });
  }
  await acceptResponse(run, await respond(turn, run.prompt, run.sentSchema));
}

/** Reads a call that another process stored. History keeps a malformed call in a valid form, which must not run. */
function readStored({ prompt }: TurnRun, { item, problem }: CallState): ModelCall {
  const call = readCall(item, prompt.plan, new Set());
  return problem === undefined ? { ...call, item } : { ...call, item, tool: undefined, problem };
}

/** Runs calls of the latest response, together where that is allowed. Each result is stored as soon as it is there. */
export async function runCalls(run: TurnRun, callIds: readonly string[]): Promise<void> {
  const { turn, prompt, dispatcher } = run;
  const { step } = turn.state.conversation;
  const alone = parallelObstacle(turn.model, turn.settings.parallelToolCalls !== false) !== undefined;
  const budget = callBudget(turn, prompt, step.calls.size);
  const running: Promise<unknown>[] = [];
  for (const callId of callIds) {
    if (running.length >= MAX_CALLS_AT_ONCE) await running[running.length - MAX_CALLS_AT_ONCE];
    const stored = step.calls.get(callId) as CallState;
    running.push(dispatcher.dispatch(run.calls.get(callId) ?? readStored(run, stored), stored, budget, alone));
  }
  for (const call of running) await call;
  dispatcher.assertStored();
}
