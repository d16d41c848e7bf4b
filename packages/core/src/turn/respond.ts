import {
  isWindlassError,
  type JsonSchema,
  type ModelRequest,
  resolvedContextWindow,
  type Usage,
  WindlassError,
} from "@windlass/protocol";
import { compact, compactAtLimit } from "../compaction/compact.ts";
import { hasPast } from "../compaction/split-history.ts";
import { withoutReasoning } from "../history/messages.ts";
import { type Prompt, requestFor } from "../session/prepare-prompt.ts";
import { assertFits, budgetNotices, WINDOW_HINT } from "../window/room.ts";
import type { ModelResponse } from "./accumulator.ts";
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

function learnFromOverflow(turn: TurnScope, { details }: WindlassError): void {
  const { model, state } = turn;
  const stated = details?.contextWindow;
  if (details?.promptTokens) state.conversation.meter.observe(details.promptTokens);
  if (stated === undefined) {
    // The size of the refused request is only an upper bound, so it moves compaction but refuses nothing.
    const limit = Math.floor(turn.tokenStatus().activeTokens * 0.8);
    turn.learn({ auto_compact_token_limit: Math.min(limit, model.auto_compact_token_limit ?? limit) });
  } else if (stated < (resolvedContextWindow(model) ?? Infinity)) {
    turn.learn({ context_window: stated, max_context_window: stated });
    turn.warn(`The server's window for ${model.slug} is ${stated} tokens. Windlass keeps to that from now on.`);
    state.options.onContextWindow?.(model.slug, stated);
  }
}

/** Gets the next response, with the two retries that change history: after an overflow, and after refused reasoning. */
export async function respond(turn: TurnScope, prompt: Prompt, outputSchema?: JsonSchema): Promise<ModelResponse> {
  const { state } = turn;
  const { conversation } = state;
  await compactAtLimit(turn, prompt);
  await turn.append(budgetNotices(turn));

  for (let overflows = 0, attempt = 1; ; attempt++) {
    const input = conversation.items.slice();
    const request: ModelRequest = { ...requestFor(state, prompt, input), model: turn.model, outputSchema };
    try {
      const response = await sample(turn, turn.settings.client, request);
      const overflow = silentOverflow(turn, response.usage);
      if (!overflow) return response;
      await turn.append([], response.usage);
      throw overflow;
    } catch (error) {
      if (!isWindlassError(error)) throw error;
      const overflowed = error.code === "context_overflow";
      if (overflowed) learnFromOverflow(turn, error);
      const mendable = overflowed
        ? ++overflows <= MAX_OVERFLOWS && hasPast(input, turn.live)
        : error.code === "reasoning_refused" && input.some((item) => item.type === "reasoning");
      if (!mendable) throw error;
      if (overflowed) assertFits(turn, prompt, turn.live);

      const maxAttempts = overflowed ? Math.max(attempt, MAX_OVERFLOWS) : attempt;
      turn.events.push({ type: "retry", attempt, maxAttempts, delayMs: 0, error: error.toJSON() });
      if (overflowed) await compact(turn, prompt, { reason: "overflow", keepSteps: overflows === 1 });
      else await state.commit({ type: "reset", reason: "reasoning_refused", items: withoutReasoning(input) });
    }
  }
}
