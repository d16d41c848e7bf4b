import { describe, expect, it } from "vitest";
import { chatWire } from "../index.ts";
import { compile, f, play } from "../wires.fixture.ts";

const body = (fields, capabilities) => compile(chatWire, fields, capabilities).body;
const chunk = (delta, finish_reason = null) => ({ id: "chat_1", model: "served", choices: [{ delta, finish_reason }] });
const calling = (...tool_calls) => chunk({ tool_calls });
const named = (name, text, more = {}) => ({ function: { name, arguments: text }, ...more });
const stream = (...events) => play(chatWire, { events }, { tools: f.ALL_TOOLS });
const STOP = chunk({}, "stop");

describe("a Chat request", () => {
  it("holds only what every server takes", () => {
    const call = (id, name, text) => ({ id, type: "function", function: { name, arguments: text } });
    const image = { type: "image_url", image_url: { url: f.IMAGE.url } };
    const { tools, ...rest } = body({
      tools: f.ALL_TOOLS,
      input: f.richHistory("there"),
      cacheKey: "k",
      outputSchema: {},
    });
    expect(tools.map((tool) => tool.function.name)).toEqual(["read_file", "apply_patch", "mcp__docs__look_up"]);
    expect(rest).toStrictEqual({
      model: "test-model",
      messages: [
        { role: "system", content: "Be brief." },
        { role: "user", content: "Rules" },
        { role: "user", content: [image, f.say("Look")] },
        {
          role: "assistant",
          content: "On it",
          tool_calls: [
            call("c1", "tool_search", '{"query":"docs"}'),
            call("c2", "apply_patch", JSON.stringify({ input: '*** "x"\n' })),
            call("c3", "mcp__docs__look_up", '{"path":"a"}'),
          ],
        },
        { role: "tool", tool_call_id: "c1", content: "Found: mcp__docs__more" },
        { role: "tool", tool_call_id: "c2", content: "shot\n[The images follow in the next user message.]" },
        { role: "tool", tool_call_id: "c3", content: "ok" },
        { role: "user", content: [f.say("Images from the tool call c2:"), image] },
        { role: "assistant", content: "No" },
        { role: "user", content: "Again" },
      ],
      stream: true,
      stream_options: { include_usage: true },
    });
  });

  it.each([
    [{}, "high", { reasoning_effort: "high", max_tokens: 99 }],
    [{ reasoning_object: true }, "high", { reasoning: { effort: "high" }, max_tokens: 99 }],
    [{ thinking_type: true }, "none", { thinking: { type: "disabled" }, max_tokens: 99 }],
    [{ max_completion_tokens: true }, "ultra", { reasoning_effort: "xhigh", max_completion_tokens: 99 }],
  ])("spells the effort and the limit for %j", (capabilities, reasoningEffort, sent) => {
    const { model, messages, stream, stream_options, ...rest } = body(
      { model: f.richModel, reasoningEffort, maxOutputTokens: 99 },
      capabilities,
    );
    expect(rest).toEqual(sent);
  });

  const steered = [f.user("Hi"), f.call("toolu_01", { origin: "there" }), f.result("toolu_01"), f.user("Wait")];

  it("suits Mistral with nine-character ids and no user straight after a tool", () => {
    const { messages } = body({ input: steered }, { short_call_ids: true, alternating_roles: true });
    expect(messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "assistant", "user"]);
    expect(messages[3].tool_call_id).toMatch(/^[a-z\d]{9}$/);
    expect(messages[2].tool_calls[0].id).toBe(messages[3].tool_call_id);
  });

  it("gives DeepSeek and Gemini what they demand with another model's calls", () => {
    expect(body({ input: steered }, { reasoning_content: true }).messages[2].reasoning_content).toBe("");
    expect(body({ input: steered }, { thought_signatures: true }).messages[2].tool_calls[0].extra_content).toEqual({
      google: { thought_signature: "skip_thought_signature_validator" },
    });
  });

  it("marks the instructions, its own end and the previous request's end for Claude's cache", () => {
    const { messages } = body({ input: [f.user("Old"), ...steered] }, { cache_control: true });
    expect(messages.flatMap(({ content }) => (content?.at(-1).cache_control ? content[0].text : []))).toEqual([
      "Be brief.",
      "Hi",
      "Wait",
    ]);
  });
});

