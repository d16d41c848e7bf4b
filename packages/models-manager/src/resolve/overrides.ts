import { type ModelInfo, type ModelMessages, type Personality, WindlassError } from "@windlass/protocol";
import { BYTES_PER_TOKEN, PERSONALITY_PLACEHOLDER } from "@windlass/protocol/internal";
import { BASE_INSTRUCTIONS, PERSONALITY_MESSAGES } from "../prompts/base-instructions.ts";
import { withoutPersonalitySection } from "../prompts/personality-section.ts";

/** Settings that apply to whichever model is in use, under their names in `config.toml`. */
export interface ModelsManagerConfig {
  /** Capped by the model's `max_context_window`. */
  readonly model_context_window?: number;
  readonly model_auto_compact_token_limit?: number;
  /** In tokens, also for a model that truncates by bytes. */
  readonly tool_output_token_limit?: number;
  /** Literal text that replaces the instructions template, and no other message. */
  readonly base_instructions?: string;
  readonly personality?: Personality;
  /** The default is true. False fixes the template at the model's default personality. */
  readonly personality_enabled?: boolean;
}

/** Throws `invalid_config` for a limit that is no count of tokens. */
export function checkConfig(config: ModelsManagerConfig): void {
  for (const [key, least] of [
    ["model_context_window", 1],
    ["model_auto_compact_token_limit", 1],
    ["tool_output_token_limit", 0],
  ] as const) {
    const value = config[key];
    if (value === undefined || (Number.isSafeInteger(value) && value >= least)) continue;
    throw new WindlassError("invalid_config", `${key} must be a whole number of at least ${least}, but is ${value}.`, {
      hint: "Leave it out to use the model's own limit.",
    });
  }
}

function overriddenMessages(model: ModelInfo, config: ModelsManagerConfig): ModelMessages | null {
  const messages = model.model_messages;
  const literal = (text: string): ModelMessages => ({
    ...messages,
    instructions_template: text,
    instructions_variables: null,
  });
  if (config.base_instructions !== undefined) return literal(config.base_instructions);
  const template = messages?.instructions_template;
  if (template == null) return messages;
  if (config.personality_enabled === false) {
    const local = model.used_fallback_model_metadata && template === PERSONALITY_MESSAGES.instructions_template;
    if (local) return literal(BASE_INSTRUCTIONS);
    const tone = messages?.instructions_variables?.personality_default ?? "";
    return literal(template.split(PERSONALITY_PLACEHOLDER).join(tone));
  }
  if (config.personality !== "none") return messages;
  return { ...messages, instructions_template: withoutPersonalitySection(template) };
}

/** Applies settings to a matched or fallback model. They never make an unknown model known. */
export function withConfigOverrides(model: ModelInfo, config: ModelsManagerConfig): ModelInfo {
  const { model_context_window: window, tool_output_token_limit: outputTokens } = config;
  const { mode } = model.truncation_policy;
  return {
    ...model,
    context_window: window === undefined ? model.context_window : Math.min(window, model.max_context_window ?? window),
    auto_compact_token_limit: config.model_auto_compact_token_limit ?? model.auto_compact_token_limit,
    truncation_policy:
      outputTokens === undefined
        ? model.truncation_policy
        : { mode, limit: Math.min(outputTokens * (mode === "bytes" ? BYTES_PER_TOKEN : 1), Number.MAX_SAFE_INTEGER) },
    model_messages: overriddenMessages(model, config),
  };
}
