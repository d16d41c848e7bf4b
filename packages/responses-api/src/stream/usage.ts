import type { Usage } from "@windlass/protocol";
import { asCount, asObject, type JsonObject, statedCost } from "@windlass/protocol/internal";

/** The usage of a response, or undefined when it states none. A missing detail counts as 0. */
export function readUsage(response: JsonObject): Usage | undefined {
  const usage = asObject(response.usage);
  const inputTokens = asCount(usage.input_tokens);
  if (inputTokens === undefined) return undefined;
  const outputTokens = asCount(usage.output_tokens) ?? 0;
  const input = asObject(usage.input_tokens_details);
  return {
    inputTokens,
    cachedInputTokens: asCount(input.cached_tokens) ?? 0,
    cacheWriteInputTokens: asCount(input.cache_write_tokens) ?? 0,
    outputTokens,
    reasoningTokens: asCount(asObject(usage.output_tokens_details).reasoning_tokens) ?? 0,
    totalTokens: asCount(usage.total_tokens) || inputTokens + outputTokens,
    ...statedCost(usage),
  };
}
