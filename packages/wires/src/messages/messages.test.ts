import { describe, expect, it } from "vitest";
import { messagesWire } from "../index.ts";
import { compile, f, play } from "../wires.fixture.ts";

const body = (fields, capabilities) => compile(messagesWire, fields, capabilities).body;
const MARK = { cache_control: { type: "ephemeral" } };

describe("a Messages request", () => {
  it("has blocks, results that lead the next message, and three cache marks", () => {
    const image = { type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } };
    const result = (tool_use_id, ...content) => ({ type: "tool_result", tool_use_id, content });
    const { tools, ...rest } = body(
      { tools: f.ALL_TOOLS, input: f.richHistory("there") },
      { tool_result_images: true },
    );
    expect(tools[0]).toStrictEqual({ name: "read_file", description: "Read", input_schema: f.readFile.parameters });
    expect(rest).toStrictEqual({
      model: "test-model",
      system: [{ ...f.say("Be brief."), ...MARK }],
      messages: [
        { role: "user", content: [f.say("Rules")] },
        { role: "user", content: [image, f.say("Look")] },
        {
          role: "assistant",
          content: [
            f.say("On it"),
            { type: "tool_use", id: "c1", name: "tool_search", input: { query: "docs" } },
            { type: "tool_use", id: "c2", name: "apply_patch", input: { input: '*** "x"\n' } },
            { type: "tool_use", id: "c3", name: "mcp__docs__look_up", input: { path: "a" } },
          ],
        },
        {
          role: "user",
          content: [
            result("c1", f.say("Found: mcp__docs__more")),
            result("c2", f.say("shot"), image),
            { ...result("c3", f.say("ok")), ...MARK },
          ],
        },
        { role: "assistant", content: [f.say("No")] },
        { role: "user", content: [{ ...f.say("Again"), ...MARK }] },
      ],
      max_tokens: expect.any(Number),
      stream: true,
    });
  });

  it("goes with the key and the version, which the user's header can replace", async () => {
    const { client, server } = await f.serve(["Hi"], {
      wire: messagesWire,
      apiKey: f.KEY,
      headers: { "Anthropic-Version": "2026-10-21" },
    });
    await f.run(client);
    expect(server.requests).toMatchObject([
      { path: "/v1/messages", headers: { "x-api-key": f.KEY, "anthropic-version": "2026-10-21" } },
    ]);
  });

  it("holds no blank text and no id that Anthropic refuses", () => {
    const blank = { type: "assistant_message", content: [f.say("\n\n")] };
    const input = [
      f.user(" "),
      blank,
      f.call("functions.a:0"),
      f.result("functions.a:0", { content: [f.say("")], isError: true }),
      blank,
    ];
    const { messages } = body({ input });
    expect(messages).toMatchObject([
      { content: [f.say("(empty)")] },
      { content: [{ id: expect.stringMatching(/^[\w-]+$/) }] },
      { content: [{ tool_use_id: messages[1].content[0].id, is_error: true, content: [f.say("(no output)")] }] },
    ]);
  });

  it("makes a plain object of a schema with branches at its top", () => {
    const branch = (kind, more) => ({ properties: { kind: { const: kind }, ...more } });
    const parameters = { oneOf: [branch("a", { x: { type: "number" } }), branch("b")] };
    expect(body({ tools: [{ ...f.readFile, parameters }] }).tools[0].input_schema).toEqual({
      type: "object",
      properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] }, x: { type: "number" } },
    });
  });

  const model = { ...f.richModel, context_window: 1_000_000, max_output_tokens: 64_000 };
  const budget = { adaptive_thinking: false };

  it.each([
    [
      {},
      {},
      { max_tokens: 64_000, thinking: { type: "adaptive", display: "summarized" }, output_config: { effort: "low" } },
    ],
    [{ reasoningEffort: "none" }, {}, { max_tokens: 64_000 }],
    [{ reasoningEffort: "high" }, budget, { max_tokens: 64_000, thinking: { type: "enabled", budget_tokens: 16_384 } }],
    [
      { reasoningEffort: "high", maxOutputTokens: 4000 },
      budget,
      { max_tokens: 4000, thinking: { type: "enabled", budget_tokens: 3000 } },
    ],
    [{ maxOutputTokens: 500 }, budget, { max_tokens: 500 }],
    [{ model: { ...f.plainModel, context_window: 8192 } }, {}, { max_tokens: 2048 }],
  ])("sets thinking and the limit (%#)", (fields, capabilities, sent) => {
    const { model: _, system, messages, stream, ...rest } = body({ model, ...fields }, capabilities);
    expect(rest).toEqual(sent);
  });

  it("keeps tool_choice as it was for a summary, unless there is no cache to lose", () => {
    const choice = (fields, capabilities) => body({ tools: [f.readFile], ...fields }, capabilities).tool_choice;
    expect(choice({ toolChoice: "none" })).toBeUndefined();
    expect(choice({ toolChoice: "none", parallelToolCalls: false })).toEqual({
      type: "auto",
      disable_parallel_tool_use: true,
    });
    expect(choice({ toolChoice: "none" }, { cache_control: false })).toEqual({ type: "none" });
  });
});

