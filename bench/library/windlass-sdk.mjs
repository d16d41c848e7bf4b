import { WORKLOADS } from "../workloads.mjs";
import { load } from "./windlass-package.mjs";
import { streamedText, tools } from "./windlass-tool.mjs";

const { loadSettings, openSession } = await load("sdk/dist/index.js");
// Settings bring a home, in which the conversation is stored.
const settings = WORKLOADS[process.argv[3]].kind === "stored" ? await loadSettings() : undefined;

export async function converse(baseUrl, prompt, wire) {
  const options = { settings, baseUrl, apiKey: "benchmark-key-0123456789", model: "gpt-5.5", tools };
  return streamedText(await openSession(wire ? { ...options, wire } : options), prompt);
}
