import {
  type EventMapper,
  type ModelClient,
  type ModelEvent,
  type ModelRequest,
  type RetryOptions,
  resolvedContextWindow,
  type Wire,
} from "@windlass/protocol";
import {
  abortError,
  errorMessage,
  finalError,
  pause,
  retryDelay,
  retryPolicy,
  toWindlassError,
} from "@windlass/protocol/internal";
import { readRateLimits } from "../failures/rate-limits.ts";
import { type ResponseSource, serverError } from "../failures/server-error.ts";
import { createRequestEncoder, type EncodedRequest } from "../request/encoder.ts";
import type { EventStream } from "../transport/event-stream.ts";
import type { Http } from "../transport/http.ts";
import { networkCode, UNREACHABLE } from "../transport/network-errors.ts";
import { checkedTimeout } from "../transport/options.ts";
import { openSse } from "../transport/sse.ts";
import type { SocketStream, WebSocketTransport } from "../websocket/websockets.ts";
import { findWorkarounds } from "../workarounds/find-workarounds.ts";
import type { Workarounds } from "../workarounds/workarounds.ts";
import { mapFrames, withUsage } from "./read-response.ts";

/** The client's own settings. */
export interface ClientOptions extends RetryOptions {
  /** How long opening a WebSocket may take before HTTP is used instead. Default: 15 seconds. */
  readonly websocketConnectTimeoutMs?: number;
}

type AnyStream = EventStream & Partial<SocketStream>;

/** The pause after a WebSocket fails to open starts at a minute, and doubles up to this. */
const MAX_SOCKET_PAUSE_MINUTES = 60;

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

/**
 * Joins the compiler, a transport and the mapper, inside one retry budget. A request that is refused for its form is
 * changed and sent again at once. That spends no retry, and it ends because each change can be made only once.
 */
export function createClient(http: Http, wire: Wire, workarounds: Workarounds, options: ClientOptions): ModelClient {
  const encode = createRequestEncoder(wire);
  const policy = retryPolicy(options);
  const socketTimeout = checkedTimeout("The WebSocket connect timeout", options.websocketConnectTimeoutMs ?? 15_000);
  let socketFailures = 0;
  let nextSocketAt = 0;
  let webSockets: Promise<WebSocketTransport> | undefined;
  let reached = false;

  async function openSocket(encoded: EncodedRequest, signal: AbortSignal, notices: ModelEvent[]): Promise<AnyStream> {
    webSockets ??= import("../websocket/websockets.ts").then((module) =>
      module.createWebSocketTransport(http, socketTimeout),
    );
    try {
      const socket = await (await webSockets)(encoded, signal);
      socketFailures = 0;
      return socket;
    } catch (error) {
      if (/^(cancelled|auth)$/.test(toWindlassError(error).code) || signal.aborted) throw error;
      const message = `Using HTTP for now, since no WebSocket opened: ${errorMessage(error)}`;
      if (socketFailures === 0) notices.push({ type: "warning", message });
      nextSocketAt = Date.now() + Math.min(2 ** socketFailures++, MAX_SOCKET_PAUSE_MINUTES) * 60_000;
    }
    return openSse(http, encoded, signal);
  }

  function mapperFor({ compiler, request, target }: EncodedRequest, source: ResponseSource): EventMapper {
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

  // This is one generator on purpose: nested generators would add promises to every event.
  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { slug } = request.model;
    const known = workarounds.known(slug);
    let form = known;
    let encoded = encode(form.adapt(request), form.target);
    let events: ModelEvent[] = encoded.warnings.map((message) => ({ type: "warning", message }));
    try {
      for (let retry = 1; ; ) {
        let response: AnyStream | undefined;
        let mapper: EventMapper | undefined;
        let accepted = false;
        try {
          if (signal.aborted) throw abortError(signal);
          const useWebSockets = form.target.capabilities.websockets && Date.now() >= nextSocketAt;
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
            if (accepted || events.length === 0) continue;
            accepted = true;
            const message = form === known ? undefined : workarounds.confirm(slug, form);
            if (message) events.unshift({ type: "warning", message });
          }
        } catch (thrown) {
          response?.close();
          if (signal.aborted) throw abortError(signal);
          const error = withUsage(toWindlassError(thrown), mapper?.usage);
          yield* events.splice(0);
          const changed = accepted ? undefined : workarounds.extend(form, findWorkarounds(error, encoded));
          if (changed) {
            form = changed;
            encoded = encode(form.adapt(request), form.target);
            continue;
          }
          // A server that has answered before may be restarting. If it has never answered, the address is probably
          // wrong, and waiting will not help.
          const absent = !reached && UNREACHABLE.test(networkCode(error));
          const delayMs = absent ? undefined : retryDelay(error, retry, policy);
          if (delayMs === undefined) throw finalError(error, retry - 1);
          yield { type: "retry", attempt: retry++, maxAttempts: policy.maxRetries, delayMs, error: error.toJSON() };
          await pause(delayMs, signal);
        } finally {
          response?.close();
        }
      }
    } finally {
      encoded.release();
    }
  }

  return { stream, adapted: true };
}
