import { describeWith } from "@windlass/test-support/needs";
import { type RealServer, startLlamaServer, startOllama } from "@windlass/test-support/real-servers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createResponsesClient } from "../index.ts";
import * as f from "../requests.fixture.ts";

for (const [program, start] of [
  ["llama-server", startLlamaServer],
  ["ollama", startOllama],
]) {
  describeWith([program], `the portable form on a real ${program}`, () => {
    let server: RealServer;
    beforeAll(async () => {
      server = await start({ context: 4096 });
    });
    afterAll(() => server?.close());

    function ask(input, fields = {}, capabilities = {}) {
      const model = { ...f.plainModel, slug: server.model, input_modalities: ["text"] };
      const client = createResponsesClient({ baseUrl: server.baseUrl, capabilities, maxRetries: 0 });
      return f.run(client, f.request({ model, input, tools: f.ALL_TOOLS, ...fields }));
    }

    it.each([false, true])(
      "carries reasoning, text, a call and its result (raw_reasoning: %s)",
      async (raw_reasoning) => {
        const { items, error } = await ask([f.user("@mixed")]);
        expect([error, items.map((item) => item.type)]).toEqual([
          undefined,
          ["reasoning", "assistant_message", "tool_call"],
        ]);
        const second = await ask([f.user("@mixed"), ...items, f.result(items[2].callId)], {}, { raw_reasoning });
        expect(second).toMatchObject({ error: undefined, text: expect.stringContaining("The tool has answered") });
      },
    );

    it("takes a conversation from OpenAI, with tools and without", async () => {
      for (const fields of [{}, { tools: [] }, { outputSchema: { type: "object" } }]) {
        const outcome = await ask(f.richHistory("openai"), fields);
        expect(outcome).toMatchObject({ error: undefined, text: expect.stringContaining("café, 你好, 🙂") });
      }
    });

    it("fails at the output limit, which the server calls completed", async () => {
      const { error, text } = await ask([f.user("@loop")], { maxOutputTokens: 20 });
      expect([error.code, text]).toEqual(["output_limit", expect.stringContaining("Round")]);
    });

    if (program === "llama-server") {
      it("learns the window from a refusal", async () => {
        const { error } = await ask([f.user("x".repeat(6000))]);
        expect(error).toMatchObject({ code: "context_overflow", details: { contextWindow: 4096 } });
        expect(error.details.promptTokens).toBeGreaterThan(6000);
      });
    }
  });
}
