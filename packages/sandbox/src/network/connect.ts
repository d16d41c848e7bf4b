import { once } from "node:events";
import { connect, isIP, type LookupFunction, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";

const CONNECT_TIMEOUT_MS = 30_000;
const MAX_REPLY_BYTES = 16 * 1024;

/** How to reach a host that has been allowed. */
export interface Route {
  /** The addresses that were checked. The name is never looked up again, because it could change its answer. */
  readonly addresses: readonly string[];
  /** The proxy that the user's environment names for it. */
  readonly upstream: URL | undefined;
}

async function opened(socket: Socket, event: string): Promise<Socket> {
  const timer = setTimeout(() => socket.destroy(new Error("the connection timed out")), CONNECT_TIMEOUT_MS).unref();
  await once(socket, event).finally(() => clearTimeout(timer));
  return socket;
}

/** The header with which an upstream proxy takes the login in its URL. */
export function loginHeader({ username, password }: URL): Record<string, string> {
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return username || password ? { "proxy-authorization": `Basic ${login}` } : {};
}

/** Connects to the first of the route's addresses that answers, or to its upstream proxy. */
export function connectTo({ addresses, upstream }: Route, port: number): Promise<Socket> {
  if (!upstream) {
    const all = addresses.map((address) => ({ address, family: isIP(address) }));
    const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, all);
    const target =
      all.length === 1 ? { host: addresses[0] } : { host: "checked.invalid", lookup, autoSelectFamily: true };
    return opened(connect({ ...target, port, allowHalfOpen: true }), "connect");
  }
  const host = upstream.hostname.replace(/^\[|\]$/g, "");
  if (upstream.protocol === "http:") return opened(connect({ host, port: Number(upstream.port || 80) }), "connect");
  if (upstream.protocol !== "https:") return Promise.reject(new Error("commands can use only an http or https proxy"));
  const servername = isIP(host) ? undefined : host;
  return opened(connectTls({ host, servername, port: Number(upstream.port || 443) }), "secureConnect");
}

/** Opens a connection that leads to `authority`, through the upstream proxy if there is one. */
export async function openTunnel(route: Route, authority: string, port: number): Promise<Socket> {
  const socket = await connectTo(route, port);
  if (!route.upstream) return socket;
  const headers = Object.entries({ host: authority, ...loginHeader(route.upstream) });
  socket.write(`CONNECT ${authority} HTTP/1.1\r\n${headers.map((header) => `${header.join(": ")}\r\n`).join("")}\r\n`);
  let reply = Buffer.alloc(0);
  for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
    reply = Buffer.concat([reply, chunk]);
    if (reply.includes("\r\n\r\n") || reply.length > MAX_REPLY_BYTES) break;
  }
  const [head, status] = /^HTTP\/1\.[01] (\d+).*?\r\n\r\n/s.exec(reply.toString("latin1")) ?? [];
  if (!head || !status?.startsWith("2")) {
    socket.destroy();
    throw new Error(`the upstream proxy answered ${status ?? "with no valid reply"}`);
  }
  socket.unshift(reply.subarray(head.length));
  return socket;
}
