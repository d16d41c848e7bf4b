import type { HistoryItem, ModelClient, ModelEvent, ModelRequest, ToolSpec } from "@windlass/protocol";
import { abortError, errorMessage, hasImage } from "@windlass/protocol/internal";
import { fitImage } from "@windlass/tools";

/**
 * Makes a client that scales down any image that is too large for a provider, wherever it came from: an MCP server, a
 * script, a tool or a prompt. Each is scaled once, and a request without images goes straight through.
 */
export function withFittedImages(client: ModelClient): ModelClient {
  const fitted = new WeakMap<HistoryItem, HistoryItem>();
  /** By a conversation's tools, the latest history that held no image. */
  const imageless = new WeakMap<readonly ToolSpec[], readonly HistoryItem[]>();

  function sendsImages({ model, tools, input }: ModelRequest): boolean {
    if (!model.input_modalities.includes("image")) return false;
    const known = imageless.get(tools) ?? [];
    let at = 0;
    while (at < known.length && known[at] === input[at]) at++;
    if (input.slice(at).some(hasImage)) return true;
    imageless.set(tools, input.slice());
    return false;
  }

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    for (const item of request.input.filter(hasImage)) {
      if (fitted.has(item)) continue;
      const content = [...item.content];
      for (const [at, part] of content.entries()) {
        try {
          if (part.type === "image") content[at] = await fitImage(part, signal);
        } catch (error) {
          if (signal.aborted) throw abortError(signal);
          yield { type: "warning", message: `${errorMessage(error)} The provider may refuse it.` };
        }
      }
      fitted.set(item, content.every((part, at) => part === item.content[at]) ? item : { ...item, content });
    }
    yield* client.stream({ ...request, input: request.input.map((item) => fitted.get(item) ?? item) }, signal);
  }

  return {
    adapted: client.adapted,
    stream: (request, signal) => (sendsImages(request) ? stream(request, signal) : client.stream(request, signal)),
  };
}
