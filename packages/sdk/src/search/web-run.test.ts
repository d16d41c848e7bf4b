import { NO_USAGE } from "@windlass/protocol";
import { expect, it } from "vitest";
import { calls, textIn } from "../agents/agents.fixture.ts";
import { open, serve, toolNames } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const LITE = { model: "gpt-6-sol", toolMode: "direct", capabilities: { web_search: true } } as const;
const search = calls({ namespace: "web", name: "run", input: { search_query: [{ q: "tides" }] } });
const citations = [{ url: "https://example.com/tides", title: "Tides" }];
const found = [
  { type: "item", item: { type: "web_search", query: "tides" } },
  { type: "item", item: { type: "assistant_message", content: [{ type: "text", text: "High at six.", citations }] } },
  { type: "completed", usage: { ...NO_USAGE, inputTokens: 70, totalTokens: 70 } },
] as const;

it("answers web.run with a side request that has only the commands and hosted search", async () => {
  const client = createScriptedClient([search, found, "Six"]);
  const session = await open({ client, ...LITE, webSearch: { allowedDomains: ["example.com"] } });
  const { usage } = await session.run("A private question");
  const [, side, last] = client.requests;
  expect(side.tools).toMatchObject([{ kind: "web_search", allowedDomains: ["example.com"], externalWebAccess: false }]);
  expect(textIn(side)).toBe('{"search_query":[{"q":"tides"}]}');
  expect(textIn(last)).toContain("High at six.\n\nSources:\n- Tides: https://example.com/tides");
  expect(usage.totalTokens).toBe(70);
});

it.each([
  [new Error("Search is down"), "Search is down"],
  ["From memory", "without searching"],
])("gives the failure %s to the model as a result", async (reply, message) => {
  const client = createScriptedClient([search, reply, "Sorry"]);
  expect((await (await open({ client, ...LITE })).run("Go")).text).toBe("Sorry");
  expect(textIn(client.requests[2])).toContain(message);
});

it.each([
  [{}, ["web__run"]],
  [{ webSearch: { mode: "disabled" } }, []],
  [{ capabilities: { web_search: false } }, []],
  [{ source: "reviewer" }, []],
  [{ model: "gpt-5.5" }, ["web_search"]],
  [{ model: "unknown" }, []],
] as const)("under %j offers %j", async (options, names) => {
  const server = await serve();
  await (await open({ baseUrl: server.baseUrl, ...LITE, ...options })).run("Go");
  expect(toolNames(server.requests[0]).filter((name) => name.startsWith("web"))).toEqual(names);
});
