import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

function eventsIn(stream) {
  return Array.from(stream.matchAll(/^data: ?(\{.*\})\r?$/gm), (match) => JSON.parse(match[1]));
}

/**
 * Stands between one agent and the model's server, so that every agent gets the same sampling and limits and is
 * measured the same way. Only the gateway holds the key. `onLimit` is called at the first request past `maxSteps`.
 */
export async function openGateway({ baseUrl, apiKey, fields, maxSteps, onLimit }) {
  const upstream = new URL(baseUrl);
  const exchanges = [];

  async function forward(incoming, outgoing) {
    let body = incoming.method === "POST" ? await text(incoming) : undefined;
    let exchange;
    if (body && incoming.url.endsWith("/responses")) {
      if (exchanges.length >= maxSteps) return onLimit();
      exchange = { request: { ...JSON.parse(body), ...fields }, output: [] };
      exchanges.push(exchange);
      body = JSON.stringify(exchange.request);
    }
    const left = new AbortController();
    outgoing.once("close", () => left.abort());
    const reply = await fetch(upstream.origin + incoming.url, {
      method: incoming.method,
      headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
      body,
      signal: left.signal,
    });
    outgoing.writeHead(reply.status, { "content-type": reply.headers.get("content-type") ?? "text/plain" });
    const chunks = [];
    try {
      for await (const chunk of reply.body ?? []) {
        chunks.push(chunk);
        outgoing.write(chunk);
      }
    } finally {
      // An agent may hang up as soon as it has the last event.
      if (exchange) {
        const whole = Buffer.concat(chunks).toString();
        const last = eventsIn(whole).findLast((event) => event.response?.usage)?.response;
        Object.assign(exchange, last ? { output: last.output, usage: last.usage } : { error: whole.slice(-1000) });
      }
    }
    outgoing.end();
  }

  const running = [];
  const server = createServer((incoming, outgoing) => {
    running.push(forward(incoming, outgoing).catch((error) => outgoing.destroy(error)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${server.address().port}${upstream.pathname}`,
    /** Ends the gateway, and returns each request with its output and usage, or its error. */
    async close() {
      server.close();
      server.closeAllConnections();
      await Promise.all(running);
      return exchanges;
    },
  };
}
