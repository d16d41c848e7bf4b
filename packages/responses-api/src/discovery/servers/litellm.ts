import type { ServedModelFacts } from "@windlass/protocol";
import { asObjects, asText, defined, type JsonObject } from "@windlass/protocol/internal";
import { selfDescribing } from "./listed-facts.ts";
import { asWindow, COMMON_EFFORTS, idsOf, modalities, type Probe, pricesPerToken, type Server } from "./server.ts";

/** LiteLLM also says false for a model that it knows nothing of, so only its true is taken as a fact. */
function liteLlmFacts(group: JsonObject): ServedModelFacts {
  return defined({
    server: "LiteLLM",
    cacheable: true,
    context_window: asWindow(group.max_input_tokens),
    max_output_tokens: asWindow(group.max_output_tokens),
    // It gives a price of zero to a model that it does not know.
    prices: pricesPerToken(group.input_cost_per_token || undefined, group.output_cost_per_token),
    input_modalities: modalities(group.supports_vision || undefined),
    supports_tools: group.supports_function_calling === true || undefined,
    supports_parallel_tool_calls: group.supports_parallel_function_calling === true || undefined,
    reasoning_efforts: group.supports_reasoning === true ? COMMON_EFFORTS : undefined,
  });
}

/** A LiteLLM proxy, or any other server whose list looks like one's. */
export function liteLlm(entries: readonly JsonObject[], probe: Probe): Server {
  async function groups(): Promise<Map<unknown, JsonObject>> {
    return new Map(asObjects((await probe("/model_group/info"))?.data).map((group) => [group.model_group, group]));
  }
  return {
    async describe(slug) {
      const group = (await groups()).get(slug);
      return group ? liteLlmFacts(group) : selfDescribing(entries).describe(slug);
    },
    async list() {
      const known = await groups();
      const chats = (id: string): boolean => ["chat", "responses"].includes(asText(known.get(id)?.mode) ?? "chat");
      return idsOf(entries).filter((id) => chats(id) && !id.includes("*"));
    },
  };
}
