import { isWindlassError, type JsonSchema, resolvedContextWindow, type Usage, WindlassError } from "@windlass/protocol";
import { compact, isCompactionDue } from "../compaction/compact.ts";
import { hasPast } from "../compaction/split-history.ts";
import { withoutReasoning } from "../history/messages.ts";
import { type Prompt, requestFor } from "../session/prepare-prompt.ts";
import { budgetNotices, WINDOW_HINT } from "../window/room.ts";
import type { ModelResponse } from "./accumulator.ts";
import { learnFromOverflow, learnFromRefusal } from "./lessons.ts";
import { sample } from "./sample.ts";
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

/** Gets the next response. Where a refusal shows how the request has to change, it changes it and asks again. */
export async function respond(turn: TurnScope, prompt: Prompt, outputSchema?: JsonSchema): Promise<ModelResponse> {
  const { state } = turn;
  if (isCompactionDue(turn)) await compact(turn, prompt, { reason: "limit" });
  if (turn.settings.compaction?.tokenBudget) await turn.append(budgetNotices(turn));

  for (let overflows = 0; ; ) {
    const input = state.conversation.items.slice();
    const request = requestFor(state, prompt, input, turn.model, outputSchema);
    try {
      const response = await sample(turn, turn.settings.client, request);
      const overflow = silentOverflow(turn, response.usage);
      if (!overflow) return response;
      await turn.append([], response.usage);
      throw overflow;
    } catch (error) {
      if (!isWindlassError(error)) throw error;
      const announce = (attempt = 1, maxAttempts = 1): void =>
        turn.events.push({ type: "retry", attempt, maxAttempts, delayMs: 0, error: error.toJSON() });
      if (error.code === "context_overflow") {
        learnFromOverflow(turn, error);
        if (++overflows > MAX_OVERFLOWS || !hasPast(input, turn.live)) throw error;
        announce(overflows, MAX_OVERFLOWS);
        await compact(turn, prompt, { reason: "overflow", keepSteps: overflows === 1 });
      } else if (error.code === "reasoning_refused" && input.some((item) => item.type === "reasoning")) {
        announce();
        await state.commit({ type: "reset", reason: "reasoning_refused", items: withoutReasoning(input) });
      } else if (learnFromRefusal(turn, error)) announce();
      else throw error;
    }
  }
}
