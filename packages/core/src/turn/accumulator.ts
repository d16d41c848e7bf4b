import type { ModelEvent, OutputItem, Usage } from "@windlass/protocol";
import { asCount } from "@windlass/protocol/internal";
import { interruptedError } from "../client/adapt-client.ts";

/** A whole response. */
export interface ModelResponse {
  readonly items: readonly OutputItem[];
  readonly usage?: Usage;
  readonly endTurn?: boolean;
}

function count(tokens: number): number {
  return Number.isFinite(tokens) && tokens > 0 ? tokens : 0;
}

/** A host's own client may leave counts out, and a record without them could not be read back. */
export function wholeUsage(usage: Usage): Usage {
  const inputTokens = count(usage.inputTokens);
  const outputTokens = count(usage.outputTokens);
  return {
    inputTokens,
    cachedInputTokens: count(usage.cachedInputTokens),
    cacheWriteInputTokens: count(usage.cacheWriteInputTokens),
    outputTokens,
    reasoningTokens: count(usage.reasoningTokens),
    totalTokens: count(usage.totalTokens) || inputTokens + outputTokens,
    ...(asCount(usage.cost) !== undefined && { cost: usage.cost, ...(usage.costEstimated && { costEstimated: true }) }),
  };
}

/** Builds a response from a stream's events. */
export class ResponseAccumulator {
  #items: OutputItem[] = [];
  #completed: Extract<ModelEvent, { type: "completed" }> | undefined;

  add(event: ModelEvent): void {
    if (this.#completed) return;
    if (event.type === "item") this.#items.push(event.item);
    else if (event.type === "retry") this.#items = [];
    else if (event.type === "completed") this.#completed = event;
  }

  /** Throws unless the stream completed, so that no part of an unfinished response can be used. */
  finish(): ModelResponse {
    if (!this.#completed) throw interruptedError();
    const { usage, endTurn } = this.#completed;
    return { items: this.#items, usage: usage ? wholeUsage(usage) : undefined, endTurn };
  }
}
