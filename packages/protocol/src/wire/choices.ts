// What a request asks for, decided once for all wires. Each wire only spells the result.

import type { JsonObject } from "../json.ts";
import { type ProviderCapabilities, parallelObstacle } from "../model/capabilities.ts";
import type { ModelRequest } from "../model/model-client.ts";
import type { ModelInfo } from "../model/model-info.ts";
import { type Choice, leftOut } from "./decisions.ts";
import { identifier } from "./names.ts";
import { isStrictSchema } from "./strict-schema.ts";

const NO_TOOLS = { reason: "the request has no tools" };
const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

/** Why the request has no `reasoning`, or undefined when it may. */
export function reasoningObstacle(
  { model, reasoningEffort }: ModelRequest,
  capabilities: ProviderCapabilities,
): string | undefined {
  if (model.supported_reasoning_levels.length > 0 || model.default_reasoning_level !== null) return undefined;
  // A provider with OpenAI's reasoning API may have models that are newer than the catalog.
  const trustsUser = model.used_fallback_model_metadata && capabilities.encrypted_reasoning;
  if (trustsUser && reasoningEffort !== undefined) return undefined;
  return `${model.slug} is not known to reason (it has no supported_reasoning_levels)`;
}

function ultra(model: ModelInfo): Choice<string> {
  const stated = model.multi_agent_reasoning_effort;
  if (stated) return { value: stated, reason: "ultra is the model's multi_agent_reasoning_effort" };
  const top = EFFORTS.findLast((effort) => model.supported_reasoning_levels.some((level) => level.effort === effort));
  if (top) return { value: top, reason: "ultra is the model's highest level" };
  return { value: "medium", reason: "ultra is medium where the model lists no level" };
}

function effort({ model, reasoningEffort }: ModelRequest): Choice<string> {
  const value = reasoningEffort ?? model.default_reasoning_level;
  if (value === null) return { reason: "neither the settings nor the model name an effort" };
  if (value === "ultra") return ultra(model);
  return { value, reason: reasoningEffort ? "from the settings" : "the model's default_reasoning_level" };
}

function summary({ model, reasoningSummary }: ModelRequest): Choice<string> {
  const value = reasoningSummary ?? model.default_reasoning_summary;
  const reason = reasoningSummary ? "from the settings" : "the model's default_reasoning_summary";
  if (value === "none") return { reason: `none: ${reason}` };
  if (model.supports_reasoning_summary_parameter && model.supports_reasoning_summaries !== false) {
    return { value, reason };
  }
  return leftOut(`${model.slug} does not support reasoning summaries`, reasoningSummary && "model_reasoning_summary");
}

/** The reasoning effort, or none for a model that is not known to reason. */
export function chooseEffort(request: ModelRequest, capabilities: ProviderCapabilities): Choice<string> {
  const obstacle = reasoningObstacle(request, capabilities);
  const asked = (request.reasoningEffort ?? "none") !== "none";
  return obstacle ? leftOut(obstacle, asked && "model_reasoning_effort") : effort(request);
}

/** The kind of reasoning summary, or none for a model that is not known to reason. */
export function chooseSummary(request: ModelRequest, capabilities: ProviderCapabilities): Choice<string> {
  const obstacle = reasoningObstacle(request, capabilities);
  const asked = (request.reasoningSummary ?? "none") !== "none";
  return obstacle ? leftOut(obstacle, asked && "model_reasoning_summary") : summary(request);
}

/** How long the answers should be. */
export function chooseVerbosity(
  { model, verbosity: asked }: ModelRequest,
  capabilities: ProviderCapabilities,
): Choice<string> {
  const setting = asked && "model_verbosity";
  if (!model.support_verbosity) return leftOut(`${model.slug} does not support verbosity`, setting);
  if (!capabilities.verbosity) return leftOut("the provider has no verbosity", setting);
  if (asked) return { value: asked, reason: "from the settings" };
  if (model.default_verbosity) return { value: model.default_verbosity, reason: "the model's default_verbosity" };
  return { reason: "neither the settings nor the model name a verbosity" };
}

/** The service tier to ask for. */
export function chooseServiceTier(
  { model, serviceTier: asked }: ModelRequest,
  capabilities: ProviderCapabilities,
): Choice<string> {
  if (asked === undefined || asked === "default") return { reason: "the settings ask for no special tier" };
  if (!capabilities.service_tier) return leftOut("the provider has no service_tier", "service_tier");
  if (asked === "flex") return { value: asked, reason: "flex is open to every model" };
  const value = asked === "fast" ? "priority" : asked;
  if (model.service_tiers.some((tier) => tier.id === value)) return { value, reason: "in the model's service_tiers" };
  return leftOut(`${value} is not among the service_tiers of ${model.slug}`, "service_tier");
}

/** Whether the model may call the tools that are sent. */
export function chooseToolChoice(
  request: ModelRequest,
  capabilities: ProviderCapabilities,
  hasTools: boolean,
): Choice<"auto" | "none"> {
  if (!hasTools) return NO_TOOLS;
  if (request.toolChoice) {
    if (capabilities.cache_control) return { reason: "Claude drops its cache of the history when this field changes" };
    return { value: "none", reason: "this request wants an answer without calls" };
  }
  if (capabilities.explicit_defaults) return { value: "auto", reason: "the model chooses" };
  return { reason: "auto is the default, and the provider has no explicit_defaults" };
}

/** Whether the model may make several calls in one response. */
export function chooseParallelCalls(
  request: ModelRequest,
  capabilities: ProviderCapabilities,
  hasTools: boolean,
): Choice<boolean> {
  if (!hasTools) return NO_TOOLS;
  const { model, parallelToolCalls } = request;
  const obstacle = parallelObstacle(model, parallelToolCalls);
  if (capabilities.explicit_defaults) {
    return { value: !obstacle, reason: obstacle ?? "the settings and the model allow parallel calls" };
  }
  if (!obstacle) return { reason: "true is the default, and the provider has no explicit_defaults" };
  // Many gateways refuse the field. Several calls do no harm here, because they run one after another.
  if (parallelToolCalls && model.used_fallback_model_metadata)
    return { reason: "the model is not in the catalog, so the server's default stands" };
  return { value: false, reason: obstacle };
}

/** The output schema, in the form that both of OpenAI's APIs take. */
export function chooseOutputSchema({ outputSchema: schema }: ModelRequest): Choice<JsonObject> {
  if (!schema) return { reason: "the request has no output schema" };
  const strict = isStrictSchema(schema);
  const reason = `the output schema, which is ${strict ? "within" : "outside"} the subset that strict mode takes`;
  return { value: { name: "output", strict, schema }, reason };
}

/** The output limit, if the user set one. */
export function chooseOutputLimit({ maxOutputTokens }: ModelRequest): Choice<number> {
  return maxOutputTokens
    ? { value: maxOutputTokens, reason: "from the settings" }
    : { reason: "the settings name none" };
}

/** A field that needs a capability. `absent` says why there is no value, if there is none. */
export function gated<Value>(
  capabilities: ProviderCapabilities,
  capability: keyof ProviderCapabilities,
  value: Value | undefined,
  absent = "",
): Choice<Value> {
  if (!capabilities[capability]) return { reason: `the provider has no ${capability}` };
  return value ? { value, reason: `the provider has ${capability}` } : { reason: absent };
}

/** The key that sends a conversation's requests to the same cache. */
export function chooseCacheKey({ cacheKey }: ModelRequest, capabilities: ProviderCapabilities): Choice<string> {
  return gated(capabilities, "prompt_cache_key", cacheKey && identifier(cacheKey), "the request has no cache key");
}
