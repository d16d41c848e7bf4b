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
  /** Sending plain-text reasoning and its signatures back to the provider that made them. */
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
  /** Fields that only restate a default, such as `tool_choice: "auto"`. */
  readonly explicit_defaults: boolean;
  /** Cache marks (`cache_control`), without which Claude caches nothing. */
  readonly cache_control: boolean;
  /** Whether user and assistant messages must take turns, whatever the model. */
  readonly alternating_roles: boolean;
  /** Whether a call's id must be nine letters or digits. */
  readonly short_call_ids: boolean;
  /** Chat: the output limit is called `max_completion_tokens` instead of `max_tokens`. */
  readonly max_completion_tokens: boolean;
  /** Chat: every assistant message with calls needs `reasoning_content`, even if it is empty. */
  readonly reasoning_content: boolean;
  /** Chat: the effort is `reasoning.effort` instead of `reasoning_effort`. */
  readonly reasoning_object: boolean;
  /** Chat: `thinking.type` turns reasoning on and off. */
  readonly thinking_type: boolean;
  /** Chat: every call needs a thought signature, so calls from another model get a placeholder. */
  readonly thought_signatures: boolean;
  /** Messages: thinking is `adaptive` with an effort. Without it, thinking gets a budget of tokens. */
  readonly adaptive_thinking: boolean;
}

/** What any server accepts. */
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
  raw_reasoning: true,
  verbosity: false,
  service_tier: false,
  prompt_cache_key: false,
  stream_options: false,
  store: false,
  responses_lite: false,
  client_metadata: false,
  websockets: false,
  explicit_defaults: false,
  cache_control: false,
  alternating_roles: false,
  short_call_ids: false,
  max_completion_tokens: false,
  reasoning_content: false,
  reasoning_object: false,
  thinking_type: false,
  thought_signatures: false,
  adaptive_thinking: false,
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

/** Why a response's calls must come, and run, one at a time. It is undefined when they need not. */
export function parallelObstacle(model: ModelInfo, promptAllows: boolean): string | undefined {
  if (!promptAllows) return "the settings do not allow parallel calls";
  if (!model.supports_parallel_tool_calls) return "the model has no supports_parallel_tool_calls";
  return model.use_responses_lite ? "the model has use_responses_lite" : undefined;
}
