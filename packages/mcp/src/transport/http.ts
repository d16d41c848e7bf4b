import { setTimeout } from "node:timers/promises";
import { type FetchLike, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { errorMessage } from "@windlass/protocol/internal";
import { storedLogin } from "../oauth/stored-login.ts";
import { badSetting, serverUrl } from "../server/settings.ts";
import { checkedResponse } from "./http-body.ts";
import { type Link, type OnLost, SESSION_EXPIRED, type ServerSetup } from "./link.ts";
import { failedAnswer } from "./message-reader.ts";

const GOODBYE_MS = 1000;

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

/** A `fetch` that adds the configured headers for the server's own origin, and for no other, such as a login's. */
export function serverFetch(url: URL, setup: ServerSetup): FetchLike {
  const configured = requestHeaders(setup);
  return (target, init) => {
    const headers = new Headers(new URL(target).origin === url.origin ? configured : undefined);
    for (const [name, value] of new Headers(init?.headers)) headers.set(name, value);
    return setup.fetch(target, { ...init, headers: [...headers] });
  };
}

/** Fails a request as soon as its stream has ended for good without an answer. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    const onRequestStreamEnd = (): void => {
      // The client ignores this when the request has had its answer.
      if ("id" in message && message.id !== undefined)
        this.onmessage?.(failedAnswer(message.id, "Its answer broke off"));
      options?.onRequestStreamEnd?.();
    };
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Reaches a streamable HTTP server. The client library follows redirects only within the origin. */
export function httpLink(setup: ServerSetup, onLost: OnLost): Link {
  const url = serverUrl(setup.config);
  const send = serverFetch(url, setup);

  const watchedFetch: FetchLike = async (target, init) => {
    const { origin, pathname } = new URL(target);
    const isServer = origin === url.origin && pathname === url.pathname;
    const response = await send(target, init).catch((error: Error) => {
      // A GET only listens for notifications. Proxies often cut such a stream, which does not mean that the server has
      // failed.
      const gone = init?.method === "POST" || (error.cause as NodeJS.ErrnoException)?.code === "ECONNREFUSED";
      if (gone && !init?.signal?.aborted) onLost(`${origin} cannot be reached: ${errorMessage(error.cause ?? error)}.`);
      throw error;
    });
    if (isServer && response.status === 404 && init?.method === "POST" && transport.sessionId) onLost(SESSION_EXPIRED);
    return checkedResponse(response, onLost);
  };

  const authProvider = requestHeaders(setup).has("authorization") ? undefined : storedLogin(setup, url);
  const transport = new HttpTransport(url, { fetch: watchedFetch, authProvider });
  return {
    transport,
    async close(lost) {
      // If this request fails, the server ends the session by itself later.
      const goodbye = lost ? [] : [transport.terminateSession()];
      await Promise.race([Promise.allSettled(goodbye), setTimeout(GOODBYE_MS, 0, { ref: false })]);
      await transport.close();
    },
  };
}
