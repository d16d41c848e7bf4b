import * as z from "zod";

const text = (): z.ZodOptional<z.ZodNullable<z.ZodString>> => z.string().nullish();

function modelMessages() {
  return z.looseObject({
    instructions_template: text(),
    instructions_variables: z
      .object({ personality_default: text(), personality_friendly: text(), personality_pragmatic: text() })
      .nullish(),
    approvals: z.looseObject({ on_request: text(), never: text() }).nullish(),
    permissions: z.looseObject({ read_only: text(), workspace_write: text(), danger_full_access: text() }).nullish(),
    token_budget: z
      .looseObject({
        reminder_threshold_tokens: z.int().nullish(),
        reminder_message_template: text(),
        guidance_message: text(),
        auto_compact_fallback_prompt: text(),
        auto_compact_fallback_buffer_tokens: z.int().nonnegative().nullish(),
      })
      .nullish(),
  });
}

function modelFields() {
  const orNull = <T extends z.ZodType>(schema: T) => schema.nullable().default(null);
  const flag = (absent: boolean) => z.boolean().default(absent);
  const optionalText = orNull(z.string());
  const tokens = orNull(z.int().positive());
  const price = z.number().nonnegative();
  return z.object({
    slug: z.string().min(1),
    display_name: z.string(),
    description: optionalText,
    default_reasoning_level: optionalText,
    supported_reasoning_levels: z.array(z.object({ effort: z.string(), description: z.string().default("") })),
    shell_type: z
      .enum(["unified_exec", "disabled", "default", "local", "shell_command"])
      .transform((type) => (type === "disabled" ? type : "unified_exec")),
    visibility: z.enum(["list", "hide", "none"]),
    supported_in_api: z.boolean(),
    priority: z.int(),
    service_tiers: z
      .array(z.object({ id: z.string(), name: z.string(), description: z.string().default("") }))
      .default([]),
    additional_speed_tiers: z.array(z.string()).default([]),
    default_service_tier: optionalText,
    availability_nux: orNull(z.object({ message: z.string() })),
    upgrade: orNull(z.object({ model: z.string(), migration_markdown: z.string().default(""), retirement_at: text() })),
    model_messages: orNull(modelMessages()),
    base_instructions: text(),
    include_skills_usage_instructions: flag(false),
    include_plugin_usage_instructions: flag(false),
    include_apps_usage_instructions: flag(true),
    supports_reasoning_summaries: orNull(z.boolean()),
    supports_reasoning_summary_parameter: flag(true),
    supports_adaptive_thinking: flag(true),
    default_reasoning_summary: z.enum(["auto", "concise", "detailed", "none"]).default("auto"),
    support_verbosity: z.boolean(),
    default_verbosity: orNull(z.enum(["low", "medium", "high"])),
    apply_patch_tool_type: orNull(z.enum(["freeform", "function"])),
    edit_tool_type: z.enum(["apply_patch", "replace"]).default("apply_patch"),
    web_search_tool_type: z.enum(["text", "text_and_image"]).default("text"),
    truncation_policy: z.object({ mode: z.enum(["bytes", "tokens"]), limit: z.int().nonnegative() }),
    supports_tools: flag(true),
    needs_guidance: flag(false),
    requires_alternating_roles: flag(false),
    supports_parallel_tool_calls: flag(true),
    supports_image_detail_original: flag(false),
    context_window: tokens,
    max_context_window: tokens,
    max_output_tokens: tokens,
    prices: orNull(
      z.object({ input: price, output: price, cached_input: price.optional(), cache_write: price.optional() }),
    ),
    auto_compact_token_limit: tokens,
    effective_context_window_percent: z.int().min(1).max(100).default(95),
    comp_hash: optionalText,
    experimental_supported_tools: z.array(z.string()),
    input_modalities: z.array(z.enum(["text", "image", "audio"])).default(["text", "image"]),
    supports_search_tool: flag(false),
    use_responses_lite: flag(false),
    supports_reasoning_effort_updates: flag(false),
    supports_experimental_context: flag(false),
    tool_mode: z.enum(["direct", "code_mode", "code_mode_only"]).nullable().catch(null).default(null),
    multi_agent_version: z.enum(["disabled", "v1", "v2"]).nullable().catch(null).default(null),
    multi_agent_reasoning_effort: optionalText,
    node_repl_auto_review_required: flag(false),
    node_repl_disabled: flag(false),
    auto_review_model_override: optionalText,
    model_specialty: optionalText,
    guardian: orNull(z.unknown()),
    available_access_programs: orNull(z.unknown()),
  });
}

/**
 * Parses one catalog entry. Unknown keys are dropped, the legacy `base_instructions` becomes the template, and
 * `used_fallback_model_metadata` is never taken from the input. Built on first use, so that importing is free.
 */
export const modelInfoSchema = z.lazy(() =>
  modelFields().transform(({ base_instructions, ...model }) => ({
    ...model,
    model_messages:
      base_instructions != null && model.model_messages?.instructions_template == null
        ? { ...model.model_messages, instructions_template: base_instructions }
        : model.model_messages,
    used_fallback_model_metadata: false as boolean,
  })),
);

/** What a model can do. It decides each window, request field, tool and prompt. */
export type ModelInfo = z.output<typeof modelInfoSchema>;
/** A catalog entry as it is written, before defaults are filled in. */
export type ModelInfoInput = z.input<typeof modelInfoSchema>;
/** The prompt texts of a catalog entry. Keys that Windlass does not read are carried. */
export type ModelMessages = NonNullable<ModelInfo["model_messages"]>;
/** How much of a tool's output the model gets. */
export type TruncationPolicy = ModelInfo["truncation_policy"];
/** What a model costs, in US dollars for a million tokens. A cache price that is absent equals the input price. */
export type ModelPrices = NonNullable<ModelInfo["prices"]>;
/** How much the model says about its reasoning. */
export type ReasoningSummary = ModelInfo["default_reasoning_summary"];
/** How long the model's answers are. */
export type Verbosity = NonNullable<ModelInfo["default_verbosity"]>;
/** A kind of input that a model reads. */
export type InputModality = ModelInfo["input_modalities"][number];
/** Whether a model calls tools directly, from scripts, or both. */
export type ToolMode = NonNullable<ModelInfo["tool_mode"]>;
