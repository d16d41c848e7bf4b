import { abortError, isObject, type JsonObject } from "@windlass/protocol/internal";
import type { Http } from "../../transport/http.ts";
import { selfDescribing } from "./listed-facts.ts";
import { liteLlm } from "./litellm.ts";
import { llamaCpp } from "./llama-cpp.ts";
import { lmStudio } from "./lm-studio.ts";
import { ollama } from "./ollama.ts";
import { idsOf, type Probe, type Server } from "./server.ts";

function createProbe(http: Http, signal: AbortSignal): Probe {
  const root = http.baseUrl.replace(/\/v1$/, "");
  return async (path, { body, timeoutMs } = {}) => {
    const late = new AbortController();
    const timer = timeoutMs === undefined ? undefined : setTimeout(() => late.abort(), timeoutMs);
    try {
      const reply = await http.json(root + path, { body, signal: AbortSignal.any([signal, late.signal]) });
      return reply.status === 200 && isObject(reply.body) ? reply.body : undefined;
    } catch (error) {
      if (signal.aborted) throw abortError(signal);
      // Without this answer the kind of server is unknown, so the user must hear that the window may be wrong.
      if (timeoutMs === undefined) throw error;
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  };
}

/** Tells the kind of server from its `/models` entries. Other endpoints are asked only where those point to them. */
export async function recogniseServer(
  http: Http,
  entries: readonly JsonObject[],
  signal: AbortSignal,
  path = "/responses",
): Promise<Server> {
  const probe = createProbe(http, signal);
  const allOwnedBy = (owner: string): boolean => entries.length > 0 && entries.every((one) => one.owned_by === owner);
  if (allOwnedBy("llamacpp")) return llamaCpp(entries, probe);
  if (allOwnedBy("organization_owner")) return lmStudio(entries, probe);
  // LiteLLM names this owner for every model, whoever made it.
  if (allOwnedBy("openai")) return liteLlm(entries, probe);
  // Ollama's list has no mark of its own, but each of its names ends in a tag.
  const tagged = idsOf(entries).every((id) => /:[^/]+$/.test(id));
  if (tagged && (await probe("/api/version"))?.version) return ollama(entries, probe);
  return selfDescribing(entries, path);
}
