import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

/** The loopback address to which the browser comes back. */
export interface Callback {
  readonly redirectUrl: string;
  readonly state: string;
  /** The query of the first visit that carries `state`. */
  readonly answer: Promise<URLSearchParams>;
  close(): void;
}

/** Listens for the browser. Without a port, any free one is used. */
export async function listenForCallback(port = 0): Promise<Callback> {
  const state = randomUUID();
  const server = createServer();
  const answer = new Promise<URLSearchParams>((resolve) => {
    server.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.replace(/^[^?]*/, ""));
      // The client library does not check `state`, without which any web page could log the user in to its own account.
      const expected = query.get("state") === state;
      response.writeHead(expected ? 200 : 400, { "content-type": "text/plain", connection: "close" });
      if (expected) response.end("Windlass has the answer. You can close this page.\n", () => resolve(query));
      else response.end("This is not the login that Windlass is waiting for.\n");
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const redirectUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;
  return { redirectUrl, state, answer, close: () => server.close().closeAllConnections() };
}
