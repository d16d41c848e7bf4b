import { WindlassError } from "@windlass/protocol";
import { parseJson } from "@windlass/protocol/internal";
import { type ConnectionPool, closedError, createConnectionPool, type PooledConnection } from "./connections.ts";
import { checkedHeaders, createCredentials, type Headers } from "./credentials.ts";
import { exchange, type HttpRequest, type HttpResponse, readText, type Target, type Timeouts } from "./exchange.ts";
import { HUNG_UP, networkCode } from "./network-errors.ts";
import { checkedTimeout, type HttpOptions, parseBaseUrl, publicUrl } from "./options.ts";

/** A small request with a JSON reply. It is a POST when it has a body. */
interface JsonRequest {
  readonly body?: unknown;
  readonly headers?: Headers;
  readonly signal: AbortSignal;
  /** A larger reply is refused. Default: 16 MiB. */
  readonly maxBytes?: number;
}

/** The reply to a {@link JsonRequest}, whatever its status. */
interface JsonResponse {
  readonly status: number;
  readonly headers: Headers;
  /** Undefined when the reply is not JSON. */
  readonly body: unknown;
}

/**
 * The one way to a provider. The key, the configured headers and the query parameters go to the base URL's origin
 * and to no other, and redirects are never followed. Failures of the network are `WindlassError`s.
 */
export interface Http {
  /** Without a query or a final slash, such as `http://localhost:11434/v1`. It holds no secret. */
  readonly baseUrl: string;
  readonly timeouts: Timeouts;
  /** Makes one request, with no retry. */
  json(url: string | URL, request: JsonRequest): Promise<JsonResponse>;
  /** Makes one request, and resolves when its headers are in. */
  open(url: string | URL, request: HttpRequest): Promise<HttpResponse>;
  /** What a request to the provider's origin needs, with a connection of its own, for a change of protocol. */
  prepareUpgrade(
    url: string,
    signal: AbortSignal,
  ): Promise<{ url: URL; headers: Headers; connection: PooledConnection }>;
  /** The key, the command's tokens and the secret-looking headers. It is the same array until they change. */
  secrets(): readonly string[];
  /** Closes every connection. Requests that are running, and later ones, fail. */
  close(): void;
}

const MAX_JSON_BYTES = 16 * 1024 * 1024;
const USER_AGENT = "windlass";

/** Checks the options. Nothing is loaded or opened until the first request. */
export function createHttp(options: HttpOptions): Http {
  const base = parseBaseUrl(options.baseUrl);
  const query = new URLSearchParams(base.search);
  for (const [name, value] of Object.entries(options.queryParams ?? {})) query.set(name, value);
  const credentials = createCredentials(options, query);
  const timeouts = {
    connectMs: checkedTimeout("The connect timeout", options.connectTimeoutMs ?? 15_000),
    idleMs: checkedTimeout("The idle timeout", options.idleTimeoutMs ?? 600_000),
  };
  const pools = new Map<string, ConnectionPool>();
  const baseOrigin = base.origin;
  let recent: (Target & { readonly text: string }) | undefined;
  let closed = false;

  function connect({ url, origin }: Target, fresh: boolean): PooledConnection | Promise<PooledConnection> {
    if (closed) throw closedError();
    const pool = pools.get(origin) ?? createConnectionPool(url, options.env ?? {});
    pools.set(origin, pool);
    return pool.take({ fresh });
  }

  /** Nearly every request goes where the one before it went. */
  function resolve(address: string | URL): Target {
    const text = String(address);
    if (recent?.text === text) return recent;
    const url = new URL(text);
    if (url.origin === baseOrigin) {
      for (const [name, value] of query) if (!url.searchParams.has(name)) url.searchParams.set(name, value);
    }
    recent = { text, url, origin: url.origin, path: url.pathname + url.search };
    return recent;
  }

  async function send(target: Target, request: HttpRequest, identity?: Headers): Promise<HttpResponse> {
    const { method, body, signal } = request;
    const whole = { method, body, signal, headers: { "user-agent": USER_AGENT, ...identity, ...request.headers } };
    const connection = await connect(target, false);
    const { reused } = connection;
    try {
      return await exchange(connection, target, whole, timeouts);
    } catch (error) {
      // The server closed a kept connection just as it was used again, which says nothing about this request.
      if (!reused || !HUNG_UP.test(networkCode(error))) throw error;
      return exchange(await connect(target, true), target, whole, timeouts);
    }
  }

  function open(address: string | URL, request: HttpRequest): Promise<HttpResponse> {
    const target = resolve(address);
    if (target.origin !== baseOrigin) return send(target, request);
    return credentials.fixed ? send(target, request, credentials.fixed) : sendWithToken(target, request);
  }

  async function sendWithToken(target: Target, request: HttpRequest): Promise<HttpResponse> {
    const identity = await credentials.headers(request.signal);
    const response = await send(target, request, identity);
    if (response.status !== 401 && response.status !== 403) return response;
    credentials.expire(identity);
    response.close();
    return send(target, request, await credentials.headers(request.signal));
  }

  return {
    baseUrl: publicUrl(base),
    timeouts,
    open,
    async json(url, { body, headers, signal, maxBytes = MAX_JSON_BYTES }) {
      const posts = body !== undefined;
      const response = await open(url, {
        method: posts ? "POST" : "GET",
        headers: {
          accept: "application/json",
          ...(posts && { "content-type": "application/json" }),
          ...checkedHeaders(headers),
        },
        body: posts ? Buffer.from(JSON.stringify(body)) : undefined,
        signal,
      });
      const { text, whole } = await readText(response, maxBytes);
      if (whole) return { status: response.status, headers: response.headers, body: parseJson(text) };
      const details = { url: publicUrl(new URL(url)), status: response.status };
      throw new WindlassError("event_too_large", `The reply of ${details.url} is over ${maxBytes} bytes.`, { details });
    },
    async prepareUpgrade(address, signal) {
      const target = resolve(address);
      const headers = { "user-agent": USER_AGENT, ...(await credentials.headers(signal)) };
      return { url: target.url, headers, connection: await connect(target, true) };
    },
    secrets: credentials.secrets,
    close() {
      closed = true;
      for (const pool of pools.values()) pool.close();
    },
  };
}
