import { PORTABLE_CAPABILITIES, type ProviderCapabilities, type Wire } from "@windlass/protocol";
import { defined } from "@windlass/protocol/internal";
import { parseBaseUrl } from "../transport/options.ts";
import { type ProviderPreset, presetAt } from "./presets.ts";

/** What decides a provider's capabilities. */
export interface CapabilityOptions {
  readonly baseUrl?: string;
  /** The API that the server speaks, such as `chatWire` from `@windlass/wires`. Default: the Responses API. */
  readonly wire?: Wire;
  /** Treats the provider as OpenAI, whatever its URL. */
  readonly builtIn?: boolean;
  /** Treats the provider as this preset, whatever its URL. Default: the preset of the URL's origin, if it has one. */
  readonly preset?: ProviderPreset;
  /** `azure`, in any case, treats the provider as Azure OpenAI, whatever its URL. */
  readonly name?: string;
  /** Raises or lowers single capabilities. */
  readonly capabilities?: Partial<ProviderCapabilities>;
}

const OPENAI_HOST = /(^|\.)api\.openai\.com$/;
const AZURE_URL =
  /^[^/]*\.((openai|cognitiveservices|aoai|services\.ai)\.azure\.|azure-api\.|azurefd\.|windows\.net\/openai)/;

const DOCUMENTED: Partial<ProviderCapabilities> = {
  freeform_tools: true,
  namespace_tools: true,
  web_search: true,
  tool_search: true,
  developer_role: true,
  structured_output: true,
  tool_result_images: true,
  encrypted_reasoning: true,
  verbosity: true,
  service_tier: true,
  prompt_cache_key: true,
  explicit_defaults: true,
  max_completion_tokens: true,
};

/** Whether a provider is OpenAI or Azure OpenAI, and which of them. */
export function openAiVendor({ baseUrl, builtIn, name }: CapabilityOptions): "openai" | "azure" | undefined {
  const { hostname, pathname } = parseBaseUrl(baseUrl);
  if (name?.toLowerCase() === "azure" || AZURE_URL.test(hostname + pathname)) return "azure";
  return builtIn || OPENAI_HOST.test(hostname) ? "openai" : undefined;
}

/** What a provider accepts: the portable set, then OpenAI's documented API or a preset's, then the settings. */
export function resolveCapabilities(options: CapabilityOptions = {}): ProviderCapabilities {
  return {
    ...PORTABLE_CAPABILITIES,
    ...options.wire?.defaultCapabilities,
    ...(openAiVendor(options) ? DOCUMENTED : (options.preset ?? presetAt(options.baseUrl))?.capabilities),
    ...defined(options.capabilities ?? {}),
    ...Object.fromEntries(options.wire?.lacks?.map((name) => [name, false]) ?? []),
  };
}
