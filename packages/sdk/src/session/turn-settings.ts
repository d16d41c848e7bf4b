import type { WebSearchSettings } from "@windlass/core";
import type { SandboxMode, ToolMode } from "@windlass/protocol";
import type { Config } from "../settings/types.ts";
import type { EngineOptions } from "./types.ts";

function toolModeOf({ tool_mode, features = {} }: Config): ToolMode | undefined {
  if (tool_mode) return tool_mode;
  if (features.code_mode === false) return "direct";
  if (features.code_mode_only) return "code_mode_only";
  return features.code_mode && "code_mode";
}

/** Hosted search. Unless a mode is chosen, it reaches live pages only when commands can too. */
export function webSearchOf(
  config: Config,
  given: WebSearchSettings | undefined,
  sandbox: SandboxMode,
): WebSearchSettings {
  const tool = config.tools?.web_search;
  const chosen = given?.mode ?? config.web_search ?? (tool?.enabled === false ? "disabled" : undefined);
  return {
    mode: chosen ?? (sandbox === "danger-full-access" ? "live" : "cached"),
    contextSize: given?.contextSize ?? tool?.context_size,
    allowedDomains: given?.allowedDomains ?? tool?.allowed_domains,
    location: given?.location ?? tool?.location,
  };
}

/** Fills the gaps in the options from the settings, value by value. */
export function turnSettings(config: Config, options: EngineOptions, sandbox: SandboxMode): EngineOptions {
  const { limits = {}, compaction = {} } = options;
  const timeoutSec = config.limits?.timeout_sec;
  return {
    ...options,
    reasoningEffort: options.reasoningEffort ?? config.model_reasoning_effort,
    reasoningSummary: options.reasoningSummary ?? config.model_reasoning_summary,
    verbosity: options.verbosity ?? config.model_verbosity,
    serviceTier: options.serviceTier ?? config.service_tier,
    maxOutputTokens: options.maxOutputTokens ?? config.model_max_output_tokens,
    developerInstructions: options.developerInstructions ?? config.developer_instructions,
    personality: options.personality ?? config.personality,
    toolMode: options.toolMode ?? toolModeOf(config),
    parallelToolCalls: options.parallelToolCalls ?? config.parallel_tool_calls,
    webSearch: webSearchOf(config, options.webSearch, sandbox),
    approvalPolicy: options.approvalPolicy ?? (config.approval_policy === "never" ? "never" : "on-request"),
    limits: {
      ...limits,
      maxSteps: limits.maxSteps ?? config.limits?.max_steps,
      maxTokens: limits.maxTokens ?? config.limits?.max_tokens,
      maxCost: limits.maxCost ?? config.limits?.max_cost,
      timeoutMs: limits.timeoutMs ?? (timeoutSec && timeoutSec * 1000),
    },
    compaction: {
      ...compaction,
      scope: compaction.scope ?? config.model_auto_compact_token_limit_scope,
      limit: compaction.limit ?? config.model_auto_compact_token_limit,
      prompt: compaction.prompt ?? (config.compact_prompt || undefined),
      afterTurnPercent: compaction.afterTurnPercent ?? (config.model_post_turn_compact_threshold_percent || undefined),
      tokenBudget: compaction.tokenBudget ?? config.features?.token_budget,
    },
  };
}
