import type { ModelRequest } from "@windlass/protocol";
import {
  chooseCacheKey,
  chooseEffort,
  chooseOutputLimit,
  chooseOutputSchema,
  chooseParallelCalls,
  chooseServiceTier,
  chooseSummary,
  chooseToolChoice,
  chooseVerbosity,
  type Decide,
  defined,
  gated,
  type JsonObject,
  reasoningObstacle,
  spelt,
} from "@windlass/protocol/internal";
import type { Opening } from "./opening.ts";

function unlessEmpty(fields: JsonObject): JsonObject | undefined {
  return Object.values(fields).some((value) => value !== undefined) ? defined(fields) : undefined;
}

/** Compiles the fields that follow `input`. */
export function compileFields(request: ModelRequest, { dialect, hasTools }: Opening, decide: Decide): JsonObject {
  const { capabilities } = dialect;
  const noReasoning = reasoningObstacle(request, capabilities);
  const context =
    dialect.lite && !noReasoning
      ? { value: "all_turns", reason: "part of the Lite wire form" }
      : { reason: noReasoning ?? "only the Lite wire form has it" };
  const reasoning = unlessEmpty({
    effort: decide("reasoning.effort", chooseEffort(request, capabilities)),
    summary: decide("reasoning.summary", chooseSummary(request, capabilities)),
    context: decide("reasoning.context", context),
  });
  const include = !noReasoning && ["reasoning.encrypted_content"];
  const delivery = reasoning?.summary && { reasoning_summary_delivery: "sequential_cutoff" };
  const text = unlessEmpty({
    verbosity: decide("text.verbosity", chooseVerbosity(request, capabilities)),
    format: decide(
      "text.format",
      spelt(chooseOutputSchema(request), (format) => ({ type: "json_schema", ...format })),
    ),
  });
  return defined({
    tool_choice: decide("tool_choice", chooseToolChoice(request, capabilities, hasTools)),
    parallel_tool_calls: decide("parallel_tool_calls", chooseParallelCalls(request, capabilities, hasTools)),
    reasoning,
    include: decide("include", gated(capabilities, "encrypted_reasoning", include, noReasoning)),
    text,
    max_output_tokens: decide("max_output_tokens", chooseOutputLimit(request)),
    service_tier: decide("service_tier", chooseServiceTier(request, capabilities)),
    prompt_cache_key: decide("prompt_cache_key", chooseCacheKey(request, capabilities)),
    cache_control: decide("cache_control", gated(capabilities, "cache_control", { type: "ephemeral" })),
    store: decide("store", { value: capabilities.store, reason: "the provider's store capability" }),
    stream: decide("stream", { value: true, reason: "every response is streamed" }),
    stream_options: decide(
      "stream_options",
      gated(capabilities, "stream_options", delivery, "no reasoning summary is asked for"),
    ),
    client_metadata: decide(
      "client_metadata",
      gated(capabilities, "client_metadata", request.metadata, "the request has no metadata"),
    ),
  });
}
