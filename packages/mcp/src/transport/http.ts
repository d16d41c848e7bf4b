import { setTimeout } from "node:timers/promises";
import { type FetchLike, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import type { Environment } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit } from "undici";
import { badSetting } from "../server/settings.ts";
import { FLOODED, type Link, MAX_REPLY_LENGTH, type OnLost, SESSION_EXPIRED, type ServerSetup } from "./link.ts";

const GOODBYE_MS = 1000;

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw badSetting("Its url must be a valid http:// or https:// URL.");
  if (url.username || url.password) throw badSetting("Its url holds a login. Put that in env_http_headers instead.");
  return url;
}

function requestHeaders({ config, env }: ServerSetup): Headers {
  const values = Object.entries({ ...config.http_headers });
  for (const [header, name] of Object.entries(config.env_http_headers ?? {})) {
    if (env[name]) values.push([header, env[name]]);
  }
  if (config.bearer_token_env_var !== undefined) {
    const token = env[config.bearer_token_env_var]?.trim();
    if (!token) throw badSetting(`${config.bearer_token_env_var}, which should hold its bearer token, is not set.`);
    values.push(["authorization", `Bearer ${token}`]);
  }
  const headers = new Headers();
  for (const [name, value] of values) {
    try {
      headers.set(name, value);
    } catch {
      // The original error would repeat the value.
      throw badSetting(`Its header ${JSON.stringify(name)} has a name or a value that HTTP does not allow.`);
    }
  }
  return headers;
}

function createDispatcher(url: URL, env: Environment): Dispatcher {
  // The server's own settings give the time limits.
  const options = { headersTimeout: 0, bodyTimeout: 0 };
  if (/^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(url.hostname)) return new Agent(options);
  const read = (name: string): string => env[name] || env[name.toUpperCase()] || "";
  const proxy = read(`${url.protocol.slice(0, -1)}_proxy`) || read("all_proxy");
  const uri = proxy && !proxy.includes("://") ? `http://${proxy}` : proxy;
  if (uri && !URL.canParse(uri)) throw badSetting("The proxy variable for its url does not hold a valid URL.");
  const proxies = { httpProxy: uri, httpsProxy: uri, noProxy: read("no_proxy"), proxyTunnel: false };
  return new EnvHttpProxyAgent({ ...options, ...proxies });
}

/** Reaches a streamable HTTP server. The client library follows redirects only within the origin. */
export function httpLink(address: string, setup: ServerSetup, onLost: OnLost): Link {
  const url = parseUrl(address);
  const headers = requestHeaders(setup);
  const dispatcher = createDispatcher(url, setup.env);

  const watchedFetch: FetchLike = async (target, init) => {
    const response = await fetch(target, { ...(init as RequestInit), dispatcher }).catch((error: Error) => {
      // A GET only listens. Proxies cut such streams while the server and its running calls are well.
      const gone = init?.method === "POST" || (error.cause as NodeJS.ErrnoException)?.code === "ECONNREFUSED";
      if (gone && !init?.signal?.aborted)
        onLost(`${url.origin} cannot be reached: ${errorMessage(error.cause ?? error)}.`);
      throw error;
    });
    if (response.status === 404 && init?.method === "POST" && transport.sessionId) onLost(SESSION_EXPIRED);
    let length = 0;
    const limit = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        length += chunk.length;
        if (length <= MAX_REPLY_LENGTH) return controller.enqueue(chunk);
        onLost(FLOODED);
        controller.error(new Error(FLOODED));
      },
    });
    const { status, statusText } = response;
    return new Response(response.body?.pipeThrough(limit), { status, statusText, headers: [...response.headers] });
  };

  const transport = new StreamableHTTPClientTransport(url, { requestInit: { headers }, fetch: watchedFetch });
  return {
    transport,
    async close(lost) {
      if (!lost) {
        await Promise.race([transport.terminateSession().catch(() => {}), setTimeout(GOODBYE_MS, 0, { ref: false })]);
      }
      await transport.close();
      await dispatcher.destroy();
    },
  };
}
