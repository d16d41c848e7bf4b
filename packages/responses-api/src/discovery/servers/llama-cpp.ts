import type { ServedModelFacts } from "@windlass/protocol";
import { asObject, defined, type JsonObject } from "@windlass/protocol/internal";
import { asFlag, asWindow, asWords, DETAIL_TIMEOUT_MS, idsOf, modalities, type Probe, type Server } from "./server.ts";

/** `n_ctx` is one slot's share of the served window. `n_ctx_train` says nothing about what fits. */
function llamaCppFacts(entry: JsonObject, props: JsonObject = {}): ServedModelFacts {
  const template = asObject(props.chat_template_caps);
  const { vision, audio } = asObject(props.modalities);
  return defined({
    server: "llama.cpp",
    context_window: asWindow(asObject(entry.meta).n_ctx) ?? asWindow(asObject(props.default_generation_settings).n_ctx),
    parameter_count: asWindow(asObject(entry.meta).n_params),
    input_modalities: modalities(vision, audio),
    supports_tools: asFlag(template.supports_tools),
    supports_parallel_tool_calls: asFlag(template.supports_parallel_tool_calls),
  });
}

/** `llama-server`, with one model or as a router for several. */
export function llamaCpp(entries: readonly JsonObject[], probe: Probe): Server {
  const router = entries.length > 1 || entries.some((entry) => entry.status !== undefined);
  return {
    local: "llamacpp",
    async describe(slug) {
      // A server with one model answers to any name.
      const entry = entries.find((one) => !router || one.id === slug || asWords(one.aliases)?.includes(slug));
      if (!entry) return undefined;
      const path = router ? `/props?model=${encodeURIComponent(slug)}` : "/props";
      return llamaCppFacts(entry, await probe(path, { timeoutMs: DETAIL_TIMEOUT_MS }));
    },
    list: async () => idsOf(entries),
  };
}
