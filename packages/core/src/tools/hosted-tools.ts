import {
  type ModelInfo,
  PORTABLE_CAPABILITIES,
  type ProviderCapabilities,
  type Tool,
  type WebSearchSpec,
} from "@windlass/protocol";
import type { SessionSettings } from "../session/types.ts";

/** What decides the hosted tools. */
export interface HostedToolContext extends Pick<SessionSettings, "webSearch" | "source"> {
  readonly model: ModelInfo;
  readonly capabilities?: ProviderCapabilities;
  readonly tools?: readonly Tool[];
}

/** The first condition that rules hosted search out, or undefined when none does. */
export function webSearchObstacle(context: HostedToolContext): string | undefined {
  const { model, capabilities = PORTABLE_CAPABILITIES, tools = [] } = context;
  if (model.use_responses_lite) return "the model has use_responses_lite, which allows no hosted tools";
  if (context.source === "reviewer") return "a reviewer session gets no hosted tools";
  if (!model.supports_search_tool) return "the model lacks supports_search_tool";
  if (!model.supports_tools) return "the model lacks supports_tools";
  if (!capabilities.web_search) return "the provider has no web_search";
  if (tools.some(({ spec }) => spec.namespace?.name === "web" && spec.name === "run")) {
    return "a standalone web.run tool is registered";
  }
  if (context.webSearch?.mode === "disabled") return "web_search is disabled in the settings";
  return undefined;
}

/** The tools that the provider runs itself, where the model, the provider and the settings all allow them. */
export function hostedModelToolSpecs(context: HostedToolContext): WebSearchSpec[] {
  if (webSearchObstacle(context) !== undefined) return [];
  const { mode = "cached", ...filters } = context.webSearch ?? {};
  const external = mode !== "cached" && context.capabilities?.external_web_access === true;
  return [
    {
      kind: "web_search",
      externalWebAccess: external,
      ...(external && mode === "indexed" && { indexedWebAccess: true }),
      ...(context.model.web_search_tool_type === "text_and_image" && { contentTypes: ["text", "image"] as const }),
      ...filters,
    },
  ];
}
