// The bare SDK in the smallest loop that does the work.
import OpenAI from "openai";
import { lookup } from "../workloads.mjs";

const parameters = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
const tools = [{ type: "function", name: "lookup", description: "Looks up", strict: false, parameters }];

export async function converse(baseURL, prompt) {
  const client = new OpenAI({ baseURL, apiKey: "benchmark-key-0123456789" });
  const input = [{ role: "user", content: prompt }];
  let text = "";
  for (;;) {
    const calls = [];
    for await (const event of await client.responses.create({
      model: "gpt-5.5",
      input,
      tools,
      store: false,
      stream: true,
    })) {
      if (event.type === "response.output_text.delta") text += event.delta;
      else if (event.type === "response.output_item.done" && event.item.type === "function_call")
        calls.push(event.item);
    }
    if (calls.length === 0) return text;
    for (const call of calls) {
      input.push(call, {
        type: "function_call_output",
        call_id: call.call_id,
        output: lookup(JSON.parse(call.arguments).n),
      });
    }
  }
}
