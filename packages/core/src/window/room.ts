import {
  type HistoryItem,
  type InputMessage,
  resolvedContextWindow,
  type TruncationPolicy,
  WindlassError,
} from "@windlass/protocol";
import { notice } from "../history/messages.ts";
import type { Prompt } from "../session/prompt.ts";
import { outputBudget } from "../tools/output-budget.ts";
import type { TurnScope } from "../turn/turn-scope.ts";
import { sizeOf } from "./item-size.ts";

/** What to do about a window that is too small. */
export const WINDOW_HINT =
  "Shorten the prompt, or serve the model with a larger window. If its window is larger already, set model_context_window.";

/** The tokens that no compaction can free: instructions, tools, context and the live request. */
export function fixedTokens({ state }: TurnScope, prompt: Prompt, live: Iterable<HistoryItem>): number {
  const { meter } = state.conversation;
  return meter.tokensIn(meter.prefixBytes + prompt.contextBytes + sizeOf(live));
}

/** Refuses a request that cannot fit, since some servers would drop a part of it without a word. */
export function assertFits(turn: TurnScope, prompt: Prompt, live: Iterable<HistoryItem>): void {
  const window = resolvedContextWindow(turn.model);
  const needed = fixedTokens(turn, prompt, live);
  if (window === null || needed < window) return;
  throw new WindlassError(
    "context_overflow",
    `The instructions, tools and prompt need about ${needed} tokens, but the window of ${turn.model.slug} is ${window}.`,
    { hint: WINDOW_HINT, details: { contextWindow: window, promptTokens: needed } },
  );
}

/**
 * The output budget for each of a step's calls. Together they get half of what is left, which allows for text that
 * is denser than estimated; but never so much that compaction could not keep the step, nor so little that a full
 * window makes a result useless.
 */
export function callBudget(turn: TurnScope, prompt: Prompt, calls: number): TruncationPolicy {
  const { items, meter } = turn.state.conversation;
  const status = turn.tokenStatus();
  const { usableWindow } = status;
  // A step that continues after some of its results gives the other calls the budget that they would have had.
  const results = items.slice(items.findLastIndex((item) => item.type !== "tool_result") + 1);
  const activeTokens = status.activeTokens - meter.tokensIn(sizeOf(results));
  if (usableWindow === null) return turn.model.truncation_policy;
  const room = usableWindow - fixedTokens(turn, prompt, turn.request);
  const tokens = Math.min(room * 0.3, Math.max((usableWindow - activeTokens) / 2, room * 0.15));
  return outputBudget(turn.model.truncation_policy, meter.bytesIn(tokens / calls));
}

/** The catalog's token-budget messages that are due. Each is said once in a window. */
export function budgetNotices(turn: TurnScope): InputMessage[] {
  const budget = turn.model.model_messages?.token_budget;
  const remaining = turn.tokenStatus().remainingTokens;
  if (!budget || remaining === null) return [];
  const due = {
    token_budget_reminder:
      remaining <= (budget.reminder_threshold_tokens ?? -1) &&
      budget.reminder_message_template?.replaceAll("{n_remaining}", String(remaining)),
    token_budget_fallback: remaining === 0 && budget.auto_compact_fallback_prompt,
  };
  const { keyed } = turn.state.conversation;
  return Object.entries(due).flatMap(([key, text]) => (text && !keyed.has(key) ? notice(text, key) : []));
}
