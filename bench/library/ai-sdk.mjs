import { createOpenAI } from "@ai-sdk/openai";
import { stepCountIs, streamText, tool } from "ai";
import * as z from "zod";
import { lookup } from "../workloads.mjs";

const tools = {
  lookup: tool({ description: "Looks up", inputSchema: z.object({ n: z.number() }), execute: ({ n }) => lookup(n) }),
};

export async function converse(baseURL, prompt) {
  const model = createOpenAI({ baseURL, apiKey: "benchmark-key-0123456789" }).responses("gpt-5.5");
  const result = streamText({
    model,
    tools,
    prompt,
    stopWhen: stepCountIs(500),
    providerOptions: { openai: { store: false } },
  });
  let text = "";
  for await (const delta of result.textStream) text += delta;
  return text;
}
