/** Token counts. Cached tokens are part of the input, and reasoning tokens part of the output. */
export interface Usage {
  readonly inputTokens: number;
  readonly cachedInputTokens: number;
  readonly cacheWriteInputTokens: number;
  readonly outputTokens: number;
  readonly reasoningTokens: number;
  readonly totalTokens: number;
}

/** No tokens at all. */
export const NO_USAGE: Usage = {
  inputTokens: 0,
  cachedInputTokens: 0,
  cacheWriteInputTokens: 0,
  outputTokens: 0,
  reasoningTokens: 0,
  totalTokens: 0,
};

/** The sum of two counts. */
export function addUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    cacheWriteInputTokens: a.cacheWriteInputTokens + b.cacheWriteInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    reasoningTokens: a.reasoningTokens + b.reasoningTokens,
    totalTokens: a.totalTokens + b.totalTokens,
  };
}

/** How full the context window is. A null limit means that the model states none. */
export interface TokenStatus {
  /** Tokens that the next request would hold. */
  readonly activeTokens: number;
  /** The part of them that counts towards the compaction limit. */
  readonly countedTokens: number;
  readonly compactLimit: number | null;
  readonly usableWindow: number | null;
  /** Tokens until the nearer of the two limits. */
  readonly remainingTokens: number | null;
  readonly limitReached: boolean;
}
