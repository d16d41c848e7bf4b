/** Token counts. Cached tokens are part of the input, and reasoning tokens part of the output. */
export interface Usage {
  readonly inputTokens: number;
  readonly cachedInputTokens: number;
  readonly cacheWriteInputTokens: number;
  readonly outputTokens: number;
  readonly reasoningTokens: number;
  readonly totalTokens: number;
  /** In US dollars. It is absent when the provider sends no figure and no price is known. */
  readonly cost?: number;
  /** Set when `cost` is not wholly the provider's own figure. */
  readonly costEstimated?: boolean;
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

function isInexact({ cost, costEstimated = false, totalTokens }: Usage): boolean {
  return cost === undefined ? totalTokens > 0 : costEstimated;
}

/** The sum of two counts. A cost that covers only some of the tokens is marked as an estimate. */
export function addUsage(a: Usage, b: Usage): Usage {
  const tokens = {
    inputTokens: a.inputTokens + b.inputTokens,
    cachedInputTokens: a.cachedInputTokens + b.cachedInputTokens,
    cacheWriteInputTokens: a.cacheWriteInputTokens + b.cacheWriteInputTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    reasoningTokens: a.reasoningTokens + b.reasoningTokens,
    totalTokens: a.totalTokens + b.totalTokens,
  };
  if (a.cost === undefined && b.cost === undefined) return tokens;
  const cost = (a.cost ?? 0) + (b.cost ?? 0);
  return isInexact(a) || isInexact(b) ? { ...tokens, cost, costEstimated: true } : { ...tokens, cost };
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
