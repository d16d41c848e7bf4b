// All sessions with one base URL share a runtime.
import { openRuntime } from "../../packages/sdk/dist/index.js";
import { streamedText, tools } from "./windlass-tool.mjs";

const runtimes = new Map();

export async function converse(baseUrl, prompt) {
  if (!runtimes.has(baseUrl)) runtimes.set(baseUrl, openRuntime({ baseUrl, apiKey: "benchmark-key-0123456789" }));
  const runtime = await runtimes.get(baseUrl);
  return streamedText(await runtime.openSession({ model: "gpt-5.5", tools }), prompt);
}
