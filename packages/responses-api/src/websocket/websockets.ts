import { isWindlassError } from "@windlass/protocol";
import { asObject, parseJson } from "@windlass/protocol/internal";
import type { EncodedRequest } from "../request/encoder.ts";
import type { EventStream } from "../transport/event-stream.ts";
import type { Http } from "../transport/http.ts";
import { type Chain, fullFrame, incrementalFrame } from "./frames.ts";
import { connectSocket, type ResponsesSocket } from "./socket.ts";

/** A response over a WebSocket. */
export interface SocketStream extends EventStream {
  /** Lets the next request continue from this response. Call it before `close`. */
  chain(response: Omit<Chain, "encoded">): void;
}

/** Opens a request's stream. It rejects only when no socket can be opened. */
export type WebSocketTransport = (encoded: EncodedRequest, signal: AbortSignal) => Promise<SocketStream>;

interface Link {
  readonly socket: ResponsesSocket;
  chain?: Chain;
}

/** Whether the server has refused to go on with this socket or this chain. */
function isStale(first: string | undefined): boolean {
  const event = asObject(parseJson(first ?? ""));
  const code = String(asObject(event.error).code ?? event.code);
  return event.type === "error" && /previous_response_not_found|connection_limit_reached/.test(code);
}

/** Makes the WebSocket transport. A socket serves request after request, and sends only new items when it can. */
export function createWebSocketTransport(http: Http, connectTimeoutMs: number): WebSocketTransport {
  let idle: Link[] = [];

  function takeIdle(encoded: EncodedRequest): { link: Link; frame: string } | undefined {
    idle = idle.filter((link) => link.socket.open);
    for (const [at, link] of idle.entries()) {
      const frame = incrementalFrame(encoded, link.chain);
      if (frame === undefined) continue;
      idle.splice(at, 1);
      return { link, frame };
    }
    const link = idle.shift();
    return link && { link, frame: fullFrame(encoded) };
  }

  function send(link: Link, frame: string, encoded: EncodedRequest, signal: AbortSignal): SocketStream {
    const source = { url: `${http.baseUrl}/responses`, secrets: http.secrets(), receivedAt: Date.now() };
    const inbox = link.socket.request(frame, source, signal);
    let closed = false;
    link.chain = undefined;
    return {
      source,
      read: async () => (await inbox.read())?.map((data) => ({ data })),
      chain(response) {
        const request = { ...encoded.request, input: [...encoded.request.input] };
        link.chain = { ...response, encoded: { ...encoded, request } };
      },
      close(state) {
        if (closed) return;
        closed = true;
        if (state !== "complete") return link.socket.destroy();
        link.socket.release();
        idle.push(link);
      },
    };
  }

  /** A kept socket may have died or forgotten its chain, and neither is worth a visible retry. */
  async function unlessStale(stream: SocketStream): Promise<SocketStream | undefined> {
    let first: ReturnType<EventStream["read"]> | undefined = stream.read();
    const stale = await first.then(
      (frames) => isStale(frames?.[0]?.data),
      (error: unknown) => isWindlassError(error) && error.code === "stream_interrupted",
    );
    if (stale) {
      stream.close();
      return undefined;
    }
    const read: EventStream["read"] = () => {
      const frames = first ?? stream.read();
      first = undefined;
      return frames;
    };
    return { ...stream, read };
  }

  return async (encoded, signal) => {
    const kept = takeIdle(encoded);
    const stream = kept && (await unlessStale(send(kept.link, kept.frame, encoded, signal)));
    if (stream) return stream;
    return send({ socket: await connectSocket(http, connectTimeoutMs, signal) }, fullFrame(encoded), encoded, signal);
  };
}
