import { createServer as createHttpServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import { createServer, type Server, type Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import { errorMessage } from "@windlass/protocol/internal";
import { connectTo, loginHeader, openTunnel, type Route } from "./connect.ts";
import { parseHost, spellHost } from "./hosts.ts";

/** A command must not be able to use up the host's descriptors. */
const MAX_CONNECTIONS = 256;
/** These describe one connection, and are not passed on. */
const HOP_HEADER = /^(connection|keep-alive|proxy-.*|te|upgrade|host)$/i;

/** Decides about a connection. It gives the way to the host, or a sentence that says why there is none. */
export type Router = (name: string, port: number, scheme: "http" | "https") => Promise<Route | string>;

/** Joins two connections. When one fails, both end, which is all that their users can be told. */
function splice(client: Duplex, server: Socket): void {
  if (client.destroyed) server.destroy();
  client.on("close", () => server.destroy());
  server.on("error", () => client.destroy());
  client.pipe(server).pipe(client);
}

function passedOn(rawHeaders: readonly string[]): Record<string, string[]> {
  const headers: Record<string, string[]> = Object.create(null);
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const [name = "", value = ""] = rawHeaders.slice(at, at + 2);
    if (!HOP_HEADER.test(name)) headers[name.toLowerCase()] = [...(headers[name.toLowerCase()] ?? []), value];
  }
  return headers;
}

async function tunnel(router: Router, authority: string, client: Duplex, head: Buffer): Promise<void> {
  const refuse = (status: string, text: string): void => {
    client.end(`HTTP/1.1 ${status}\r\nconnection: close\r\ncontent-type: text/plain\r\n\r\n${text}\n`, () =>
      client.destroy(),
    );
  };
  try {
    const host = parseHost(authority);
    if (host?.port === undefined) return refuse("400 Bad Request", "CONNECT needs a host and a port.");
    const route = await router(host.name, host.port, "https");
    if (typeof route === "string") return refuse("403 Blocked by the Windlass sandbox", route);
    const server = await openTunnel(route, spellHost(host), host.port);
    client.write("HTTP/1.1 200 Connection established\r\n\r\n");
    server.write(head);
    splice(client, server);
  } catch (error) {
    refuse("502 Bad Gateway", `${authority} could not be reached: ${errorMessage(error)}`);
  }
}

async function forward(router: Router, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, text: string): void => {
    if (response.headersSent) response.destroy();
    else response.writeHead(status, { "content-type": "text/plain", connection: "close" }).end(`${text}\n`);
  };
  const fail = (error: unknown): void => refuse(502, `The host could not be reached: ${errorMessage(error)}`);
  try {
    const [, authority = "", rest = ""] = /^http:\/\/([^/?#]+)(.*)$/i.exec(incoming.url ?? "") ?? [];
    const host = parseHost(authority);
    if (!host) return refuse(400, "This proxy takes http:// URLs, and CONNECT for everything else.");
    const route = await router(host.name, host.port ?? 80, "http");
    if (typeof route === "string") return refuse(403, route);
    const socket = await connectTo(route, host.port ?? 80);
    if (incoming.socket.destroyed) return void socket.destroy();
    response.on("close", () => socket.destroy());
    const { upstream } = route;
    const outgoing = request({
      createConnection: () => socket,
      method: incoming.method,
      path: `${upstream ? `http://${spellHost(host)}` : ""}${rest.startsWith("/") ? rest : `/${rest}`}`,
      // The Host header names the host that was allowed, and not another one at the same address.
      headers: { ...passedOn(incoming.rawHeaders), host: spellHost(host), ...(upstream && loginHeader(upstream)) },
    });
    outgoing.on("error", fail).on("response", (reply) => {
      try {
        response.writeHead(reply.statusCode ?? 502, passedOn(reply.rawHeaders));
        pipeline(reply, response, (error) => error && fail(error));
      } catch (error) {
        fail(error);
      }
    });
    incoming.pipe(outgoing);
  } catch (error) {
    fail(error);
  }
}

/** An HTTP proxy that connects only where the router allows. It is not listening yet. */
export function createProxy(router: Router): Server {
  // A request may wait for the user's answer, and an upload may be long.
  const server = createHttpServer(
    { requestTimeout: 0 },
    (incoming, response) => void forward(router, incoming, response),
  );
  server.on("connect", (incoming, client, head) => {
    client.on("error", () => client.destroy());
    void tunnel(router, incoming.url ?? "", client, head);
  });
  server.maxConnections = MAX_CONNECTIONS;
  return server;
}

/** A server that passes every connection on to one port of the host. It is not listening yet. */
export function createForwarder(addresses: readonly string[], port: number): Server {
  const server = createServer({ allowHalfOpen: true }, (client) => {
    const drop = (): void => void client.destroy();
    client.on("error", drop);
    connectTo({ addresses, upstream: undefined }, port).then((target) => splice(client, target), drop);
  });
  server.maxConnections = MAX_CONNECTIONS;
  return server;
}
