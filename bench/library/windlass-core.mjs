import { createSession } from "../../packages/core/dist/index.js";
import { createModelsManager } from "../../packages/models-manager/dist/index.js";
import { createResponsesClient } from "../../packages/responses-api/dist/index.js";
import { streamedText, tools } from "./windlass-tool.mjs";

export async function converse(baseUrl, prompt, wireName) {
  const wire = wireName && (await import("../../packages/wires/dist/index.js"))[`${wireName}Wire`];
  const client = createResponsesClient({ baseUrl, wire, apiKey: "benchmark-key-0123456789" });
  const model = await createModelsManager().getModelInfo("gpt-5.5");
  return streamedText(createSession({ client, model, tools }), prompt);
}
