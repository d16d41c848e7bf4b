import { autoCompactTokenLimit, type ModelInfo, type TokenStatus, usableContextWindow } from "@windlass/protocol";
import type { CompactionSettings } from "./compaction-settings.ts";

/** What a session knows of its own size. */
export interface TokenCounts {
  readonly activeTokens: number;
  /** The input tokens of this window's first response. */
  readonly prefixTokens?: number;
}

/** Combines the model's limits with a session's size. */
export function contextWindowTokenStatus(
  model: ModelInfo,
  { activeTokens, prefixTokens }: TokenCounts,
  settings: CompactionSettings = {},
): TokenStatus {
  const bodyOnly = settings.scope === "body_after_prefix";
  const countedTokens = bodyOnly ? Math.max(0, activeTokens - (prefixTokens ?? activeTokens)) : activeTokens;
  const compactLimit = (bodyOnly ? settings.limit : undefined) ?? autoCompactTokenLimit(model);
  const usableWindow = usableContextWindow(model);
  const budget = settings.tokenBudget ? model.model_messages?.token_budget : undefined;
  const buffer = budget?.auto_compact_fallback_prompt ? (budget.auto_compact_fallback_buffer_tokens ?? 0) : 0;

  const toLimit = (compactLimit ?? Infinity) - countedTokens;
  const toWindow = (usableWindow ?? Infinity) - activeTokens;
  const margin = Math.min(toLimit, toWindow);
  return {
    activeTokens,
    countedTokens,
    compactLimit,
    usableWindow,
    remainingTokens: margin === Infinity ? null : Math.max(0, margin),
    limitReached: toLimit + buffer <= 0 || toWindow <= 0,
  };
}
