import { StringDecoder } from "node:string_decoder";
import { asObject, parseJson } from "@windlass/protocol/internal";
import { createParser } from "eventsource-parser";
import { type ResponseSource, responseError, serverError } from "../failures/server-error.ts";
import { cleanText, explanation } from "../failures/server-words.ts";
import type { EncodedRequest } from "../request/encoder.ts";
import { type EventStream, eventTooLargeError, type Frame, MAX_EVENT_BYTES } from "./event-stream.ts";
import { type HttpResponse, readText } from "./exchange.ts";
import type { Http } from "./http.ts";

const MAX_ERROR_BYTES = 256 * 1024;
const HEADERS = { accept: "text/event-stream", "content-type": "application/json" };

/** Reads a 200 reply that turned out to hold no events: a whole response, an error, or some other page. */
function framesOfPlainBody(text: string, source: ResponseSource): Frame[] | undefined {
  // A stream that ends before its first whole event was cut, like any other.
  if (/^\s*((data|event|id|retry)?:|$)/.test(text) || "event".startsWith(text) || "data".startsWith(text))
    return undefined;
  const body = asObject(parseJson(text));
  if (body.object === "response")
    return [{ data: JSON.stringify({ type: `response.${body.status}`, response: body }) }];
  if (Array.isArray(body.choices) || body.type === "message") return [{ data: text }];
  if (body.error) throw serverError(body, source);
  const start = cleanText(explanation(text), source.secrets ?? []).slice(0, 200);
  const hint = "Check the base URL, which usually ends in /v1, and that no login page or proxy is in the way.";
  const retryable = source.headers?.["content-type"]?.includes("event-stream");
  const message = `${source.url} answered 200, but not with an event stream: ${start}`;
  throw responseError({ code: "malformed_stream", hint, retryable }, message, source);
}

function frameReader(response: HttpResponse, source: ResponseSource): EventStream["read"] {
  const decoder = new StringDecoder();
  let frames: Frame[] = [];
  /** All text so far, until the first event shows that this is a stream. */
  let preamble: string | undefined = "";
  let tooLarge = false;
  let ended = false;
  const parser = createParser({
    maxBufferSize: MAX_EVENT_BYTES,
    onEvent: (frame) => frames.push(frame),
    onError(error) {
      tooLarge ||= error.type === "max-buffer-size-exceeded";
    },
  });
  return async () => {
    frames = [];
    while (frames.length === 0) {
      if (tooLarge || (preamble?.length ?? 0) > MAX_EVENT_BYTES) throw eventTooLargeError(source);
      if (ended) {
        const plain = preamble;
        preamble = undefined;
        return plain === undefined ? undefined : framesOfPlainBody(plain.trimEnd(), source);
      }
      const bytes = await response.read();
      ended = !bytes;
      // Some servers end their last event with the body instead of a blank line.
      let text = bytes ? decoder.write(bytes) : "\n\n";
      if (preamble === "") text = text.replace(/^\uFEFF/, "");
      if (preamble !== undefined) preamble += text;
      parser.feed(text);
    }
    preamble = undefined;
    return frames;
  };
}

/** Posts a request. A refusal is thrown by the first read, so that its headers can be looked at first. */
export async function openSse(http: Http, encoded: EncodedRequest, signal: AbortSignal): Promise<EventStream> {
  const url = `${http.baseUrl}${encoded.wire.path}`;
  const response = await http.open(url, {
    method: "POST",
    headers: { ...HEADERS, ...encoded.compiler.headers },
    body: encoded.body,
    signal,
  });
  const source = { url, headers: response.headers, secrets: http.secrets(), receivedAt: Date.now() };

  async function refusal(): Promise<never> {
    // The status stands even when the body that explains it never arrives.
    const { text } = await readText(response, MAX_ERROR_BYTES).catch(() => ({ text: "" }));
    throw serverError(parseJson(text) ?? text, source, response.status);
  }

  return { source, read: response.status < 300 ? frameReader(response, source) : refusal, close: response.close };
}
