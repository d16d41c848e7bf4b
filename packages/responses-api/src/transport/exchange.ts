import { abortError } from "@windlass/protocol/internal";
import type { Dispatcher } from "undici";
import type { PooledConnection } from "./connections.ts";
import type { Headers } from "./credentials.ts";
import { Inbox } from "./inbox.ts";
import { networkError, timeoutError } from "./network-errors.ts";
import { publicUrl } from "./options.ts";

/** A URL with the parts that each request needs, which `URL` would work out anew each time. */
export interface Target {
  readonly url: URL;
  readonly origin: string;
  readonly path: string;
}

/** One request. */
export interface HttpRequest {
  readonly method: "GET" | "POST";
  readonly headers?: Headers;
  readonly body?: Buffer;
  readonly signal: AbortSignal;
}

/** A response whose body is still arriving. The reader must call `close`. */
export interface HttpResponse {
  readonly status: number;
  readonly headers: Headers;
  /** All bytes that have arrived since the last read, or undefined at the end. */
  read(): Promise<Buffer | undefined>;
  /** Frees the connection. After `complete`, the body's end may still follow, and the connection is then kept. */
  close(state?: "complete"): void;
}

/** The limits of one exchange. */
export interface Timeouts {
  readonly connectMs: number;
  readonly idleMs: number;
}

/** How long a stream's end may trail its last event. */
const END_GRACE_MS = 100;
const HEAD_ARRIVED = Buffer.alloc(0);

/** Sends a request on a connection, and resolves when the response's headers are in. */
export async function exchange(
  connection: PooledConnection,
  { url, origin, path }: Target,
  request: HttpRequest,
  timeouts: Timeouts,
): Promise<HttpResponse> {
  const { method, body, signal } = request;
  if (signal.aborted) {
    connection.release();
    throw abortError(signal);
  }
  const headers: Record<string, string> = {};
  let status = 0;
  let socket: Dispatcher.DispatchController | undefined;
  let closed = false;

  const fail = (error: Error): void => {
    if (!inbox.ended) connection.destroy();
    inbox.abort(error);
  };
  const onAbort = (): void => fail(abortError(signal));
  const timeoutMs = (): number => (socket ? timeouts.idleMs : timeouts.connectMs);
  const source = {
    pause: () => socket?.pause(),
    resume: () => socket?.resume(),
    timeoutMs,
    onSilence: () => fail(timeoutError(publicUrl(url), timeoutMs(), socket !== undefined)),
  };
  const inbox = new Inbox<Buffer>(source, Math.min(timeouts.connectMs, timeouts.idleMs));
  signal.addEventListener("abort", onAbort);
  let keep = (): void => connection.release();

  const head = inbox.read();
  connection.dispatcher.dispatch(
    { origin, path, method, headers: request.headers, body },
    {
      onRequestStart(controller) {
        socket = controller;
      },
      onResponseStart(_, statusCode, received) {
        if (statusCode < 200) return;
        status = statusCode;
        for (const name in received) headers[name] = String(received[name]);
        inbox.push(HEAD_ARRIVED);
      },
      onResponseData: (_, chunk) => inbox.push(chunk),
      onResponseEnd() {
        if (!inbox.ended) keep();
        inbox.end();
      },
      onResponseError(_, error) {
        inbox.end(networkError(error, publicUrl(url), status !== 0));
        connection.destroy();
      },
    },
  );

  async function endsSoon(): Promise<boolean> {
    const giveUp = (): void => inbox.end(new Error("The stream stayed open."));
    // In a busy process the end may be waiting unread when the timer fires, so the sockets get one more turn.
    const timer = setTimeout(() => setImmediate(giveUp), END_GRACE_MS);
    try {
      while (await inbox.read());
      return true;
    } catch {
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  function close(state?: "complete"): void {
    signal.removeEventListener("abort", onAbort);
    if (closed || inbox.ended) return;
    closed = true;
    if (state === "complete") {
      keep = () => {};
      connection.releaseAfter(endsSoon());
    } else {
      inbox.end();
      connection.destroy();
    }
  }

  let first: Buffer[] | undefined;
  try {
    first = await head;
  } catch (error) {
    close();
    throw error;
  }
  return {
    status,
    headers,
    close,
    async read() {
      const pieces = first && first.length > 1 && !signal.aborted ? first.slice(1) : await inbox.read();
      first = undefined;
      return pieces && (pieces.length === 1 ? pieces[0] : Buffer.concat(pieces));
    },
  };
}

/** Reads a body as text and closes the response. It stops early, with `whole: false`, past `maxBytes`. */
export async function readText(response: HttpResponse, maxBytes: number): Promise<{ text: string; whole: boolean }> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    for (let piece = await response.read(); piece; piece = await response.read()) {
      pieces.push(piece);
      size += piece.length;
      if (size > maxBytes) break;
    }
  } finally {
    response.close();
  }
  return { text: new TextDecoder().decode(Buffer.concat(pieces, Math.min(size, maxBytes))), whole: size <= maxBytes };
}
