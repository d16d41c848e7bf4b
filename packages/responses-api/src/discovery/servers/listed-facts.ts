import type { ServedModelFacts } from "@windlass/protocol";
import { asObject, defined, isObject, type JsonObject } from "@windlass/protocol/internal";
import { asFlag, asWindow, asWords, COMMON_EFFORTS, idsOf, modalities, pricesPerToken, type Server } from "./server.ts";

function openRouterFacts(entry: JsonObject): ServedModelFacts {
  const parameters = asWords(entry.supported_parameters);
  const inputs = asWords(asObject(entry.architecture).input_modalities);
  const efforts = parameters && (parameters.includes("reasoning") ? COMMON_EFFORTS : []);
  const { prompt, completion, input_cache_read, input_cache_write } = asObject(entry.pricing);
  return {
    server: "OpenRouter",
    cacheable: true,
    context_window: asWindow(asObject(entry.top_provider).context_length) ?? asWindow(entry.context_length),
    max_output_tokens: asWindow(asObject(entry.top_provider).max_completion_tokens),
    prices: pricesPerToken(prompt, completion, input_cache_read, input_cache_write),
    input_modalities: modalities(inputs?.includes("image"), inputs?.includes("audio")),
    supports_tools: parameters?.includes("tools"),
    reasoning_efforts: asWords(asObject(entry.reasoning).supported_efforts) ?? efforts,
  };
}

function copilotFacts(limits: JsonObject, supports: JsonObject): ServedModelFacts {
  return {
    server: "Copilot",
    cacheable: true,
    context_window: asWindow(limits.max_prompt_tokens) ?? asWindow(limits.max_context_window_tokens),
    input_modalities: modalities(supports.vision === true),
    supports_tools: asFlag(supports.tool_calls),
    supports_parallel_tool_calls: asFlag(supports.parallel_tool_calls),
    reasoning_efforts: asWords(supports.reasoning_effort),
  };
}

function anthropicFacts(entry: JsonObject, can: JsonObject): ServedModelFacts {
  const has = (capability: unknown): boolean => asObject(capability).supported === true;
  const efforts = Object.entries(asObject(can.effort)).flatMap(([effort, support]) => (has(support) ? effort : []));
  return {
    server: "Anthropic",
    cacheable: true,
    context_window: asWindow(entry.max_input_tokens),
    max_output_tokens: asWindow(entry.max_tokens),
    input_modalities: modalities(has(can.image_input)),
    supports_parallel_tool_calls: true,
    supports_adaptive_thinking: has(asObject(asObject(can.thinking).types).adaptive),
    // A model without levels of effort gets a budget of thinking tokens for each common one.
    reasoning_efforts: efforts.length > 0 || !has(can.thinking) ? efforts : COMMON_EFFORTS,
  };
}

/** The names that plain lists give the window. */
const WINDOW_KEYS = ["max_model_len", "max_input_tokens", "context_length", "context_window", "max_context_length"];

function listedFacts(entry: JsonObject, entries: readonly JsonObject[]): ServedModelFacts {
  if (isObject(entry.top_provider)) return openRouterFacts(entry);
  const can = asObject(entry.capabilities);
  const { limits, supports } = can;
  if (isObject(can.image_input)) return anthropicFacts(entry, can);
  if (isObject(limits)) return copilotFacts(limits, asObject(supports));
  // A vLLM adapter has the window of the model that it adapts.
  const parent = entries.find(({ id }) => id === entry.parent);
  const windows = [...WINDOW_KEYS.map((key) => entry[key]), asObject(entry.meta).n_ctx, parent?.max_model_len];
  return {
    server: entry.owned_by === "vllm" ? "vLLM" : "model list",
    context_window: windows.map(asWindow).find(Boolean),
    // These are the names that Groq, Mistral, Fireworks and Moonshot use.
    max_output_tokens: asWindow(entry.max_completion_tokens),
    input_modalities: modalities(can.vision ?? entry.supports_image_input ?? entry.supports_image_in),
    supports_tools: asFlag(can.function_calling ?? entry.supports_tools),
  };
}

/** Copilot also lists models that are turned off, or that only its other endpoints serve. */
function isServedAt(path: string, entry: JsonObject): boolean {
  const endpoints = asWords(entry.supported_endpoints);
  return (
    asObject(entry.policy).state !== "disabled" && (endpoints?.some((endpoint) => endpoint.endsWith(path)) ?? true)
  );
}

/** A server that describes its models in `/models` alone: vLLM, OpenRouter, Anthropic, Copilot and any plain list. */
export function selfDescribing(entries: readonly JsonObject[], path = "/responses"): Server {
  const find = (slug: string): JsonObject | undefined => entries.find(({ id }) => id === slug);
  return {
    async describe(slug) {
      // OpenRouter takes routing suffixes, such as `:nitro`, that it does not list.
      const routed = find(slug.replace(/:\w+$/, ""));
      // Anthropic lists some models only under their dated names.
      const dated = entries.find(({ id, type }) => type === "model" && String(id).replace(/-\d{8}$/, "") === slug);
      const entry = find(slug) ?? (routed?.top_provider ? routed : dated);
      return entry && defined(listedFacts(entry, entries));
    },
    list: async () => idsOf(entries.filter((entry) => isServedAt(path, entry))),
  };
}
