import { testModel } from "@windlass/test-support/model";
import { describe, expect, it } from "vitest";
import { buildResponsesRequest } from "../index.ts";
import * as f from "../requests.fixture.ts";

const withCapabilities = (capabilities, target = f.OPENAI) => ({
  ...target,
  capabilities: { ...target.capabilities, ...capabilities },
});
const build = (fields, target = f.OPENAI) =>
  buildResponsesRequest(f.request({ model: f.richModel, tools: [f.readFile], ...fields }), target);
const body = (fields, target) => build(fields, target).body;
const warnings = (fields, target) => build(fields, target).decisions.flatMap(({ warning }) => warning ?? []);
const model = (fields) => ({ ...f.richModel, ...fields });

describe("the body", () => {
  it("is portable by default, and never holds a tool's output schema", () => {
    const tools = [{ ...f.readFile, outputSchema: { type: "string" } }];
    expect(buildResponsesRequest(f.request({ tools, cacheKey: "k", metadata: { a: "b" } })).body).toStrictEqual({
      model: "test-model",
      instructions: "Be brief.",
      tools: [
        { type: "function", name: "read_file", description: "Read", strict: false, parameters: f.readFile.parameters },
      ],
      input: [{ type: "message", role: "user", content: [{ type: "input_text", text: "Hi" }] }],
      store: false,
      stream: true,
    });
  });

  it("holds what the model's entry asks for on OpenAI", () => {
    const { tools, input, ...rest } = body({ cacheKey: "k", metadata: { a: "b" } });
    expect(rest).toStrictEqual({
      model: "test-model",
      instructions: "Be brief.",
      tool_choice: "auto",
      parallel_tool_calls: true,
      reasoning: { effort: "low", summary: "auto" },
      include: ["reasoning.encrypted_content"],
      text: { verbosity: "low" },
      prompt_cache_key: "k",
      store: false,
      stream: true,
    });
  });

  it("sends store, client metadata and stream options only when asked", () => {
    const target = withCapabilities({ store: true, client_metadata: true, stream_options: true });
    expect(body({ metadata: { a: "b" } }, target)).toMatchObject({
      store: true,
      client_metadata: { a: "b" },
      stream_options: { reasoning_summary_delivery: "sequential_cutoff" },
    });
  });

  it("forbids parallel calls on a portable server only when that is more than a guess", () => {
    const sent = (fields) => body(fields, f.PORTABLE).parallel_tool_calls;
    const serial = model({ supports_parallel_tool_calls: false });
    expect(sent({ model: { ...serial, used_fallback_model_metadata: true } })).toBeUndefined();
    expect([sent({ model: serial }), sent({ parallelToolCalls: false })]).toEqual([false, false]);
  });

  it("forbids calls when asked, except where that would cost Claude's cache", () => {
    expect(body({ toolChoice: "none" }, f.PORTABLE)).toMatchObject({ tool_choice: "none", tools: [{}] });
    const cached = body({ toolChoice: "none" }, withCapabilities({ cache_control: true }, f.PORTABLE));
    expect([cached.tool_choice, cached.cache_control]).toEqual([undefined, { type: "ephemeral" }]);
  });

  it("drops refused fields at any depth, adds extra ones, and explains both", () => {
    const refusedFields = ["tools.strict", "reasoning.summary", "text.verbosity", "input.type"];
    const extraBody = { temperature: 0, reasoning: { effort: "high" }, store: null };
    const { body, decisions } = build({}, { ...f.OPENAI, refusedFields, extraBody });
    expect(JSON.stringify(body)).not.toMatch(/strict|summary|"text":{|"message"|store/);
    expect(body).toMatchObject({ temperature: 0, reasoning: { effort: "high" } });
    const about = (subject) => decisions.filter((decision) => decision.subject === subject);
    expect(about("reasoning.summary")).toMatchObject([{ sent: false, reason: "the server refused it" }]);
    expect(about("reasoning.effort")).toMatchObject([{ value: "high", reason: "from the extra body" }]);
    expect(() => build({}, { ...f.OPENAI, extraBody: { input: [] } })).toThrow('cannot set "input"');
  });

  it("has no tool fields without tools", () => {
    expect(Object.keys(body({ tools: [] })).filter((key) => key.includes("tool"))).toEqual([]);
  });

  it.each([null, "read", { type: "function", name: "x" }, { ...f.readFile, kind: "shell" }, { kind: "function" }])(
    "refuses the tool %j with a TypeError",
    (tool) => expect(() => build({ tools: [f.readFile, tool] })).toThrow(TypeError),
  );

  it("has a true decision for every field", () => {
    const settings = { maxOutputTokens: 99, serviceTier: "fast", outputSchema: { type: "object" }, cacheKey: "k" };
    for (const target of [f.OPENAI, f.PORTABLE]) {
      const { body, decisions } = build(settings, target);
      const subjects = decisions.map(({ subject }) => subject.split(".")[0]);
      expect(subjects).toEqual(expect.arrayContaining(Object.keys(body)));
      for (const { subject, sent, value, reason } of decisions.filter((d) => d.subject !== "input_image.detail")) {
        const actual = subject.split(".").reduce((object, key) => object?.[key], body);
        expect([subject, actual !== undefined, reason !== ""]).toEqual([subject, sent, true]);
        if (value !== undefined) expect(actual).toEqual(value);
      }
    }
  });
});

describe("reasoning", () => {
  it.each([
    ["high", {}, "high"],
    ["unheard-of", {}, "unheard-of"],
    ["ultra", {}, "xhigh"],
    ["ultra", { multi_agent_reasoning_effort: "high" }, "high"],
    ["ultra", { supported_reasoning_levels: [] }, "medium"],
    [undefined, { default_reasoning_level: null }, undefined],
  ])("sends the effort %s with %j as %s", (reasoningEffort, fields, sent) => {
    expect(body({ reasoningEffort, model: model(fields) }).reasoning.effort).toBe(sent);
  });

  it("leaves out a summary that is none or unsupported, and stream_options with it", () => {
    for (const fields of [
      { reasoningSummary: "none" },
      { model: model({ supports_reasoning_summary_parameter: false }) },
      { model: model({ supports_reasoning_summaries: false }) },
    ]) {
      expect(body(fields).reasoning).toStrictEqual({ effort: "low" });
      expect(body(fields, withCapabilities({ stream_options: true }))).not.toHaveProperty("stream_options");
    }
  });

  it("is only for a model known to reason, but OpenAI gets the user's effort for an unknown slug", () => {
    const unknown = { model: { ...f.plainModel, used_fallback_model_metadata: true }, reasoningEffort: "high" };
    expect(body(unknown, f.PORTABLE)).not.toHaveProperty("reasoning");
    expect(warnings(unknown, f.PORTABLE)).toEqual([
      expect.stringContaining("model_reasoning_effort is set but ignored"),
    ]);
    expect(body(unknown).reasoning.effort).toBe("high");
    const known = body({ model: f.plainModel, reasoningEffort: "high" });
    expect([known.reasoning, known.include]).toEqual([undefined, undefined]);
  });
});

describe("settings", () => {
  it("ignores verbosity with a warning where the model or the provider lacks it", () => {
    expect(body({ verbosity: "high" }).text).toEqual({ verbosity: "high" });
    expect(body({ verbosity: "high", model: f.plainModel }).text).toBeUndefined();
    expect(warnings({ verbosity: "high", model: f.plainModel })).toEqual([
      "model_verbosity is set but ignored: test-model does not support verbosity.",
    ]);
    expect(warnings({ verbosity: "high" }, f.PORTABLE)).toHaveLength(1);
    expect(warnings({}, f.PORTABLE)).toEqual([]);
  });

  it.each([
    ["fast", "priority", 0],
    ["flex", "flex", 0],
    ["default", undefined, 0],
    ["gold", undefined, 1],
  ])("sends the tier %s as %s", (serviceTier, sent, warned) => {
    expect([body({ serviceTier }).service_tier, warnings({ serviceTier }).length]).toEqual([sent, warned]);
  });

  it.each([
    [true, true, false, true],
    [false, true, false, false],
    [true, false, false, false],
    [true, true, true, false],
  ])("parallel calls: prompt %s, model %s, Lite %s", (prompt, supported, lite, sent) => {
    const fields = { supports_parallel_tool_calls: supported, use_responses_lite: lite };
    expect(body({ parallelToolCalls: prompt, model: model(fields) }).parallel_tool_calls).toBe(sent);
  });

  it("marks an output schema strict only when strict mode would take it", () => {
    const closed = (properties) => ({
      type: "object",
      properties,
      required: Object.keys(properties),
      additionalProperties: false,
    });
    const strict = (outputSchema) => body({ outputSchema }).text.format.strict;
    expect(strict(closed({ default: { type: "array", items: closed({ b: { type: "string" } }) } }))).toBe(true);
    expect(strict({ ...closed({ a: { type: "string" } }), required: [] })).toBe(false);
    expect(strict(closed({ a: { type: "array", items: { type: "object" } } }))).toBe(false);
    expect(strict(closed({ a: { type: "string", format: "uri" } }))).toBe(false);
  });
});

describe("tools", () => {
  it("keep their kinds on OpenAI", () => {
    expect(body({ tools: f.ALL_TOOLS }).tools).toMatchObject([
      { type: "function", name: "read_file" },
      { type: "custom", name: "apply_patch", format: { type: "grammar", ...f.grammar } },
      { type: "namespace", name: "mcp__docs", description: "Docs", tools: [{ type: "function", name: "look_up" }] },
      { type: "tool_search", execution: "client" },
      { type: "web_search", external_web_access: true },
    ]);
  });

  it("never have a namespace without a description", () => {
    const tools = [{ ...f.lookUp, namespace: { name: "docs", description: " " } }];
    expect(body({ tools }).tools[0].description).toBe("The tools of docs.");
  });

  it("lose a refused schema keyword, but not a property or a value of that name", () => {
    const withPattern = (pattern) => ({
      properties: { pattern: { anyOf: [{ type: "string", ...pattern }], default: { pattern: "x" } } },
    });
    const tools = [{ ...f.readFile, parameters: withPattern({ pattern: "a+" }) }];
    expect(body({ tools }, { ...f.PORTABLE, refusedKeywords: ["pattern"] }).tools[0].parameters).toEqual(withPattern());
  });

  it("are flat functions elsewhere", () => {
    expect(body({ tools: f.ALL_TOOLS }, f.PORTABLE).tools).toMatchObject([
      { type: "function", name: "read_file" },
      { type: "function", name: "apply_patch", parameters: { required: ["input"] } },
      { type: "function", name: "mcp__docs__look_up" },
    ]);
    expect(body({ tools: [f.patch], model: testModel() }).tools[0].type).toBe("function");
  });

  it("get distinct, valid names of at most 64 characters", () => {
    const tools = ["x".repeat(70), `${"x".repeat(69)}y`, "a.b", "a b"].map((name) => ({ ...f.lookUp, name }));
    const names = body({ tools }, f.PORTABLE).tools.map((tool) => tool.name);
    expect(new Set(names).size).toBe(4);
    for (const name of names) expect(name).toMatch(/^mcp__docs__[\w-]{1,53}$/);
  });

  it("search with its filters, and no live pages where the provider forbids them", () => {
    const tools = [{ ...f.webSearch, allowedDomains: ["a.org"], location: { city: "Oslo" }, contextSize: "low" }];
    expect(body({ tools }, withCapabilities({ external_web_access: false })).tools).toStrictEqual([
      {
        type: "web_search",
        external_web_access: false,
        filters: { allowed_domains: ["a.org"] },
        user_location: { type: "approximate", city: "Oslo" },
        search_context_size: "low",
      },
    ]);
  });
});

describe("the Lite wire form", () => {
  const input = [{ type: "message", role: "user", content: [f.IMAGE] }];
  const fields = { model: model({ use_responses_lite: true }), tools: [f.patch, f.lookUp, f.webSearch], input };

  it("needs the provider's capability", () => {
    expect(body(fields)).toMatchObject({ instructions: "Be brief.", parallel_tool_calls: false });
  });

  it("moves tools and instructions into the input", () => {
    const lite = body(fields, withCapabilities({ responses_lite: true }));
    expect([lite.tools, lite.instructions, lite.reasoning.context]).toEqual([undefined, undefined, "all_turns"]);
    expect(lite.input[0]).toMatchObject({
      type: "additional_tools",
      role: "developer",
      tools: [{ name: "functions", tools: [{ type: "custom" }] }, { name: "mcp__docs" }],
    });
    expect(lite.input.slice(1)).toStrictEqual([
      { type: "message", role: "developer", content: [{ type: "input_text", text: "Be brief." }] },
      { type: "message", role: "user", content: [{ type: "input_image", image_url: f.IMAGE.url }] },
    ]);
  });
});