describe("a Messages stream", () => {
  const calls = [{ name: "read_file" }];

  it("gives thinking back unchanged and in order, and only to its origin", async () => {
    const redacted = { type: "redacted_thinking", data: "seal-2" };
    const output = [
      { reasoning: "Hm", encrypted: "seal-1" },
      { item: redacted },
      { text: "So" },
      { reasoning: "", encrypted: "seal-3" },
      ...calls,
    ];
    const { items, next, completed } = await play(messagesWire, { output });
    expect(next().messages[1].content).toMatchObject([
      { type: "thinking", thinking: "Hm", signature: "seal-1" },
      redacted,
      f.say("So"),
      { type: "thinking", thinking: "", signature: "seal-3" },
      { type: "tool_use" },
    ]);
    expect(items.filter((item) => item.bound)).toHaveLength(3);
    expect(completed).toMatchObject({ responseId: "msg_0", model: "test-model" });
    expect(JSON.stringify(body({ input: items }))).not.toContain("seal");
  });

  it.each([
    ["max_tokens", "output_limit"],
    ["model_context_window_exceeded", "context_overflow"],
    ["refusal", "incomplete"],
    ["schema_enforcement_failed", "incomplete"],
  ])("runs no call after %s, and counts the tokens", async (incomplete, code) => {
    const usage = { inputTokens: 4000, cachedInputTokens: 3000, outputTokens: 1000 };
    expect(await play(messagesWire, { calls, incomplete, usage })).toMatchObject({
      items: [],
      error: { code, details: { usage } },
    });
  });

  it("asks for another step after a pause, and for a retry when overloaded", async () => {
    expect((await play(messagesWire, { text: "Wait", endTurn: false })).completed.endTurn).toBe(false);
    const { error } = await play(messagesWire, { calls, failed: { code: "overloaded_error", message: "Overloaded" } });
    expect(error).toMatchObject({ code: "server_error", retryable: true });
  });

  it("takes text that was never announced, but not a call's arguments", async () => {
    const around = (delta) => ({
      events: [{ type: "content_block_delta", index: 0, delta }, { type: "message_stop" }],
    });
    expect((await play(messagesWire, around({ type: "text_delta", text: "Hi" }))).items).toMatchObject([
      { content: [f.say("Hi")] },
    ]);
    expect((await play(messagesWire, around({ type: "input_json_delta", partial_json: "{}" }))).error.code).toBe(
      "malformed_stream",
    );
  });

  it("may be one plain reply", async () => {
    const content = [f.say("Hi"), { type: "tool_use", id: "1", name: "a", input: { x: 1 } }];
    const { items } = await play(messagesWire, { body: { type: "message", content, stop_reason: "tool_use" } });
    expect(items).toMatchObject([{ content: [f.say("Hi")] }, { input: '{"x":1}' }]);
  });
});
