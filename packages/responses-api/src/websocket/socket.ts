import type { Socket } from "node:net";
import { WindlassError } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import type { Dispatcher } from "undici";
import undici from "undici/lib/web/websocket/websocket.js";
import type { ResponseSource } from "../failures/server-error.ts";
import { closedError } from "../transport/connections.ts";
import { eventTooLargeError, MAX_EVENT_BYTES } from "../transport/event-stream.ts";
import type { Http } from "../transport/http.ts";
import { Inbox } from "../transport/inbox.ts";
import { networkError, timeoutError } from "../transport/network-errors.ts";

/** An open WebSocket to a provider, which carries one request at a time. */
export interface ResponsesSocket {
  readonly open: boolean;
  /** Sends a request, and returns where its reply frames arrive. */
  request(frame: string, source: ResponseSource, signal: AbortSignal): Inbox<string>;
  /** Ends the request. An idle socket does not keep the process alive. */
  release(): void;
  destroy(): void;
}

const ABNORMAL_CLOSURE = 1006;
const BETA_HEADER = { "openai-beta": "responses_websockets=2026-02-06" };

/** The WebSocket API has no way to pause, unref or cut its socket, so the socket is noted as the upgrade passes. */
function watched(dispatcher: Dispatcher, seen: { socket?: Socket; status?: number }): Dispatcher {
  const dispatch: Dispatcher["dispatch"] = (options, handler) =>
    dispatcher.dispatch(
      options,
      Object.assign(Object.create(handler), {
        onHeaders(status, ...rest) {
          seen.status = status;
          return handler.onHeaders?.call(this, status, ...rest) ?? true;
        },
        onUpgrade(status, headers, socket) {
          seen.socket = socket as Socket;
          handler.onUpgrade?.call(this, status, headers, socket);
        },
      } satisfies Dispatcher.DispatchHandler),
    );
  const webSocketOptions = { maxPayloadSize: MAX_EVENT_BYTES };
  return Object.create(dispatcher, { dispatch: { value: dispatch }, webSocketOptions: { value: webSocketOptions } });
}

/** Opens a socket on `/responses`, with the provider's credentials and through its proxy. */
export async function connectSocket(http: Http, timeoutMs: number, signal: AbortSignal): Promise<ResponsesSocket> {
  const endpoint = `${http.baseUrl}/responses`;
  const { url, headers, connection } = await http.prepareUpgrade(endpoint, signal);
  const seen: { socket?: Socket; status?: number } = {};
  const dispatcher = watched(connection.dispatcher, seen);
  const webSocket = new undici.WebSocket(url, { headers: { ...headers, ...BETA_HEADER }, dispatcher });
  let current: { inbox: Inbox<string>; source: ResponseSource; detach(): void } | undefined;
  let open = true;

  function destroy(): void {
    open = false;
    finish();
    seen.socket?.destroy();
    connection.destroy();
  }

  function begin(source: ResponseSource, abort: AbortSignal, connected: boolean): Inbox<string> {
    const ms = connected ? http.timeouts.idleMs : timeoutMs;
    const fail = (error: Error): void => {
      inbox.abort(error);
      destroy();
    };
    const socket = {
      pause: () => seen.socket?.pause(),
      resume: () => seen.socket?.resume(),
      timeoutMs: () => ms,
      onSilence: () => fail(timeoutError(endpoint, ms, connected)),
    };
    const inbox = new Inbox<string>(socket, ms);
    const onAbort = (): void => fail(abortError(abort));
    current = { inbox, source, detach: () => abort.removeEventListener("abort", onAbort) };
    abort.addEventListener("abort", onAbort);
    if (abort.aborted) onAbort();
    return inbox;
  }

  function finish(): void {
    current?.inbox.end();
    current?.detach();
    current = undefined;
  }

  webSocket.addEventListener("open", finish);
  webSocket.addEventListener("message", ({ data }) => typeof data === "string" && current?.inbox.push(data));
  function closeError(code: number, source: ResponseSource): Error {
    const { socket, status } = seen;
    if (status) return new WindlassError("connection", `${endpoint} answered ${status}.`);
    // undici gives no reason when it drops a socket for a frame over the limit. If the socket has neither ended nor
    // failed, the server did not close it, so that must be the cause.
    const dropped = code === ABNORMAL_CLOSURE && socket && !socket.readableEnded && !socket.errored;
    if (dropped) return eventTooLargeError(source);
    return networkError(new Error(`the WebSocket closed (${code})`), endpoint, socket !== undefined);
  }

  webSocket.addEventListener("close", ({ code }) => {
    current?.inbox.end(connection.closed ? closedError() : closeError(code, current.source));
    destroy();
  });
  await begin({ url: endpoint }, signal, false).read();

  return {
    get open() {
      return open;
    },
    request(frame, source, abort) {
      const inbox = begin(source, abort, true);
      seen.socket?.ref();
      if (open) webSocket.send(frame);
      return inbox;
    },
    release() {
      finish();
      seen.socket?.resume().unref();
    },
    destroy,
  };
}
