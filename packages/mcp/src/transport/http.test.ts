import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished, vi } from "vitest";
import { ODD_ANSWERS, openToolkit } from "../toolkit.fixture.ts";

const TOKEN = "token-0123456789abcdef";
const env = { MY_TOKEN: `${TOKEN}\n`, TEAM: "blue" };

/** A small MCP server. `intercept` returns true when it has answered. */
async function serve(intercept = (_request, _response, _method, _id) => false) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push(request);
    const { id, method, params } = request.method === "POST" ? await json(request) : {};
    if (intercept(request, response, method, id)) return;
    if (id === undefined) return response.writeHead(method ? 202 : 405).end();
    const result = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "small", version: "1" } },
      "tools/list": { tools: [{ name: "act", annotations: { readOnlyHint: true } }] },
      "tools/call": { content: [{ type: "text", text: "done" }] },
    }[method];
    response.writeHead(200, { "content-type": "application/json", "mcp-session-id": "s" });
    response.end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, requests };
}

async function errorOf(config) {
  const [status] = await openToolkit({ web: { startup_timeout_sec: 50, ...config } }, { env }).toolkit.status();
  return status.error;
}

it("sends the token and the headers, through the fetch that it is handed", async () => {
  const { url, requests } = await serve();
  const headers = { http_headers: { "X-Fixed": "1" }, env_http_headers: { "X-Team": "TEAM", "X-None": "UNSET" } };
  const config = { url, bearer_token_env_var: "MY_TOKEN", ...headers };
  const marking = (target, init) => fetch(target, { ...init, headers: [...init.headers, ["x-via", "mine"]] });
  expect((await openToolkit({ web: config }, { env, fetch: marking }).call("mcp__web__act")).text).toContain("done");
  for (const request of requests) {
    const expected = { authorization: `Bearer ${TOKEN}`, "x-fixed": "1", "x-team": "blue", "x-via": "mine" };
    expect(request.headers).toMatchObject(expected);
    expect(request.headers).not.toHaveProperty("x-none");
  }
});

it.each(ODD_ANSWERS)("reads the answer %s at once, as JSON and as an event", async (raw, expected) => {
  for (const type of ["application/json", "text/event-stream"]) {
    const { url } = await serve((_, response, method, id) => {
      if (method !== "tools/call") return false;
      response.writeHead(200, { "content-type": type });
      if (type === "application/json") response.end(raw.replace("ID", id));
      else response.write(`data: ${raw.replace("ID", id)}\n\n`);
      return true;
    });
    const answer = openToolkit({ web: { url } }).call("mcp__web__act");
    expect(await answer.then(({ text }) => text, String)).toContain(expected);
  }
});

it.each(["end", "destroy"])("fails a call at once when its stream stops short, by %s", async (how) => {
  const { url } = await serve((_, response, method) => {
    if (method !== "tools/call") return false;
    response.writeHead(200, { "content-type": "text/event-stream" }).write('data: {"json', () => response[how]());
    return true;
  });
  await expect(openToolkit({ web: { url } }).call("mcp__web__act")).rejects.toThrow("Its answer broke off");
});

it("follows a redirect within the origin, and none to another", async () => {
  const other = await serve();
  const { url } = await serve((request, response) => {
    const location = { "/mcp/near": "/mcp", "/mcp/far": other.url }[request.url];
    return location && response.writeHead(307, { location }).end();
  });
  expect(await errorOf({ url: `${url}/near`, bearer_token_env_var: "MY_TOKEN" })).toBeUndefined();
  expect(await errorOf({ url: `${url}/far`, bearer_token_env_var: "MY_TOKEN" })).toContain("not followed");
  expect(other.requests).toEqual([]);
});

it("explains a refusal briefly, without the token", async () => {
  const { url } = await serve((request, response) =>
    response.writeHead(401).end(`<p>Bad ${request.headers.authorization}</p>\n`.repeat(5000)),
  );
  const error = await errorOf({ url, bearer_token_env_var: "MY_TOKEN" });
  expect(error).toMatch(/^HTTP 401\. Check bearer_token_env_var.*Bad Bearer \[secret\].{100,1100}$/);
  expect(error).not.toContain("0123");
});

it("names a fault in the settings before it sends anything", async () => {
  const { url, requests } = await serve();
  expect(await errorOf({ url, bearer_token_env_var: "UNSET" })).toMatch(/^UNSET, .* is not set/);
  expect(await errorOf({ url, http_headers: { "X-A": "a\r\nb: c" } })).toContain('header "X-A"');
  expect(await errorOf({ url: url.replace("//", "//me:pw@") })).toBe(
    "Its url holds a user name or password. Put them in env_http_headers instead.",
  );
  expect(await errorOf({ url: url.replace("http://", "") })).toContain("valid http:// or https:// URL");
  expect(requests).toEqual([]);
});

it("goes on when the stream that only listens is cut", async () => {
  const { url, requests } = await serve((request) => request.method === "GET");
  const { call, turn } = openToolkit({ web: { url } });
  await turn();
  const { socket } = await vi.waitUntil(() => requests.find(({ method }) => method === "GET"), 30_000);
  await once(socket.destroy(), "close");
  for (const _ of [1, 2]) expect((await call("mcp__web__act")).text).toContain("done");
  expect(requests.filter(({ headers }) => !headers["mcp-session-id"])).toHaveLength(1);
});

it.each([
  [404, ""],
  [400, "Bad Request: No valid session ID provided"],
])("opens a new session once the old one gets HTTP %i", async (status, body) => {
  let expired = true;
  const { url } = await serve((_, response, method) => {
    if (method !== "tools/call" || !expired) return false;
    expired = false;
    return response.writeHead(status).end(body);
  });
  const { call } = openToolkit({ web: { url } });
  await expect(call("mcp__web__act")).rejects.toThrow("Its session has expired. Call again");
  expect((await call("mcp__web__act")).text).toContain("done");
});

it.each(["application/json", "text/event-stream"])("cuts off an endless %s body", async (type) => {
  const { url } = await serve((_, response, method) => {
    if (method !== "tools/call") return false;
    const more = () => response.write(Buffer.alloc(1 << 20, "x"));
    response.writeHead(200, { "content-type": type }).on("drain", more).write("data: ");
    more();
    return true;
  });
  await expect(openToolkit({ web: { url } }).call("mcp__web__act")).rejects.toThrow("more than 32 MiB");
});
