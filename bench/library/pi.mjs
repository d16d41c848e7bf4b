import { Agent } from "@earendil-works/pi-agent-core";
import { streamSimple } from "@earendil-works/pi-ai/api/openai-responses";
import { lookup } from "../workloads.mjs";

const tool = {
  name: "lookup",
  label: "Look up",
  description: "Looks up",
  parameters: { type: "object", properties: { n: { type: "number" } }, required: ["n"] },
  execute: async (_, { n }) => ({ content: [{ type: "text", text: lookup(n) }], details: {} }),
};

export async function converse(baseUrl, prompt) {
  const model = {
    id: "gpt-5.5",
    name: "gpt-5.5",
    api: "openai-responses",
    provider: "bench",
    baseUrl,
    reasoning: false,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 272_000,
    maxTokens: 32_000,
  };
  const agent = new Agent({
    initialState: { model, tools: [tool] },
    streamFn: streamSimple,
    getApiKey: () => "benchmark-key-0123456789",
  });
  let text = "";
  agent.subscribe((event) => {
    if (event.type === "message_update" && event.assistantMessageEvent.type === "text_delta")
      text += event.assistantMessageEvent.delta;
  });
  await agent.prompt(prompt);
  return text;
}
