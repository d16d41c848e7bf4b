import type { ModelRequest, ProviderCapabilities } from "@windlass/protocol";
import {
  chooseCacheKey,
  chooseEffort,
  chooseOutputLimit,
  chooseOutputSchema,
  chooseParallelCalls,
  chooseServiceTier,
  chooseToolChoice,
  chooseVerbosity,
  type Decide,
  defined,
  gated,
  type JsonObject,
  spelt,
} from "@windlass/protocol/internal";

function reasoningFields(request: ModelRequest, capabilities: ProviderCapabilities, decide: Decide): JsonObject {
  const effort = chooseEffort(request, capabilities);
  if (capabilities.reasoning_object) {
    const value = decide("reasoning.effort", effort);
    return { reasoning: value && { effort: value } };
  }
  if (!capabilities.thinking_type) return { reasoning_effort: decide("reasoning_effort", effort) };
  const off = effort.value === "none";
  return {
    thinking: decide(
      "thinking",
      spelt({ ...effort, warning: undefined }, () => ({ type: off ? "disabled" : "enabled" })),
    ),
    reasoning_effort: decide("reasoning_effort", off ? { reason: "thinking is disabled" } : effort),
  };
}

/** Compiles the fields that follow `messages`. Some servers refuse any that they do not know, so few are sent. */
export function chatFields(
  request: ModelRequest,
  capabilities: ProviderCapabilities,
  hasTools: boolean,
  decide: Decide,
): JsonObject {
  const limit = capabilities.max_completion_tokens ? "max_completion_tokens" : "max_tokens";
  const format = capabilities.structured_output
    ? spelt(chooseOutputSchema(request), (json_schema) => ({ type: "json_schema", json_schema }))
    : { reason: "the provider has no structured_output, so an output schema goes in the prompt" };
  return defined({
    tool_choice: decide("tool_choice", chooseToolChoice(request, capabilities, hasTools)),
    parallel_tool_calls: decide("parallel_tool_calls", chooseParallelCalls(request, capabilities, hasTools)),
    ...reasoningFields(request, capabilities, decide),
    verbosity: decide("verbosity", chooseVerbosity(request, capabilities)),
    response_format: decide("response_format", format),
    [limit]: decide(limit, chooseOutputLimit(request)),
    service_tier: decide("service_tier", chooseServiceTier(request, capabilities)),
    prompt_cache_key: decide("prompt_cache_key", chooseCacheKey(request, capabilities)),
    store: decide("store", gated(capabilities, "store", true)),
    stream: decide("stream", { value: true, reason: "every response is streamed" }),
    stream_options: decide("stream_options", {
      value: { include_usage: true },
      reason: "many servers count no tokens without it",
    }),
  });
}
