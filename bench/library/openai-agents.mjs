import { Agent, OpenAIResponsesModel, run, setTracingDisabled, tool } from "@openai/agents";
import OpenAI from "openai";
import * as z from "zod";
import { lookup } from "../workloads.mjs";

setTracingDisabled(true);
const tools = [
  tool({
    name: "lookup",
    description: "Looks up",
    parameters: z.object({ n: z.number() }),
    execute: ({ n }) => lookup(n),
  }),
];

export async function converse(baseURL, prompt) {
  const model = new OpenAIResponsesModel(new OpenAI({ baseURL, apiKey: "benchmark-key-0123456789" }), "gpt-5.5");
  const agent = new Agent({ name: "bench", model, tools, modelSettings: { store: false } });
  let text = "";
  for await (const event of await run(agent, prompt, { stream: true, maxTurns: 500 })) {
    if (event.type === "raw_model_stream_event" && event.data.type === "output_text_delta") text += event.data.delta;
  }
  return text;
}