describe("a Chat stream", () => {
  const calls = ({ items, error }) =>
    error?.code ?? items.map(({ callId, name, input }) => `${callId} ${name} ${input}`);

  it.each([
    [
      "no index and no id",
      [named("a", "{}", { id: "" }), named("a", '{"x":1}', { id: "" })],
      ["call_0 a {}", 'call_1 a {"x":1}'],
    ],
    [
      "one index for all",
      [named("a", "{}", { index: 0, id: "1" }), named("a", "{}", { index: 0, id: "2" })],
      ["1 a {}", "2 a {}"],
    ],
    [
      "one id for all",
      [named("a", "{}", { index: 0, id: "x" }), named("a", "{}", { index: 1, id: "x" })],
      ["x a {}", "x_1 a {}"],
    ],
    [
      "interleaved ids",
      [
        named("a", "{", { id: "1" }),
        named("b", "{", { id: "2" }),
        named("", "}", { id: "1" }),
        named("", "}", { id: "2" }),
      ],
      ["1 a {}", "2 b {}"],
    ],
    [
      "a new id on each delta",
      [named("a", "{", { index: 0, id: "1" }), named(null, "}", { index: 0, id: "2" })],
      ["1 a {}"],
    ],
    [
      "a call repeated whole",
      [named("a", '{"x":1}', { index: 0, id: "1" }), named("a", '{"x":1}', { index: 0, id: "1" })],
      ['1 a {"x":1}'],
    ],
    ["an object for arguments", [named("a", { x: 1 }, { id: "1" })], ['1 a {"x":1}']],
    ["an empty last entry", [named("a", "", { index: 0, id: "1" }), named("", "", { index: 1 })], ["1 a {}"]],
    ["no name", [named("", "{}", { id: "1" })], "malformed_stream"],
  ])("reads calls with %s", async (_, entries, expected) => {
    expect(calls(await stream(...entries.map((entry) => calling(entry)), STOP))).toEqual(expected);
  });

  it("raises calls to the tools that were lowered", async () => {
    const { items, completed } = await stream(
      calling(named("apply_patch", '{"input":"x"}', { index: 0 }), named("mcp__docs__look_up", "{}", { index: 1 })),
      STOP,
    );
    expect(items).toMatchObject([
      { kind: "freeform", input: "x" },
      { name: "look_up", namespace: "mcp__docs" },
    ]);
    expect(completed).toMatchObject({ responseId: "chat_1", model: "served" });
  });

  it.each([
    ["length", "output_limit", false],
    ["model_length", "context_overflow", false],
    ["content_filter", "incomplete", false],
    ["unheard_of", "incomplete", false],
    ["insufficient_system_resource", "server_error", true],
  ])("runs no call after %s, even if a stop follows", async (reason, code, retryable) => {
    const usage = { prompt_tokens: 4000, completion_tokens: 1000 };
    expect(await stream(calling(named("a", "{}")), chunk({}, reason), { ...STOP, usage })).toMatchObject({
      items: [],
      error: { code, retryable, details: { usage: { totalTokens: 5000 } } },
    });
  });

  it("takes a length that fills the window for an overflow", async () => {
    const events = [{ ...chunk({ content: "x" }, "length"), usage: { prompt_tokens: 90, completion_tokens: 10 } }];
    const model = { ...f.plainModel, context_window: 100 };
    expect((await play(chatWire, { events }, { model })).error.code).toBe("context_overflow");
  });

  it("is cut if it gives no reason and has half a call, or nothing", async () => {
    expect((await stream(calling(named("a", '{"x"')))).error).toMatchObject({
      code: "malformed_stream",
      retryable: true,
    });
    expect((await stream()).error.code).toBe("stream_interrupted");
  });

  it("may be one plain reply", async () => {
    const message = { content: "Hi", tool_calls: [named("a", "{}", { id: "1" })] };
    const { text, items } = await play(chatWire, { body: { choices: [{ message, finish_reason: "tool_calls" }] } });
    expect([text, items.length]).toEqual(["Hi", 2]);
  });

  it.each([
    [{ total_tokens: 45 }, { outputTokens: 35, reasoningTokens: 30 }],
    [{ prompt_cache_hit_tokens: 8 }, { cachedInputTokens: 8, outputTokens: 5 }],
    [{ cost: 0.25 }, { cost: 0.25 }],
    [{ cost: 0.25, is_byok: true, cost_details: { upstream_inference_cost: 5 } }, { cost: 5.25 }],
    [{ cost: { total_cost: 0.5 } }, { cost: 0.5 }],
    [{ cost_in_usd_ticks: 5e9 }, { cost: 0.5 }],
  ])("reads the usage %j", async (more, expected) => {
    const { completed } = await stream(STOP, { usage: { prompt_tokens: 10, completion_tokens: 5, ...more } });
    expect(completed.usage).toMatchObject(expected);
  });

  it("gives reasoning and signatures back as they came, and only to their origin", async () => {
    const detail = (more) => ({
      reasoning_details: [{ type: "reasoning.text", index: 0, format: "anthropic-claude-v1", ...more }],
    });
    const extra_content = { google: { thought_signature: "call-seal" } };
    const { items, next } = await stream(
      chunk({ reasoning: "A", ...detail({ text: "A", signature: "" }) }),
      chunk({ reasoning: "B", ...detail({ text: "B" }) }),
      chunk(detail({ signature: "seal-1" })),
      chunk({ reasoning: "C", ...detail({ text: "C", signature: "seal-2" }) }),
      calling(named("a", "{}", { id: "1", extra_content })),
      STOP,
    );
    expect(items[0]).toMatchObject({ raw: ["ABC"], bound: true });
    expect(next().messages.at(-1)).toMatchObject({
      reasoning: "ABC",
      reasoning_details: [
        { text: "AB", signature: "seal-1", format: "anthropic-claude-v1" },
        { text: "C", signature: "seal-2" },
      ],
      tool_calls: [{ extra_content }],
    });
    expect(JSON.stringify(body({ input: items }))).not.toMatch(/seal|ABC/);
  });
});
