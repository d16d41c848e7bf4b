import { createParser } from "eventsource-parser";
import { FLOODED, MAX_REPLY_LENGTH, type OnLost } from "./link.ts";
import { readMessage } from "./message-reader.ts";

function mended(text: string): string {
  const message = readMessage(text);
  return message ? JSON.stringify(message) : text;
}

function mendEvents(): TransformStream<string, string> {
  let parser: ReturnType<typeof createParser>;
  return new TransformStream({
    start(controller) {
      parser = createParser({
        onRetry: (ms) => controller.enqueue(`retry: ${ms}\n`),
        onEvent({ id, event = "message", data }) {
          const lines = mended(data).replaceAll("\n", "\ndata: ");
          controller.enqueue(`${id === undefined ? "" : `id: ${id}\n`}event: ${event}\ndata: ${lines}\n\n`);
        },
      });
    },
    transform: (text) => parser.feed(text),
  });
}

function mendJson(): TransformStream<string, string> {
  let whole = "";
  return new TransformStream({
    transform(text) {
      whole += text;
    },
    flush: (controller) => controller.enqueue(mended(whole)),
  });
}

/** A response whose size is limited, and whose messages are read as leniently as those of a stdio server. */
export function checkedResponse(response: Response, onLost: OnLost): Response {
  let length = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      length += chunk.length;
      if (length <= MAX_REPLY_LENGTH) return controller.enqueue(chunk);
      onLost(FLOODED);
      controller.error(new Error(FLOODED));
    },
  });
  const { status, statusText, headers } = response;
  const body = response.body
    ?.pipeThrough(limit)
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(/^text\/event-stream/i.test(headers.get("content-type") ?? "") ? mendEvents() : mendJson())
    .pipeThrough(new TextEncoderStream());
  return new Response(body, { status, statusText, headers: [...headers] });
}
