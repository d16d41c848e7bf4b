import type { Usage, WindlassError } from "@windlass/protocol";
import { asCount, asObject, asText, type JsonObject } from "@windlass/protocol/internal";
import { type ResponseSource, responseError } from "../failures/server-error.ts";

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
  };
}

/** The error for a response that ran into the output limit. `limit` is the one that the request set, if any. */
export function outputLimitError(
  response: JsonObject,
  facts: { readonly limit: number | undefined; readonly onlyReasoning: boolean },
  source: ResponseSource,
): WindlassError {
  const usage = readUsage(response);
  const tokens = facts.limit ?? asCount(response.max_output_tokens) ?? usage?.outputTokens;
  const limit = `${facts.limit ? "the output limit" : "the server's own output limit"}${tokens ? ` of ${tokens} tokens` : ""}`;
  const spent = usage?.reasoningTokens ? ` Reasoning took ${usage.reasoningTokens} of them.` : "";
  const message = facts.onlyReasoning
    ? `The model's reasoning used up ${limit} before it could answer.`
    : `The response was cut off at ${limit}.${spent}`;
  const hint = `${facts.limit ? "Raise" : "Set a higher limit with"} model_max_output_tokens, or lower the reasoning effort.`;
  return responseError({ code: "output_limit", hint }, message, source);
}

/** Why a response is incomplete, in the server's word for it. */
export function incompleteReason(response: JsonObject): string | undefined {
  return asText(asObject(response.incomplete_details).reason);
}

/** The error for a response that the server stopped for another reason than length. */
export function incompleteError(reason: string | undefined, source: ResponseSource): WindlassError {
  const hint = reason === "content_filter" ? "The provider's filter stopped it. Reword the request." : "Try again.";
  const message = `The server stopped the response before its end: ${reason ?? "it gave no reason"}.`;
  return responseError({ code: "incomplete", hint }, message, source);
}
