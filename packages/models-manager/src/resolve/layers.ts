import { type ModelInfo, resolvedContextWindow, type ServedModelFacts } from "@windlass/protocol";
import { reasoningLevels } from "../catalog/reasoning-levels.ts";

/** A model with fewer weights than this rarely finds its way around a workspace by itself. */
const SMALL_MODEL = 4e9;

/** The fields that a server's report sets. */
export function servedFields(model: ModelInfo, facts: ServedModelFacts): Partial<ModelInfo> {
  const fields: Partial<ModelInfo> = {};
  const { context_window: served, reasoning_efforts: efforts } = facts;
  if (served !== undefined) {
    // A catalog's smaller window is kept, because gateways count output in theirs and providers charge more above it.
    const known = model.used_fallback_model_metadata ? null : resolvedContextWindow(model);
    fields.context_window = Math.min(served, known ?? served);
    fields.max_context_window = served;
  }
  if (facts.max_output_tokens) fields.max_output_tokens = facts.max_output_tokens;
  if (facts.parameter_count) fields.needs_guidance = facts.parameter_count < SMALL_MODEL;
  if (facts.prices) fields.prices = facts.prices;
  if (facts.input_modalities) fields.input_modalities = [...facts.input_modalities];
  for (const key of ["supports_tools", "supports_parallel_tool_calls", "supports_adaptive_thinking"] as const) {
    if (facts[key] !== undefined) fields[key] = facts[key];
  }
  if (efforts) {
    fields.supported_reasoning_levels = reasoningLevels(efforts);
    for (const key of ["default_reasoning_level", "multi_agent_reasoning_effort"] as const) {
      if (model[key] !== null && !efforts.includes(model[key])) fields[key] = null;
    }
    if (efforts.length === 0 && model.supports_reasoning_summaries) fields.supports_reasoning_summaries = false;
  }
  return fields;
}

/**
 * The fields that the user's table sets. Its window may exceed a catalog's or a guessed maximum. It may exceed the
 * server's only if the table sets `max_context_window` too, because some servers silently drop what does not fit.
 */
export function tableFields(model: ModelInfo, table: Partial<ModelInfo>, served: boolean): Partial<ModelInfo> {
  const fields = { ...table };
  const { context_window: window, max_context_window: maximum, model_messages: messages } = table;
  if (maximum != null) {
    const guessed = model.used_fallback_model_metadata && !served;
    const wanted = window ?? (guessed ? null : model.context_window);
    if (wanted === null || wanted > maximum) fields.context_window = maximum;
  } else if (window != null && window > (model.max_context_window ?? window)) {
    if (served) fields.context_window = model.max_context_window;
    else fields.max_context_window = window;
  }
  if (messages) fields.model_messages = { ...model.model_messages, ...messages };
  return fields;
}
