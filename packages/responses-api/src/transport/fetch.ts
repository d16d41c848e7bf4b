import type { Environment } from "@windlass/protocol";
import { proxyFor } from "@windlass/protocol/internal";
import type { Dispatcher, RequestInit } from "undici";
import { trustedCertificates } from "./dialer.ts";

/** A `fetch` that uses the same proxies and certificates as a provider. It never adds a provider's key. */
export interface ProxiedFetch {
  /** It has no time limit of its own, so pass a signal. */
  fetch(url: string | URL, init?: globalThis.RequestInit): Promise<Response>;
  /** Closes its connections. Requests that are running fail. */
  close(): Promise<void>;
}

/** In a bundle, a CommonJS package that is loaded on demand has only its default export. */
const loadUndici = async (): Promise<typeof import("undici")["default"]> => (await import("undici")).default;

async function createDispatcher(url: URL, env: Environment): Promise<Dispatcher> {
  const [{ Agent, ProxyAgent }, proxy] = await Promise.all([loadUndici(), proxyFor(url, env)]);
  const secure = url.protocol === "https:" || proxy?.protocol === "https:";
  const tls = { secureContext: secure ? await trustedCertificates(env) : undefined };
  const unlimited = { headersTimeout: 0, bodyTimeout: 0 };
  if (!proxy) return new Agent({ ...unlimited, connect: tls });
  return new ProxyAgent({ ...unlimited, uri: proxy.href, proxyTunnel: false, proxyTls: tls, requestTls: tls });
}

/** Makes a {@link ProxiedFetch} from the proxy and CA variables in `env`. Nothing is loaded until its first request. */
export function createFetch(env: Environment = {}): ProxiedFetch {
  const dispatchers = new Map<string, Promise<Dispatcher>>();
  return {
    async fetch(address, init) {
      const url = new URL(address);
      const starting = dispatchers.get(url.origin) ?? createDispatcher(url, env);
      dispatchers.set(url.origin, starting);
      const dispatcher = await starting.catch((error: unknown) => {
        dispatchers.delete(url.origin);
        throw error;
      });
      const undici = await loadUndici();
      const response = await undici.fetch(url, { ...(init as RequestInit), dispatcher });
      // Callers test for the global class, which is not the one that the package has.
      const { body, status, statusText, headers } = response;
      return new Response(body, { status, statusText, headers: [...headers] });
    },
    async close() {
      const started = await Promise.allSettled(dispatchers.values());
      dispatchers.clear();
      await Promise.all(started.map((one) => one.status === "fulfilled" && one.value.destroy()));
    },
  };
}
