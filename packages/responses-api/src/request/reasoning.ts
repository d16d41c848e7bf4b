import type { ModelInfo, ModelRequest } from "@windlass/protocol";
import { type Choice, type Decide, defined, type JsonObject, leftOut } from "@windlass/protocol/internal";
import type { Dialect } from "./dialect.ts";

const EFFORTS = ["none", "minimal", "low", "medium", "high", "xhigh", "max"];

/** Why the request has no `reasoning`, or undefined when it may. */
export function reasoningObstacle({ model, reasoningEffort }: ModelRequest, dialect: Dialect): string | undefined {
  if (model.supported_reasoning_levels.length > 0 || model.default_reasoning_level !== null) return undefined;
  // A provider with OpenAI's reasoning API may have models that are newer than the catalog.
  const trustsUser = model.used_fallback_model_metadata && dialect.capabilities.encrypted_reasoning;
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

/** The `reasoning` field, or undefined when nothing is left in it. */
export function compileReasoning(request: ModelRequest, dialect: Dialect, decide: Decide): JsonObject | undefined {
  const obstacle = reasoningObstacle(request, dialect);
  const unless = (choice: Choice<string>, asked?: string, setting?: string): Choice<string> =>
    obstacle ? leftOut(obstacle, asked !== undefined && asked !== "none" && setting) : choice;
  const context = dialect.lite
    ? { value: "all_turns", reason: "part of the Lite wire form" }
    : { reason: "only the Lite wire form has it" };
  const reasoning = defined({
    effort: decide("reasoning.effort", unless(effort(request), request.reasoningEffort, "model_reasoning_effort")),
    summary: decide("reasoning.summary", unless(summary(request), request.reasoningSummary, "model_reasoning_summary")),
    context: decide("reasoning.context", unless(context)),
  });
  return Object.keys(reasoning).length > 0 ? reasoning : undefined;
}
