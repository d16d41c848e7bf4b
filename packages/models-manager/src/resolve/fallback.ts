import type { ModelInfo } from "@windlass/protocol";
import { BASE_INSTRUCTIONS, PERSONALITY_MESSAGES } from "../prompts/base-instructions.ts";

/** Whether the fallback for this slug offers personalities although no catalog lists it. */
function hasLocalPersonality(slug: string): boolean {
  return slug === "gpt-5.2-codex" || slug === "exp-codex-personality";
}

/** The metadata of a model that no catalog has: enough to run a turn, with a guessed window and no extras. */
export function modelInfoFromSlug(slug: string): ModelInfo {
  return {
    slug,
    display_name: slug,
    description: null,
    default_reasoning_level: null,
    supported_reasoning_levels: [],
    shell_type: "unified_exec",
    visibility: "none",
    supported_in_api: true,
    priority: 99,
    service_tiers: [],
    additional_speed_tiers: [],
    default_service_tier: null,
    availability_nux: null,
    upgrade: null,
    model_messages: hasLocalPersonality(slug) ? PERSONALITY_MESSAGES : { instructions_template: BASE_INSTRUCTIONS },
    include_skills_usage_instructions: false,
    include_plugin_usage_instructions: false,
    include_apps_usage_instructions: false,
    supports_reasoning_summaries: null,
    supports_reasoning_summary_parameter: true,
    supports_adaptive_thinking: true,
    default_reasoning_summary: "auto",
    support_verbosity: false,
    default_verbosity: null,
    apply_patch_tool_type: null,
    edit_tool_type: "replace",
    web_search_tool_type: "text",
    truncation_policy: { mode: "bytes", limit: 10_000 },
    supports_tools: true,
    needs_guidance: false,
    requires_alternating_roles: false,
    supports_parallel_tool_calls: false,
    supports_image_detail_original: false,
    context_window: 272_000,
    max_context_window: 272_000,
    max_output_tokens: null,
    prices: null,
    auto_compact_token_limit: null,
    effective_context_window_percent: 95,
    comp_hash: null,
    experimental_supported_tools: [],
    input_modalities: ["text", "image"],
    supports_search_tool: false,
    use_responses_lite: false,
    supports_reasoning_effort_updates: false,
    supports_experimental_context: false,
    tool_mode: null,
    multi_agent_version: null,
    multi_agent_reasoning_effort: null,
    node_repl_auto_review_required: false,
    node_repl_disabled: false,
    auto_review_model_override: null,
    model_specialty: null,
    guardian: null,
    available_access_programs: null,
    used_fallback_model_metadata: true,
  };
}
