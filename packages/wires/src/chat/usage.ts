import type { Usage } from "@windlass/protocol";
import { asCount, asObject, type JsonObject, statedCost } from "@windlass/protocol/internal";

/** The usage that a chunk states, or undefined when it has no count. A missing detail counts as 0. */
export function readChatUsage(usage: JsonObject): Usage | undefined {
  const inputTokens = asCount(usage.prompt_tokens);
  if (inputTokens === undefined) return undefined;
  const input = asObject(usage.prompt_tokens_details);
  const cached = [
    input.cached_tokens,
    usage.prompt_cache_hit_tokens,
    usage.cached_tokens,
    usage.cache_read_input_tokens,
  ];
  const cachedInputTokens = cached.map(asCount).find(Boolean) ?? 0;
  const completion = asCount(usage.completion_tokens) ?? 0;
  const stated = asCount(asObject(usage.completion_tokens_details).reasoning_tokens) ?? asCount(usage.reasoning_tokens);
  // xAI and Gemini leave reasoning out of the completion's count. Gemini shows it only in the total.
  const surplus = (asCount(usage.total_tokens) ?? 0) - inputTokens - completion;
  const apart = surplus > 0 && (stated ? surplus === stated : surplus !== cachedInputTokens) ? surplus : 0;
  const outputTokens = completion + apart;
  return {
    inputTokens,
    cachedInputTokens,
    cacheWriteInputTokens: asCount(input.cache_write_tokens) ?? asCount(usage.cache_creation_input_tokens) ?? 0,
    outputTokens,
    reasoningTokens: stated || apart,
    totalTokens: inputTokens + outputTokens,
    ...statedCost(usage),
  };
}
