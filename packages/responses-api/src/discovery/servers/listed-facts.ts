import type { ServedModelFacts } from "@windlass/protocol";
import { asObject, defined, isObject, type JsonObject } from "../../json.ts";
import { asFlag, asWindow, asWords, COMMON_EFFORTS, idsOf, modalities, type Server } from "./server.ts";

function openRouterFacts(entry: JsonObject): ServedModelFacts {
  const parameters = asWords(entry.supported_parameters);
  const inputs = asWords(asObject(entry.architecture).input_modalities);
  const efforts = parameters && (parameters.includes("reasoning") ? COMMON_EFFORTS : []);
  return {
    server: "OpenRouter",
    cacheable: true,
    context_window: asWindow(asObject(entry.top_provider).context_length) ?? asWindow(entry.context_length),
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

/** The names that plain lists give the window. */
const WINDOW_KEYS = ["max_model_len", "max_input_tokens", "context_length", "context_window", "max_context_length"];

function listedFacts(entry: JsonObject, entries: readonly JsonObject[]): ServedModelFacts {
  if (isObject(entry.top_provider)) return openRouterFacts(entry);
  const { limits, supports } = asObject(entry.capabilities);
  if (isObject(limits)) return copilotFacts(limits, asObject(supports));
  // A vLLM adapter has the window of the model that it adapts.
  const parent = entries.find(({ id }) => id === entry.parent);
  const windows = [...WINDOW_KEYS.map((key) => entry[key]), asObject(entry.meta).n_ctx, parent?.max_model_len];
  return {
    server: entry.owned_by === "vllm" ? "vLLM" : "model list",
    context_window: windows.map(asWindow).find(Boolean),
  };
}

/** Copilot also lists models that are turned off, or that only its other endpoints serve. */
function takesResponses(entry: JsonObject): boolean {
  const endpoints = asWords(entry.supported_endpoints);
  return (
    asObject(entry.policy).state !== "disabled" && (endpoints?.some((path) => path.endsWith("/responses")) ?? true)
  );
}

/** A server that says all it has to say in `/models`: vLLM, OpenRouter, Copilot and any plain list. */
export function selfDescribing(entries: readonly JsonObject[]): Server {
  const find = (slug: string): JsonObject | undefined => entries.find(({ id }) => id === slug);
  return {
    async describe(slug) {
      // OpenRouter takes routing suffixes, such as `:nitro`, that it does not list.
      const routed = find(slug.replace(/:\w+$/, ""));
      const entry = find(slug) ?? (routed?.top_provider ? routed : undefined);
      return entry && defined(listedFacts(entry, entries));
    },
    list: async () => idsOf(entries.filter(takesResponses)),
  };
}
