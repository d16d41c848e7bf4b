import type { ProviderCapabilities, WireName } from "@windlass/protocol";

/** All that is needed to use one hosted provider. */
export interface ProviderPreset {
  /** What `--provider` and `model_provider` call it. */
  readonly id: string;
  readonly baseUrl: string;
  /** The variable that holds its key. The key is sent only to the origin of `baseUrl`. */
  readonly envKey: string;
  readonly wire: WireName;
  /** The model that is used when none is named. */
  readonly model: string;
  /** Its name in the price list, where that differs from `id`. */
  readonly vendor?: string;
  /** How it differs from the portable set. */
  readonly capabilities: Partial<ProviderCapabilities>;
}

/** The hosted providers that work without a config file, besides OpenAI. */
export const PROVIDER_PRESETS: readonly ProviderPreset[] = [
  {
    id: "anthropic",
    baseUrl: "https://api.anthropic.com/v1",
    envKey: "ANTHROPIC_API_KEY",
    wire: "messages",
    model: "claude-sonnet-5",
    capabilities: { tool_result_images: true },
  },
  {
    id: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
    envKey: "GEMINI_API_KEY",
    wire: "chat",
    model: "gemini-3.8-flash",
    vendor: "google",
    capabilities: { thought_signatures: true },
  },
  {
    id: "openrouter",
    baseUrl: "https://openrouter.ai/api/v1",
    envKey: "OPENROUTER_API_KEY",
    wire: "chat",
    model: "anthropic/claude-sonnet-5",
    capabilities: { cache_control: true, reasoning_object: true },
  },
  {
    id: "deepseek",
    baseUrl: "https://api.deepseek.com/v1",
    envKey: "DEEPSEEK_API_KEY",
    wire: "chat",
    model: "deepseek-v4-pro",
    capabilities: { reasoning_content: true, thinking_type: true },
  },
  {
    id: "xai",
    baseUrl: "https://api.x.ai/v1",
    envKey: "XAI_API_KEY",
    wire: "responses",
    model: "grok-4.7",
    vendor: "x-ai",
    capabilities: { prompt_cache_key: true, encrypted_reasoning: true },
  },
  {
    id: "groq",
    baseUrl: "https://api.groq.com/openai/v1",
    envKey: "GROQ_API_KEY",
    wire: "chat",
    model: "openai/gpt-oss-120b",
    capabilities: { max_completion_tokens: true },
  },
  {
    id: "mistral",
    baseUrl: "https://api.mistral.ai/v1",
    envKey: "MISTRAL_API_KEY",
    wire: "chat",
    model: "mistral-medium-latest",
    capabilities: { alternating_roles: true, short_call_ids: true },
  },
  {
    id: "cerebras",
    baseUrl: "https://api.cerebras.ai/v1",
    envKey: "CEREBRAS_API_KEY",
    wire: "chat",
    model: "gpt-oss-120b",
    capabilities: { max_completion_tokens: true },
  },
  {
    id: "together",
    baseUrl: "https://api.together.xyz/v1",
    envKey: "TOGETHER_API_KEY",
    wire: "chat",
    model: "openai/gpt-oss-120b",
    capabilities: {},
  },
  {
    id: "fireworks",
    baseUrl: "https://api.fireworks.ai/inference/v1",
    envKey: "FIREWORKS_API_KEY",
    wire: "chat",
    model: "accounts/fireworks/models/kimi-k3",
    capabilities: {},
  },
  {
    id: "moonshot",
    baseUrl: "https://api.moonshot.ai/v1",
    envKey: "MOONSHOT_API_KEY",
    wire: "chat",
    model: "kimi-k3",
    vendor: "moonshotai",
    capabilities: { reasoning_content: true },
  },
  {
    id: "zai",
    baseUrl: "https://api.z.ai/api/paas/v4",
    envKey: "ZAI_API_KEY",
    wire: "chat",
    model: "glm-5.3",
    capabilities: { thinking_type: true },
  },
];

/** The preset whose origin this URL has. Plain HTTP and other ports are other origins. */
export function presetAt(baseUrl: string | undefined): ProviderPreset | undefined {
  if (baseUrl === undefined || !URL.canParse(baseUrl)) return undefined;
  const start = `${new URL(baseUrl).origin}/`;
  return PROVIDER_PRESETS.find((preset) => preset.baseUrl.startsWith(start));
}
