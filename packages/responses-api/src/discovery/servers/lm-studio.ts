import type { ServedModelFacts } from "@windlass/protocol";
import { asObject, asObjects, defined, type JsonObject } from "@windlass/protocol/internal";
import { asWindow, asWords, COMMON_EFFORTS, idsOf, modalities, type Probe, type Server } from "./server.ts";

interface StudioModel {
  readonly loaded: boolean;
  readonly embeds: boolean;
  readonly facts: ServedModelFacts;
}

// In both versions, a model that is not loaded has no served window yet, and its maximum is the best bound. A model
// that was not trained for tools still gets them, through a general template, so tools are never reported missing.

/** Reads `/api/v1/models`. A model answers to its key and to the id of each loaded instance. */
function readCurrent(reply: JsonObject | undefined): [unknown, StudioModel][] {
  return asObjects(reply?.models).flatMap((model) => {
    const instances = asObjects(model.loaded_instances);
    const can = asObject(model.capabilities);
    const efforts = COMMON_EFFORTS.filter((one) => asWords(asObject(can.reasoning).allowed_options)?.includes(one));
    const describe = (instance: JsonObject | undefined): StudioModel => ({
      loaded: instance !== undefined,
      embeds: model.type === "embedding",
      facts: defined({
        server: "LM Studio",
        context_window: asWindow(asObject(instance?.config).context_length) ?? asWindow(model.max_context_length),
        input_modalities: modalities(can.vision),
        supports_tools: can.trained_for_tool_use === true || undefined,
        reasoning_efforts: efforts.length > 0 ? efforts : undefined,
      }),
    });
    return [
      [model.key, describe(instances[0])],
      ...instances.map((one): [unknown, StudioModel] => [one.id, describe(one)]),
    ];
  });
}

/** Reads `/api/v0/models`. */
function readOlder(reply: JsonObject | undefined): [unknown, StudioModel][] {
  return asObjects(reply?.data).map((model) => [
    model.id,
    {
      loaded: model.state === "loaded",
      embeds: model.type === "embeddings",
      facts: defined({
        server: "LM Studio",
        context_window: asWindow(model.loaded_context_length) ?? asWindow(model.max_context_length),
        input_modalities: modalities(model.type === "vlm"),
        supports_tools: asWords(model.capabilities)?.includes("tool_use") || undefined,
      }),
    },
  ]);
}

/** LM Studio, which describes its models in a REST API of its own. */
export function lmStudio(entries: readonly JsonObject[], probe: Probe): Server {
  async function read(): Promise<Map<unknown, StudioModel>> {
    const current = readCurrent(await probe("/api/v1/models"));
    return new Map(current.length > 0 ? current : readOlder(await probe("/api/v0/models")));
  }
  return {
    local: "lmstudio",
    describe: async (slug) => (await read()).get(slug)?.facts,
    async list() {
      const models = await read();
      const loaded = (id: string): number => Number(models.get(id)?.loaded ?? false);
      return idsOf(entries)
        .filter((id) => !models.get(id)?.embeds)
        .sort((a, b) => loaded(b) - loaded(a));
    },
  };
}
