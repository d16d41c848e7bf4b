import type { HistoryItem, ModelClient, ModelEvent, ModelRequest, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { onTestFinished } from "vitest";
import { createProvider, type ProviderOptions, resolveCapabilities } from "./index.ts";
import { type Script, startScriptedServer } from "./testing/index.ts";

export const KEY = "sk-made-up-0123456789abcdef";
export const IMAGE = { type: "image", url: "data:image/png;base64,AAAA" } as const;
export const OPENAI = { capabilities: resolveCapabilities({ builtIn: true }), origin: "here" };
export const PORTABLE = { capabilities: resolveCapabilities({ baseUrl: "http://localhost/v1" }), origin: "here" };

export const plainModel = testModel();
export const richModel = testModel({
  supported_reasoning_levels: [{ effort: "low" }, { effort: "xhigh" }, { effort: "high" }],
  default_reasoning_level: "low",
  support_verbosity: true,
  default_verbosity: "low",
  apply_patch_tool_type: "freeform",
  supports_image_detail_original: true,
  supports_search_tool: true,
  service_tiers: [{ id: "priority", name: "Fast" }],
});

const parameters = { type: "object", properties: { path: { type: "string" } }, required: ["path"] };
export const readFile = {
  kind: "function",
  name: "read_file",
  description: "Read",
  strict: false,
  parameters,
} as const;
export const grammar = { syntax: "lark", definition: "start: /.+/" } as const;
export const patch = { kind: "freeform", name: "apply_patch", description: "Patch", grammar } as const;
export const lookUp = { ...readFile, name: "look_up", namespace: { name: "mcp__docs", description: "Docs" } };
export const toolSearch = { kind: "tool_search", description: "Find tools", parameters } as const;
export const webSearch = { kind: "web_search", externalWebAccess: true } as const;
export const ALL_TOOLS = [readFile, patch, lookUp, toolSearch, webSearch];

export const say = (text: string) => ({ type: "text", text }) as const;
export const user = (text: string) => ({ type: "message", role: "user", content: [say(text)] }) as const;
export const call = (callId: string, fields = {}) =>
  ({ type: "tool_call", kind: "function", callId, name: "read_file", input: '{"path":"a"}', ...fields }) as const;
export const result = (callId: string, fields = {}) =>
  ({ type: "tool_result", kind: "function", callId, content: [say("ok")], ...fields }) as const;

/** A conversation with every kind of item, as OpenAI would have made it. */
export function richHistory(origin: string): HistoryItem[] {
  const citations = [{ url: "https://example.com", title: "Example", startIndex: 0, endIndex: 2 }];
  return [
    { type: "message", role: "developer", content: [say("Rules")] },
    { type: "message", role: "user", content: [IMAGE, say("Look")] },
    { type: "reasoning", id: "rs_1", origin, summary: ["Hm"], raw: [], encrypted: "sealed" },
    { type: "web_search", id: "ws_1", origin, query: "q", action: { type: "search", query: "q" } },
    { type: "assistant_message", id: "msg_1", origin, phase: "commentary", content: [{ ...say("On it"), citations }] },
    call("c1", { id: "tsc_1", origin, kind: "tool_search", name: "tool_search", input: '{"query":"docs"}' }),
    call("c2", { id: "ctc_1", origin, kind: "freeform", name: "apply_patch", input: '*** "x"\n' }),
    call("c3", { id: "fc_1", origin, name: "look_up", namespace: "mcp__docs" }),
    result("c1", { kind: "tool_search", content: [], tools: [{ ...lookUp, name: "more" }] }),
    result("c2", { kind: "freeform", content: [say("shot"), IMAGE] }),
    result("c3"),
    { type: "assistant_message", id: "msg_2", origin, content: [{ type: "refusal", text: "No" }] },
    user("Again"),
  ];
}

const NO_TOOLS = [] as const;

export function request(fields: Partial<ModelRequest> = {}): ModelRequest {
  const input = [user("Hi")];
  return { model: plainModel, instructions: "Be brief.", input, tools: NO_TOOLS, parallelToolCalls: true, ...fields };
}

/** Reads a whole stream. `text` is what a reader shows at the end, having dropped what came before a retry. */
export async function run(client: ModelClient, sent = request(), signal = new AbortController().signal) {
  const events: ModelEvent[] = [];
  let error: WindlassError | undefined;
  try {
    for await (const event of client.stream(sent, signal)) events.push(event);
  } catch (thrown) {
    error = thrown as WindlassError;
  }
  return { ...summarise(events), error };
}

export function summarise(events: ModelEvent[]) {
  const live = events.slice(events.findLastIndex((event) => event.type === "retry") + 1);
  return {
    events,
    text: live.map((event) => (event.type === "text.delta" ? event.text : "")).join(""),
    items: events.flatMap((event) => (event.type === "item" ? event.item : [])),
    retries: events.filter((event) => event.type === "retry"),
    warnings: events.flatMap((event) => (event.type === "warning" ? event.message : [])),
    completed: events.find((event) => event.type === "completed"),
  };
}

/** A scripted server and a provider for it, both closed when the test ends. */
export async function serve(script: Script, options: ProviderOptions = {}) {
  const server = await startScriptedServer(script);
  const provider = createProvider({ baseUrl: server.baseUrl, retryDelayMs: 1, ...options });
  onTestFinished(async () => {
    provider.close();
    await server.close();
  });
  return { server, provider, client: provider.client };
}
