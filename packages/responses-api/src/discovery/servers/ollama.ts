import type { ServedModelFacts } from "@windlass/protocol";
import { asObject, asObjects, asText, defined, type JsonObject } from "@windlass/protocol/internal";
import {
  asWindow,
  asWords,
  COMMON_EFFORTS,
  DETAIL_TIMEOUT_MS,
  idsOf,
  modalities,
  type Probe,
  type Server,
} from "./server.ts";

const LOAD_TIMEOUT_MS = 120_000;
/** A machine that is loading a model is slow to answer anything. */
const BUSY_TIMEOUT_MS = 15_000;
const SMALLEST_DEFAULT_WINDOW = 4096;

function fullName(name: string): string {
  return (/:[^/]+$/.test(name) ? name : `${name}:latest`).toLowerCase();
}

function loadedWindow(slug: string, shown: JsonObject, running: JsonObject | undefined): number | undefined {
  const loaded = asObjects(running?.models);
  const build = ({ details }: JsonObject): string => {
    const { family, parameter_size, quantization_level } = asObject(details);
    return JSON.stringify([family, parameter_size, quantization_level]);
  };
  const own = loaded.find((model) => fullName(String(model.name)) === fullName(slug));
  // Copies of a model share one runner, which is listed under the name that loaded it.
  return asWindow((own ?? loaded.find((model) => build(model) === build(shown)))?.context_length);
}

/** Ollama drops what does not fit without an error, so a window that cannot be read is taken to be its smallest. */
function ollamaFacts(slug: string, shown: JsonObject, running: JsonObject | undefined): ServedModelFacts {
  const info = asObject(shown.model_info);
  const trained = asWindow(info[`${asText(info["general.architecture"])}.context_length`]);
  const configured = asWindow(Number(/^num_ctx\s+(\d+)/m.exec(asText(shown.parameters) ?? "")?.[1]));
  const assumed = Math.min(configured ?? SMALLEST_DEFAULT_WINDOW, trained ?? Number.POSITIVE_INFINITY);
  // A hosted model is served with its whole window. So are those of a server that has no runners to list.
  const hosted = shown.remote_host !== undefined || (trained !== undefined && !shown.modelfile && !running);
  const can = asWords(shown.capabilities);
  return defined({
    server: "Ollama",
    context_window: hosted ? trained : (loadedWindow(slug, shown, running) ?? assumed),
    parameter_count: asWindow(info["general.parameter_count"]),
    input_modalities: modalities(can?.includes("vision")),
    supports_tools: can?.includes("tools"),
    reasoning_efforts: can && (can.includes("thinking") ? ["none", ...COMMON_EFFORTS, "max"] : []),
  });
}

/** Ollama, which shows a model's served window only while the model is loaded. */
export function ollama(entries: readonly JsonObject[], probe: Probe): Server {
  /**
   * A request without a prompt loads the model as a turn would. It is sent even for a loaded model, since another
   * client may have loaded it with a window that a turn does not get.
   */
  async function load(model: string): Promise<JsonObject | undefined> {
    await probe("/api/generate", { body: { model, stream: false }, timeoutMs: LOAD_TIMEOUT_MS });
    return probe("/api/ps", { timeoutMs: BUSY_TIMEOUT_MS });
  }

  return {
    local: "ollama",
    async describe(model, onLoading) {
      onLoading?.();
      const [shown, running] = await Promise.all([
        probe("/api/show", { body: { model }, timeoutMs: BUSY_TIMEOUT_MS }),
        load(model),
      ]);
      const listed = idsOf(entries).some((id) => fullName(id) === fullName(model));
      return shown || listed ? ollamaFacts(model, shown ?? {}, running) : undefined;
    },
    async list() {
      const models = await Promise.all(
        idsOf(entries).map(async (model) => {
          const shown = await probe("/api/show", { body: { model }, timeoutMs: DETAIL_TIMEOUT_MS });
          const can = asWords(shown?.capabilities);
          return { model, chats: can?.includes("completion") ?? true, tools: Number(can?.includes("tools") ?? true) };
        }),
      );
      return models
        .filter(({ chats }) => chats)
        .sort((a, b) => b.tools - a.tools)
        .map(({ model }) => model);
    },
  };
}
