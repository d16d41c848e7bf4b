import type { ModelInfo } from "./model-info.ts";

/** What a provider accepts. A request holds only what the model, the provider and the settings all allow. */
export interface ProviderCapabilities {
  /** Tools that take raw text. Without it they become functions with one `input` string. */
  readonly freeform_tools: boolean;
  /** Tools grouped in namespaces. Without it their names are flattened. */
  readonly namespace_tools: boolean;
  /** The hosted `web_search` tool. */
  readonly web_search: boolean;
  /** Whether hosted search may reach live pages. */
  readonly external_web_access: boolean;
  /** The client-side `tool_search` tool and deferred tools. */
  readonly tool_search: boolean;
  /** Messages with the `developer` role. Without it they are sent as `user`. */
  readonly developer_role: boolean;
  /** Whether `text.format` is enforced. Without it the output schema goes into the prompt too. */
  readonly structured_output: boolean;
  /** Images inside a tool result. Without it they follow in a user message. */
  readonly tool_result_images: boolean;
  /** Asking for encrypted reasoning with `include`. */
  readonly encrypted_reasoning: boolean;
  /** Replaying plain-text reasoning to the provider that made it. */
  readonly raw_reasoning: boolean;
  /** `text.verbosity`. */
  readonly verbosity: boolean;
  /** `service_tier`. */
  readonly service_tier: boolean;
  /** `prompt_cache_key`. */
  readonly prompt_cache_key: boolean;
  /** `stream_options`. */
  readonly stream_options: boolean;
  /** The value of `store`: whether the server keeps responses. */
  readonly store: boolean;
  /** The Lite wire form, for models with `use_responses_lite`. */
  readonly responses_lite: boolean;
  /** `client_metadata`. */
  readonly client_metadata: boolean;
  /** The WebSocket transport. */
  readonly websockets: boolean;
}

/** What any Responses server accepts. */
export const PORTABLE_CAPABILITIES: ProviderCapabilities = {
  freeform_tools: false,
  namespace_tools: false,
  web_search: false,
  external_web_access: true,
  tool_search: false,
  developer_role: false,
  structured_output: false,
  tool_result_images: false,
  encrypted_reasoning: false,
  raw_reasoning: false,
  verbosity: false,
  service_tier: false,
  prompt_cache_key: false,
  stream_options: false,
  store: false,
  responses_lite: false,
  client_metadata: false,
  websockets: false,
};

/** Whether one request field or tool is sent, and the condition that decided. */
export interface Decision {
  /** The field's path, such as `text.verbosity`, or the tool's name. */
  readonly subject: string;
  readonly sent: boolean;
  readonly value?: unknown;
  readonly reason: string;
  /** Set when the user asked for something that cannot be sent. */
  readonly warning?: string;
}

/** Why a freeform tool has to travel as a function, or undefined when it need not. */
export function freeformObstacle(model: ModelInfo, capabilities: ProviderCapabilities): string | undefined {
  if (!capabilities.freeform_tools) return "the provider has no freeform_tools";
  if (model.apply_patch_tool_type !== "freeform") return "the model's apply_patch_tool_type is not freeform";
  return undefined;
}
