import type { HistoryItem, Usage } from "@windlass/protocol";
import { approxTokens, BYTES_PER_TOKEN } from "@windlass/protocol/internal";
import { sizeOf } from "./item-size.ts";
import type { TokenCounts } from "./token-status.ts";

/** In a smaller request, the chat template's own tokens distort the number of bytes for each token. */
const MIN_SAMPLE_TOKENS = 1000;

/**
 * Tracks how many tokens the next request would hold: the server's last count plus an estimate for what came since.
 * Estimates start at four bytes a token and follow the server where its tokens are smaller, as they are for Chinese
 * text or a small vocabulary.
 */
export class TokenMeter {
  /** Instructions and tools. */
  #prefixBytes = 0;
  #itemBytes = 0;
  /** The server's count for the whole history at some size. */
  #anchor: { tokens: number; itemBytes: number } | undefined;
  /** The server's count for one request. It outlives a reset, since the tokenizer stays. */
  #sample: { tokens: number; itemBytes: number } | undefined;
  #prefixTokens: number | undefined;

  get prefixBytes(): number {
    return this.#prefixBytes;
  }

  set prefixBytes(bytes: number) {
    if (this.#anchor && this.#prefixBytes > 0) this.#anchor.itemBytes -= bytes - this.#prefixBytes;
    this.#prefixBytes = bytes;
  }

  get #bytesPerToken(): number {
    if (!this.#sample) return BYTES_PER_TOKEN;
    const seen = (this.#prefixBytes + this.#sample.itemBytes) / this.#sample.tokens;
    return Math.min(BYTES_PER_TOKEN, Math.max(1, seen));
  }

  /** Estimates tokens. A prompt can be refused on this figure, so a sample under `MIN_SAMPLE_TOKENS` is ignored. */
  tokensIn(bytes: number): number {
    if ((this.#sample?.tokens ?? 0) < MIN_SAMPLE_TOKENS) return approxTokens(bytes);
    return Math.ceil(bytes / this.#bytesPerToken);
  }

  bytesIn(tokens: number): number {
    return Math.floor(tokens * this.#bytesPerToken);
  }

  /** Takes the server's count for a request that held the present history. */
  observe(inputTokens: number): void {
    this.#sample = { tokens: inputTokens, itemBytes: this.#itemBytes };
    this.#anchor = { ...this.#sample };
  }

  /** Counts new items. `usage` is that of the response that made them. */
  add(items: readonly HistoryItem[], usage?: Usage): void {
    const counted = usage !== undefined && usage.inputTokens > 0;
    // Pages that a hosted search read count as input, but are not in history.
    if (counted && !items.some((item) => item.type === "web_search")) this.observe(usage.inputTokens);
    this.#itemBytes += sizeOf(items);
    if (!usage?.totalTokens) return;
    this.#anchor = { tokens: usage.totalTokens, itemBytes: this.#itemBytes };
    this.#prefixTokens ??= usage.inputTokens;
  }

  reset(items: readonly HistoryItem[]): void {
    this.#itemBytes = sizeOf(items);
    this.#anchor = undefined;
    this.#prefixTokens = undefined;
  }

  counts(window: number | null): TokenCounts {
    const bytes = this.#prefixBytes + this.#itemBytes;
    const anchor = this.#anchor;
    let activeTokens = anchor
      ? anchor.tokens + this.tokensIn(this.#itemBytes - anchor.itemBytes)
      : this.tokensIn(bytes);
    // Some servers leave cached input out of their count. Near the window, a count that no tokenizer could give is ignored.
    const rough = approxTokens(bytes);
    if (window !== null && rough > window / 2 && activeTokens * 3 < rough) activeTokens = rough;
    return { activeTokens, prefixTokens: this.#prefixTokens };
  }

  /**
   * Whether a count for the present history shows that the server dropped messages without saying so: history only
   * grows, yet the count fell, at a size where the window could have been passed.
   */
  shrankUnasked(inputTokens: number, window: number): boolean {
    if (!this.#anchor || !this.#sample || inputTokens === 0 || inputTokens >= this.#sample.tokens) return false;
    const addedBytes = this.#itemBytes - this.#anchor.itemBytes;
    return this.#anchor.tokens < window && this.#anchor.tokens + addedBytes > window;
  }
}
