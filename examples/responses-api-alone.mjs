// Streams one response with the adapter alone. It retries, and maps the wire's events to a few typed ones.
import { createModelsManager } from "@windlass/models-manager";
import { createResponsesClient } from "@windlass/responses-api";
import { startScriptedServer } from "@windlass/responses-api/testing";

// A scripted server that is busy at first. For a real one, pass its `baseUrl` and an `apiKey`.
const server = await startScriptedServer([{ status: 503, body: "Busy" }, "A winch with a horizontal drum."]);
const client = createResponsesClient({ baseUrl: server.baseUrl });

const request = {
  model: await createModelsManager().getModelInfo("gpt-5.5"),
  instructions: "Answer in one sentence.",
  input: [{ type: "message", role: "user", content: [{ type: "text", text: "What is a windlass?" }] }],
  tools: [],
  parallelToolCalls: false,
};

for await (const event of client.stream(request, AbortSignal.timeout(30_000))) {
  if (event.type === "retry") console.log(`Retry ${event.attempt} after ${event.error.code}`);
  if (event.type === "text.delta") process.stdout.write(event.text);
  if (event.type === "completed") console.log(`\n${event.usage.outputTokens} output tokens`);
}
await server.close();
