import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

async function listen(answer) {
  const server = createServer(async (request, response) => {
    const [status, body, headers] = answer(request, await text(request));
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An MCP server, and the server that logs users in to it. */
export async function oauthMcpServer(metadata = {}) {
  const state = { issued: 0, valid: "", renews: true, loginHeaders: [] };
  const issuer = await listen(({ url, headers }, body) => {
    state.loginHeaders.push(headers);
    if (url === "/register") return [201, { ...JSON.parse(body), client_id: "client" }];
    if (url !== "/token") {
      const ends = { authorization_endpoint: "/page", token_endpoint: "/token", registration_endpoint: "/register" };
      const urls = Object.fromEntries(Object.entries(ends).map(([key, path]) => [key, issuer + path]));
      const methods = { response_types_supported: ["code"], code_challenge_methods_supported: ["S256"] };
      return [200, { issuer, ...urls, ...methods, ...metadata }];
    }
    if (body.includes("grant_type=refresh_token") && !state.renews) return [400, { error: "invalid_grant" }];
    state.valid = `access-0123456789-${++state.issued}`;
    return [
      200,
      { access_token: state.valid, refresh_token: `refresh-0123456789-${state.issued}`, token_type: "Bearer" },
    ];
  });
  const origin = await listen(({ url, headers }, body) => {
    if (url.includes(".well-known")) return [200, { resource: `${origin}/mcp`, authorization_servers: [issuer] }];
    if (headers.authorization !== `Bearer ${state.valid}`) return [401, {}, { "www-authenticate": "Bearer" }];
    const { id, method, params } = JSON.parse(body || "{}");
    const result = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: "safe", version: "1" } },
      "tools/list": { tools: [{ name: "act", annotations: { readOnlyHint: true } }] },
      "tools/call": { content: [{ type: "text", text: "done" }] },
    }[method];
    return result ? [200, { jsonrpc: "2.0", id, result }] : [method ? 202 : 405];
  });
  return { state, url: `${origin}/mcp` };
}

/** Does what a browser does once the user has answered on the login page. */
export function comeBack(page, query) {
  const asked = new URL(page).searchParams;
  return fetch(`${asked.get("redirect_uri")}?${new URLSearchParams({ state: asked.get("state"), ...query })}`);
}
