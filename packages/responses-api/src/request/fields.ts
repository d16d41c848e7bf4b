import type { ModelRequest, ProviderCapabilities } from "@windlass/protocol";
import {
  type Choice,
  type Decide,
  defined,
  identifier,
  isStrictSchema,
  type JsonObject,
  leftOut,
} from "@windlass/protocol/internal";
import type { Opening } from "./opening.ts";
import { compileReasoning, reasoningObstacle } from "./reasoning.ts";

const NO_TOOLS = { reason: "the request has no tools" };

function parallelCalls({ model, parallelToolCalls }: ModelRequest): Choice<boolean> {
  if (!parallelToolCalls) return { value: false, reason: "the prompt does not allow parallel calls" };
  if (!model.supports_parallel_tool_calls) {
    return { value: false, reason: "the model has no supports_parallel_tool_calls" };
  }
  if (model.use_responses_lite) return { value: false, reason: "the model has use_responses_lite" };
  return { value: true, reason: "the prompt and the model allow parallel calls" };
}

function verbosity({ model, verbosity: asked }: ModelRequest, capabilities: ProviderCapabilities): Choice<string> {
  const setting = asked && "model_verbosity";
  if (!model.support_verbosity) return leftOut(`${model.slug} does not support verbosity`, setting);
  if (!capabilities.verbosity) return leftOut("the provider has no verbosity", setting);
  if (asked) return { value: asked, reason: "from the settings" };
  if (model.default_verbosity) return { value: model.default_verbosity, reason: "the model's default_verbosity" };
  return { reason: "neither the settings nor the model name a verbosity" };
}

function serviceTier({ model, serviceTier: asked }: ModelRequest, capabilities: ProviderCapabilities): Choice<string> {
  if (asked === undefined || asked === "default") return { reason: "the settings ask for no special tier" };
  if (!capabilities.service_tier) return leftOut("the provider has no service_tier", "service_tier");
  if (asked === "flex") return { value: asked, reason: "flex is open to every model" };
  const value = asked === "fast" ? "priority" : asked;
  if (model.service_tiers.some((tier) => tier.id === value)) return { value, reason: "in the model's service_tiers" };
  return leftOut(`${value} is not among the service_tiers of ${model.slug}`, "service_tier");
}

function format({ outputSchema: schema }: ModelRequest): Choice<JsonObject> {
  if (!schema) return { reason: "the request has no output schema" };
  const strict = isStrictSchema(schema);
  const reason = `the output schema, which is ${strict ? "within" : "outside"} the subset that strict mode takes`;
  return { value: { type: "json_schema", name: "output", strict, schema }, reason };
}

/** Compiles the fields that follow `input`. */
export function compileFields(request: ModelRequest, { dialect, hasTools }: Opening, decide: Decide): JsonObject {
  const { capabilities } = dialect;
  const { maxOutputTokens, cacheKey, metadata } = request;

  /** A field that needs a capability, and `value` to be there. */
  function gated(capability: keyof ProviderCapabilities, value: unknown, absent: string): Choice {
    if (!capabilities[capability]) return { reason: `the provider has no ${capability}` };
    return value ? { value, reason: `the provider has ${capability}` } : { reason: absent };
  }

  const reasoning = compileReasoning(request, dialect, decide);
  const noReasoning = reasoningObstacle(request, dialect);
  const include = !noReasoning && ["reasoning.encrypted_content"];
  const delivery = reasoning?.summary && { reasoning_summary_delivery: "sequential_cutoff" };
  const text = defined({
    verbosity: decide("text.verbosity", verbosity(request, capabilities)),
    format: decide("text.format", format(request)),
  });
  return defined({
    tool_choice: decide("tool_choice", hasTools ? { value: "auto", reason: "the model chooses" } : NO_TOOLS),
    parallel_tool_calls: decide("parallel_tool_calls", hasTools ? parallelCalls(request) : NO_TOOLS),
    reasoning,
    include: decide("include", gated("encrypted_reasoning", include, noReasoning ?? "")),
    text: text.verbosity || text.format ? text : undefined,
    max_output_tokens: decide(
      "max_output_tokens",
      maxOutputTokens ? { value: maxOutputTokens, reason: "from the settings" } : { reason: "the settings name none" },
    ),
    service_tier: decide("service_tier", serviceTier(request, capabilities)),
    prompt_cache_key: decide(
      "prompt_cache_key",
      gated("prompt_cache_key", cacheKey && identifier(cacheKey), "the request has no cache key"),
    ),
    store: decide("store", { value: capabilities.store, reason: "the provider's store capability" }),
    stream: decide("stream", { value: true, reason: "every response is streamed" }),
    stream_options: decide("stream_options", gated("stream_options", delivery, "no reasoning summary is asked for")),
    client_metadata: decide("client_metadata", gated("client_metadata", metadata, "the request has no metadata")),
  });
}
