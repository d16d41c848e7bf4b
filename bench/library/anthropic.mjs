// The bare SDK in the smallest loop that does the work.
import Anthropic from "@anthropic-ai/sdk";
import { lookup } from "../workloads.mjs";

const parameters = { type: "object", properties: { n: { type: "number" } }, required: ["n"] };
const tools = [{ name: "lookup", description: "Looks up", input_schema: parameters }];

export async function converse(baseUrl, prompt) {
  const client = new Anthropic({ baseURL: baseUrl.replace(/\/v1$/, ""), apiKey: "benchmark-key-0123456789" });
  const messages = [{ role: "user", content: prompt }];
  let text = "";
  for (;;) {
    const calls = [];
    const request = { model: "gpt-5.5", max_tokens: 32_000, messages, tools, stream: true };
    for await (const { content_block, delta } of await client.messages.create(request)) {
      if (delta?.type === "text_delta") text += delta.text;
      else if (delta?.type === "input_json_delta") calls.at(-1).input += delta.partial_json;
      else if (content_block?.type === "tool_use") calls.push({ ...content_block, input: "" });
    }
    if (calls.length === 0) return text;
    const content = calls.map((call) => ({ ...call, input: JSON.parse(call.input) }));
    const results = content.map(({ id, input }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: lookup(input.n),
    }));
    messages.push({ role: "assistant", content }, { role: "user", content: results });
  }
}
