import type { ModelInfo } from "@windlass/protocol";
import { PERSONALITY_MESSAGES, TOKEN_BUDGET_MESSAGES } from "../prompts/base-instructions.ts";
import { modelInfoFromSlug } from "../resolve/fallback.ts";
import { reasoningLevels } from "./reasoning-levels.ts";

type Fields = Partial<ModelInfo>;

/** The models that Windlass knows without asking a server, best first. Typed data, so it needs no parsing. */
export function bundledCatalog(): ModelInfo[] {
  const levels = reasoningLevels(["low", "medium", "high", "xhigh", "max", "ultra"]);
  const upToMax: Fields = { supported_reasoning_levels: levels.slice(0, 5) };
  const common: ModelInfo = {
    ...modelInfoFromSlug(""),
    default_reasoning_level: "medium",
    supported_reasoning_levels: levels,
    visibility: "list",
    service_tiers: [{ id: "priority", name: "Fast", description: "Quicker replies at a higher price" }],
    additional_speed_tiers: ["fast"],
    model_messages: { ...PERSONALITY_MESSAGES, token_budget: TOKEN_BUDGET_MESSAGES },
    default_reasoning_summary: "none",
    support_verbosity: true,
    default_verbosity: "low",
    apply_patch_tool_type: "freeform",
    edit_tool_type: "apply_patch",
    web_search_tool_type: "text_and_image",
    truncation_policy: { mode: "tokens", limit: 10_000 },
    supports_parallel_tool_calls: true,
    supports_image_detail_original: true,
    max_context_window: 872_000,
    comp_hash: "3000",
    supports_search_tool: true,
    use_responses_lite: true,
    tool_mode: "code_mode_only",
    multi_agent_version: "v2",
    used_fallback_model_metadata: false,
  };
  const low: Fields = { default_reasoning_level: "low" };
  const wide: Fields = { context_window: 500_000 };
  const v1: Fields = { multi_agent_version: "v1" };
  const six: Fields = { experimental_supported_tools: ["send_user_message_async", "clock"] };
  const fastSix: Fields = { ...six, default_service_tier: "priority" };
  const lateSix: Fields = {
    ...six,
    ...low,
    supports_reasoning_effort_updates: true,
    node_repl_auto_review_required: true,
    multi_agent_reasoning_effort: "xhigh",
  };
  const newest: Fields = {
    ...lateSix,
    experimental_supported_tools: [
      "request_user_input_async",
      "send_message_to_user_async",
      "clock",
      "literature_search_query",
      "multi_agent_v2_in_code_mode",
    ],
  };
  const plugins: Fields = { include_plugin_usage_instructions: true, include_apps_usage_instructions: true };
  const cyber: Fields = { visibility: "hide", service_tiers: [], additional_speed_tiers: [], model_specialty: "cyber" };
  const replacedBy = (model: string): Fields => ({
    ...plugins,
    upgrade: { model, migration_markdown: `${model} is the successor of this model.` },
  });
  const entry = (priority: number, name: string, description: string, fields: Fields): ModelInfo => ({
    ...common,
    slug: name.toLowerCase().replaceAll(" ", "-"),
    display_name: name,
    description,
    priority,
    ...fields,
  });

  return [
    entry(1, "GPT-6.3-Astra", "The newest Astra model", { ...newest, input_modalities: ["text", "image", "audio"] }),
    entry(2, "GPT-6.2-Sol", "The newest Sol model, with a wide window", { ...newest, ...wide }),
    entry(3, "GPT-6.2-Astra", "The previous Astra model", newest),
    entry(4, "GPT-6.1 Terra", "The newest Terra model, with a wide window", { ...lateSix, ...wide }),
    entry(5, "GPT-6.1-Sol", "The previous Sol model, with a wide window", { ...lateSix, ...wide }),
    entry(6, "GPT-6-Astra", "The Astra model of GPT-6", lateSix),
    entry(7, "GPT-6-Sol", "The Sol model of GPT-6", { ...fastSix, node_repl_auto_review_required: true }),
    entry(8, "GPT-6-Luna", "The newest Luna model", { ...fastSix, ...upToMax }),
    entry(9, "GPT-5.6-Sol", "An older Sol model", { ...replacedBy("gpt-6-sol"), ...low }),
    entry(10, "GPT-5.6-Terra", "An older Terra model", replacedBy("gpt-6-sol")),
    entry(11, "GPT-5.6-Luna", "An older Luna model", { ...replacedBy("gpt-6-luna"), ...upToMax, ...v1 }),
    entry(12, "Daybreak Blue", "A model for security work", {
      ...cyber,
      ...plugins,
      ...low,
      slug: "gpt-daybreak-blue-latest",
    }),
    entry(13, "Daybreak Red", "A model for security work, with longer answers", {
      ...cyber,
      slug: "gpt-daybreak-red-latest",
      default_verbosity: "high",
      context_window: 372_000,
      max_context_window: 372_000,
    }),
    entry(14, "GPT-5.5", "An older model that calls tools directly", {
      ...replacedBy("gpt-6-sol"),
      supported_reasoning_levels: levels.slice(0, 4),
      include_skills_usage_instructions: true,
      max_context_window: 272_000,
      comp_hash: "2911",
      use_responses_lite: false,
      tool_mode: null,
      multi_agent_version: null,
    }),
    entry(43, "Codex Auto Review", "A model for automatic reviews", { ...upToMax, ...v1, visibility: "hide" }),
  ];
}
