import {
  type HistoryItem,
  isWindlassError,
  type JsonSchema,
  resolvedContextWindow,
  type Usage,
  WindlassError,
} from "@windlass/protocol";
import { compact, isCompactionDue } from "../compaction/compact.ts";
import { hasPast } from "../compaction/split-history.ts";
import { withoutBoundReasoning, withoutReasoning } from "../history/messages.ts";
import { requestFor } from "../session/prepare-prompt.ts";
import type { Prompt } from "../session/prompt.ts";
import { budgetNotices, WINDOW_HINT } from "../window/room.ts";
import { askModel } from "./ask-model.ts";
import { dropStoppedInput, learnFromOverflow, learnFromRefusal, RefusedContent, resetRecord } from "./refusals.ts";
import type { TimedResponse } from "./sample.ts";
import type { TurnScope } from "./turn-scope.ts";

/** The first compaction keeps the latest steps. The second keeps only the request. */
const MAX_OVERFLOWS = 2;

/** Local servers report success for a prompt that they cut, or an answer that the window cut. Only the counts show it. */
function silentOverflow({ model, state }: TurnScope, usage: Usage | undefined): WindlassError | undefined {
  const window = resolvedContextWindow(model);
  if (window === null || !usage) return undefined;
  const promptCut = usage.inputTokens === window || state.conversation.meter.shrankUnasked(usage.inputTokens, window);
  if (!promptCut && usage.totalTokens !== window) return undefined;
  const what = promptCut ? "The server cut the prompt to fit" : "The answer was cut off by";
  return new WindlassError("context_overflow", `${what} the window of ${window} tokens.`, {
    hint: WINDOW_HINT,
    details: { contextWindow: window, ...(promptCut && { promptTokens: window + 1 }) },
  });
}

function announceRetry(turn: TurnScope, failure: WindlassError, attempt = 1, maxAttempts = 1): void {
  // The failure's tokens have been counted, and the turn counts those of every retry event.
  const { usage: _usage, ...details } = failure.details ?? {};
  const error = { ...failure.toJSON(), ...(failure.details && { details }) };
  turn.emit({ type: "retry", attempt, maxAttempts, delayMs: 0, error });
}

/** Gets the next response. Where a refusal shows how the request has to change, it changes it and asks again. */
export async function respond(turn: TurnScope, prompt: Prompt, outputSchema?: JsonSchema): Promise<TimedResponse> {
  const { state } = turn;
  if (isCompactionDue(turn)) await compact(turn, prompt, { reason: "limit" });
  const notices = turn.settings.compaction?.tokenBudget ? budgetNotices(turn) : [];
  if (notices.length > 0) await state.commit({ type: "items", items: notices });

  let refused: RefusedContent | undefined;
  /** History without something that the server may have refused. It replaces history only if the server takes it. */
  let trial: HistoryItem[] | undefined;
  for (let overflows = 0; ; ) {
    const input = trial ? withoutBoundReasoning(trial) : state.conversation.items.slice();
    const request = requestFor(state, prompt, input, turn.model, outputSchema);
    try {
      const response = await askModel(turn, { request, purpose: "step" });
      if (trial) await refused?.accept(input);
      const overflow = silentOverflow(turn, response.usage);
      if (!overflow) return response;
      turn.spend(response.usage, "discarded");
      throw overflow;
    } catch (error) {
      if (!isWindlassError(error)) throw error;
      trial = undefined;
      if (RefusedContent.explains(error)) {
        if (error.code === "incomplete") throw await dropStoppedInput(turn, error);
        refused ??= new RefusedContent(turn);
        trial = refused.nextTrial(error);
        if (!trial && error.code !== "context_overflow") throw await refused.giveUp(error);
      }
      if (trial) announceRetry(turn, error);
      else if (error.code === "context_overflow") {
        learnFromOverflow(turn, error);
        if (++overflows > MAX_OVERFLOWS || !hasPast(input, turn.request)) throw error;
        announceRetry(turn, error, overflows, MAX_OVERFLOWS);
        await compact(turn, prompt, { reason: "overflow", keepSteps: overflows === 1 });
        refused = undefined;
      } else if (error.code === "reasoning_refused" && input.some((item) => item.type === "reasoning")) {
        announceRetry(turn, error);
        await state.commit(resetRecord(turn, "reasoning_refused", withoutReasoning(state.conversation.items)));
        refused = undefined;
      } else if (learnFromRefusal(turn, error)) {
        announceRetry(turn, error);
        refused = undefined;
      } else throw error;
    }
  }
}
