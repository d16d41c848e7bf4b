import { openSession } from "../../packages/sdk/dist/index.js";
import { streamedText, tools } from "./windlass-tool.mjs";

export async function converse(baseUrl, prompt, wire) {
  return streamedText(
    await openSession({ baseUrl, wire, apiKey: "benchmark-key-0123456789", model: "gpt-5.5", tools }),
    prompt,
  );
}
