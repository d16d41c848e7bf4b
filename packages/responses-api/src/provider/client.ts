import type { RequestTarget } from "@windlass/protocol";
import {
  type EventMapper,
  type ModelClient,
  type ModelEvent,
  type ModelRequest,
  resolvedContextWindow,
  type Wire,
} from "@windlass/protocol";
import { abortError, errorMessage, toWindlassError } from "@windlass/protocol/internal";
import { readRateLimits } from "../failures/rate-limits.ts";
import { type ResponseSource, serverError } from "../failures/server-error.ts";
import { createRequestEncoder, type EncodedRequest } from "../request/encoder.ts";
import type { EventStream } from "../transport/event-stream.ts";
import type { Http } from "../transport/http.ts";
import { checkedTimeout } from "../transport/options.ts";
import { pause, type RetryOptions, retryDelay, retryPolicy } from "../transport/retry.ts";
import { openSse } from "../transport/sse.ts";
import type { SocketStream, WebSocketTransport } from "../websocket/websockets.ts";
import { mapFrames, withUsage } from "./read-response.ts";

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
    stream.chain?.({
      responseId: last.responseId,
      output: lastEvents.flatMap((event) => (event.type === "item" ? event.item : [])),
    });
  }
  stream.close("complete");
}

/** Joins the compiler, a transport and the mapper, inside one retry budget. */
export function createClient(http: Http, wire: Wire, target: RequestTarget, options: ClientOptions): ModelClient {
  const encode = createRequestEncoder(wire);
  const policy = retryPolicy(options);
  const socketTimeout = checkedTimeout("The WebSocket connect timeout", options.websocketConnectTimeoutMs ?? 15_000);
  let useWebSockets = target.capabilities.websockets;
  let webSockets: Promise<WebSocketTransport> | undefined;
  let reached = false;

  async function openSocket(encoded: EncodedRequest, signal: AbortSignal, notices: ModelEvent[]): Promise<AnyStream> {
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
    return openSse(http, encoded, signal);
  }

  function mapperFor({ compiler, request }: EncodedRequest, source: ResponseSource): EventMapper {
    const { url, headers, secrets, receivedAt } = source;
    const context = {
      url,
      headers,
      secrets,
      receivedAt,
      origin: target.origin,
      findTool: compiler.findTool,
      maxOutputTokens: request.maxOutputTokens || undefined,
      contextWindow: resolvedContextWindow(request.model) ?? undefined,
    };
    return wire.createMapper(context, (payload) => serverError(payload, source));
  }

  // One generator does it all, since each further one would cost every event another round of promises.
  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const encoded = encode(request, target);
    let events: ModelEvent[] = encoded.warnings.map((message) => ({ type: "warning", message }));
    try {
      for (let retry = 1; ; retry++) {
        let response: AnyStream | undefined;
        let mapper: EventMapper | undefined;
        try {
          if (signal.aborted) throw abortError(signal);
          response = await (useWebSockets ? openSocket(encoded, signal, events) : openSse(http, encoded, signal));
          reached = true;
          const { source } = response;
          const limits = readRateLimits(source.headers ?? {}, source.receivedAt);
          if (limits.length > 0) events.push({ type: "rate_limits", limits });
          mapper = mapperFor(encoded, source);
          for (let failure: unknown; ; ) {
            for (const event of events.splice(0)) {
              if (signal.aborted) throw abortError(signal);
              yield event;
            }
            if (failure) throw failure;
            if (mapper.completed) return;
            const frames = await response.read();
            ({ events, failure } = mapFrames(frames, mapper, source));
            if (mapper.completed) keep(response, events);
          }
        } catch (thrown) {
          response?.close();
          if (signal.aborted) throw abortError(signal);
          const error = withUsage(toWindlassError(thrown), mapper?.usage);
          const delayMs = retryDelay(error, retry, reached, policy);
          yield* events.splice(0);
          if (delayMs === undefined) throw error;
          yield { type: "retry", attempt: retry, maxAttempts: policy.maxRetries, delayMs, error: error.toJSON() };
          await pause(delayMs, signal);
        } finally {
          response?.close();
        }
      }
    } finally {
      encoded.release();
    }
  }

  return { stream };
}
