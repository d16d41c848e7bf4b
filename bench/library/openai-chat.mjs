// The bare SDK in the smallest loop that does the work.
import OpenAI from "openai";
import { lookup } from "../workloads.mjs";

const parameters = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
const tools = [{ type: "function", function: { name: "lookup", description: "Looks up", parameters } }];

export async function converse(baseURL, prompt) {
  const client = new OpenAI({ baseURL, apiKey: "benchmark-key-0123456789" });
  const messages = [{ role: "user", content: prompt }];
  let text = "";
  for (;;) {
    const calls = [];
    for await (const chunk of await client.chat.completions.create({
      model: "gpt-5.5",
      messages,
      tools,
      stream: true,
    })) {
      const delta = chunk.choices[0]?.delta;
      if (delta?.content) text += delta.content;
      for (const { index, ...call } of delta?.tool_calls ?? []) {
        if (calls[index]) calls[index].function.arguments += call.function.arguments;
        else calls[index] = call;
      }
    }
    if (calls.length === 0) return text;
    messages.push({ role: "assistant", tool_calls: calls });
    for (const call of calls) {
      messages.push({ role: "tool", tool_call_id: call.id, content: lookup(JSON.parse(call.function.arguments).n) });
    }
  }
}
