import { describe, expect, it } from "vitest";
import { request, result, run, serve, user } from "../requests.fixture.ts";
import { sseFrame } from "../testing/index.ts";

const usage = { inputTokens: 4000, outputTokens: 1000, cost: 0.5 };

describe("a response", () => {
  it("names itself, its model and its cost", async () => {
    const { client } = await serve([{ text: "Hi", usage }]);
    expect((await run(client)).completed).toMatchObject({ responseId: "resp_0", model: "test-model", usage });
  });

  it("is billed even when it fails, or is retried", async () => {
    const failed = { code: "server_error", message: "Oops" };
    const { client } = await serve([
      { failed, usage },
      { incomplete: "max_output_tokens", usage },
    ]);
    const { retries, error } = await run(client);
    expect([retries[0].error, error]).toMatchObject([
      { details: { usage } },
      { code: "output_limit", details: { usage } },
    ]);
  });

  it("is billed for the usage that it stated before it was cut", async () => {
    const raw = [sseFrame({ type: "response.in_progress", response: { usage: { input_tokens: 7 } } })];
    const { client } = await serve([{ raw }], { maxRetries: 0 });
    expect((await run(client)).error).toMatchObject({
      code: "stream_interrupted",
      details: { usage: { inputTokens: 7 } },
    });
  });

  it("is refused when a missing blank line joins an event to the first one", async () => {
    const first = sseFrame({ type: "response.created", response: {} }).slice(0, -1);
    const raw = [
      first,
      sseFrame({ type: "response.output_text.delta", delta: "a" }),
      sseFrame({ type: "response.completed" }),
    ];
    const { client } = await serve([{ raw }], { maxRetries: 0 });
    expect((await run(client)).error.code).toBe("malformed_stream");
  });

  it("is refused when lost bytes join an event to the first one", async () => {
    const cut = sseFrame({ type: "response.created", response: {} }).slice(0, -5);
    const swallowed = `data: ${JSON.stringify({ type: "response.output_text.delta", delta: "a" })}\n\n`;
    const { client } = await serve([{ raw: [cut, swallowed, sseFrame({ type: "response.completed" })] }], {
      maxRetries: 0,
    });
    expect((await run(client)).error?.code).toBe("malformed_stream");
  });

  it("gets a gateway's reasoning back whole, with its signature and format", async () => {
    const content = [{ type: "reasoning_text", text: "Hm" }];
    const item = { type: "reasoning", id: "rs_1", summary: [], content, signature: "seal", format: "google-gemini-v1" };
    const { client, server } = await serve([{ output: [{ item }, { name: "read_file", callId: "c" }] }, "Done"]);
    const { items } = await run(client);
    await run(client, request({ input: [user("Hi"), ...items, result("c")] }));
    expect(server.requests[1].body.input[1]).toEqual(item);
  });

  it("is cut, and not read again and again, if it is a plain reply that is still in progress", async () => {
    const { client } = await serve([{ body: { object: "response", status: "in_progress" } }], { maxRetries: 0 });
    expect((await run(client)).error.code).toBe("stream_interrupted");
  });
});
