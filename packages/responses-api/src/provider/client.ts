import {
  abortError,
  errorMessage,
  type ModelClient,
  type ModelEvent,
  type ModelRequest,
  resolvedContextWindow,
  toWindlassError,
} from "@windlass/protocol";
import { readRateLimits } from "../failures/rate-limits.ts";
import type { RequestTarget } from "../request/dialect.ts";
import { createRequestEncoder, type EncodedRequest } from "../request/encoder.ts";
import { createEventMapper } from "../stream/mapper.ts";
import type { EventStream } from "../transport/event-stream.ts";
import type { Http } from "../transport/http.ts";
import { checkedTimeout } from "../transport/options.ts";
import { pause, type RetryOptions, retryDelay, retryPolicy } from "../transport/retry.ts";
import { openSse } from "../transport/sse.ts";
import type { SocketStream, WebSocketTransport } from "../websocket/websockets.ts";
import { endedEarlyError, mapFrames } from "./read-response.ts";

/** The client's own settings. */
export interface ClientOptions extends RetryOptions {
  /** How long opening a WebSocket may take before HTTP is used instead. Default: 15 seconds. */
  readonly websocketConnectTimeoutMs?: number;
}

type AnyStream = EventStream & Partial<SocketStream>;

/** Keeps the connection of a finished response, and on a WebSocket lets the next request continue from it. */
function keep(stream: AnyStream, lastEvents: readonly ModelEvent[]): void {
  const last = lastEvents.at(-1);
  // After a warning, the server's copy of the response may hold items that history does not.
  if (last?.type === "completed" && last.responseId && !lastEvents.some((event) => event.type === "warning")) {
    const output = lastEvents.flatMap((event) => (event.type === "item" ? event.item : []));
    stream.chain?.({ responseId: last.responseId, output });
  }
  stream.close("complete");
}

/** Joins the compiler, a transport and the mapper, inside one retry budget. */
export function createClient(http: Http, target: RequestTarget, options: ClientOptions): ModelClient {
  const encode = createRequestEncoder(target);
  const policy = retryPolicy(options);
  const socketTimeout = checkedTimeout("The WebSocket connect timeout", options.websocketConnectTimeoutMs ?? 15_000);
  let useWebSockets = target.capabilities.websockets;
  let webSockets: Promise<WebSocketTransport> | undefined;
  let reached = false;

  async function open(encoded: EncodedRequest, signal: AbortSignal, notices: ModelEvent[]): Promise<AnyStream> {
    if (useWebSockets) {
      webSockets ??= import("../websocket/websockets.ts").then((module) =>
        module.createWebSocketTransport(http, socketTimeout),
      );
      try {
        return await (await webSockets)(encoded, signal);
      } catch (error) {
        if (/^(cancelled|auth)$/.test(toWindlassError(error).code) || signal.aborted) throw error;
        useWebSockets = false;
        notices.push({ type: "warning", message: `Using HTTP, since no WebSocket opened: ${errorMessage(error)}` });
      }
    }
    return openSse(http, encoded, signal);
  }

  /** One try, as batches of events. */
  async function* attempt(encoded: EncodedRequest, signal: AbortSignal): AsyncGenerator<readonly ModelEvent[]> {
    const notices: ModelEvent[] = [];
    const stream = await open(encoded, signal, notices);
    try {
      reached = true;
      const { source } = stream;
      const limits = readRateLimits(source.headers ?? {}, source.receivedAt);
      if (limits.length > 0) notices.push({ type: "rate_limits", limits });
      if (notices.length > 0) yield notices;
      const mapper = createEventMapper({
        origin: target.origin,
        findTool: encoded.findTool,
        maxOutputTokens: encoded.request.maxOutputTokens || undefined,
        contextWindow: resolvedContextWindow(encoded.request.model) ?? undefined,
        ...source,
      });
      while (!mapper.completed) {
        const frames = await stream.read();
        if (!frames) throw endedEarlyError(source);
        const { events, failure } = mapFrames(frames, mapper, source);
        if (mapper.completed) keep(stream, events);
        if (events.length > 0) yield events;
        if (failure) throw failure;
      }
    } finally {
      stream.close();
    }
  }

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const encoded = encode(request);
    for (const { warning } of encoded.decisions) if (warning) yield { type: "warning", message: warning };
    for (let retry = 1; ; retry++) {
      try {
        if (signal.aborted) throw abortError(signal);
        for await (const events of attempt(encoded, signal)) {
          for (const event of events) {
            if (signal.aborted) throw abortError(signal);
            yield event;
          }
        }
        return;
      } catch (thrown) {
        if (signal.aborted) throw abortError(signal);
        const error = toWindlassError(thrown);
        const delayMs = retryDelay(error, retry, reached, policy);
        if (delayMs === undefined) throw error;
        yield { type: "retry", attempt: retry, maxAttempts: policy.maxRetries, delayMs, error: error.toJSON() };
        await pause(delayMs, signal);
      }
    }
  }

  return { stream };
}
