import { describe, expect, it } from "vitest";
import { createModelsManager, type ModelsManagerOptions, modelInstructions, parseModelTable } from "../index.ts";
import { serving, testSource } from "../source.fixture.ts";

async function explain(slug: string, options: ModelsManagerOptions) {
  const warnings: string[] = [];
  const manager = createModelsManager({ ...options, onWarning: (message) => warnings.push(message) });
  const explanation = await manager.explainModel(slug);
  expect(explanation.model).toEqual(await manager.getModelInfo(slug));
  const sources = Object.fromEntries(explanation.values.map(({ field, source }) => [field, source]));
  return { ...explanation, sources, warnings };
}

it.each([
  [350e6, true],
  [8e9, false],
  [undefined, false],
])("a served model with %s weights needs guidance: %s", async (parameter_count, needed) => {
  const source = testSource({ describeModel: async () => ({ server: "llama.cpp", parameter_count }) });
  expect((await createModelsManager({ source }).getModelInfo("local")).needs_guidance).toBe(needed);
});

describe("the window", () => {
  it.each([
    { slug: "local", window: 272_000, from: "fallback" },
    { slug: "local", served: 8192, window: 8192, from: "server" },
    { slug: "local", served: 1_000_000, window: 1_000_000, from: "server" },
    { slug: "local", setting: 1_000_000, window: 1_000_000, from: "settings" },
    { slug: "local", setting: 272_000, window: 272_000, from: "settings" },
    { slug: "local", served: 8192, setting: 4000, window: 4000, from: "settings" },
    { slug: "local", served: 4096, setting: 1_000_000, window: 4096, from: "server", capped: true },
    { slug: "local", table: { context_window: 500_000 }, window: 500_000, from: "settings" },
    { slug: "local", table: { context_window: 300_000 }, setting: 900_000, window: 900_000, from: "settings" },
    { slug: "local", table: { max_context_window: 500_000 }, window: 500_000, from: "settings" },
    {
      slug: "local",
      table: { max_context_window: 9000 },
      setting: 20_000,
      window: 9000,
      from: "settings",
      capped: true,
    },
    { slug: "local", served: 4096, table: { context_window: 32_768 }, window: 4096, from: "server", capped: true },
    { slug: "local", served: 4096, table: { max_context_window: 9000 }, setting: 9000, window: 9000, from: "settings" },
    { slug: "gpt-5.5", window: 272_000, from: "catalog" },
    { slug: "gpt-5.5", served: 8192, window: 8192, from: "server" },
    { slug: "gpt-5.5", served: 400_000, window: 272_000, from: "catalog" },
    { slug: "gpt-5.5", served: 400_000, setting: 350_000, window: 350_000, from: "settings" },
    { slug: "gpt-5.5", setting: 500_000, window: 272_000, from: "catalog", capped: true },
    { slug: "gpt-5.5", table: { context_window: 500_000 }, window: 500_000, from: "settings" },
    { slug: "gpt-5.5", table: { max_context_window: 100_000 }, window: 100_000, from: "settings" },
  ])("is right for %j", async ({ slug, served, setting, table, window, from, capped }) => {
    const result = await explain(slug, {
      source: served ? serving(served) : undefined,
      config: { model_context_window: setting },
      models: table && { [slug]: table },
    });
    expect([result.window.resolved, result.sources.context_window]).toEqual([window, from]);
    expect(result.warnings).toEqual(capped ? [expect.stringContaining(`${window}, so that is used`)] : []);
    expect(result.model.used_fallback_model_metadata).toBe(slug === "local");
  });

  it("is explained with its arithmetic", async () => {
    const { window, match, server } = await explain("ns/gpt-5.5-mini", {
      source: serving(8192),
      config: { model_auto_compact_token_limit: 8000 },
    });
    expect({ match, server }).toEqual({ match: { kind: "namespace", entry: "gpt-5.5" }, server: "Ollama" });
    expect(window).toEqual({
      resolved: 8192,
      usable: 7782,
      autoCompact: 7372,
      steps: [
        "Window: 8192 tokens, from the server.",
        "Usable: 8192 × 95% = 7782.",
        "Compaction at: min(8000, 8192 × 90%) = 7372.",
      ],
    });
  });
});

describe("the layers", () => {
  it("put the server over the catalog, the table over the server, and the settings over all", async () => {
    const { model, sources, match } = await explain("gpt-5.5-local", {
      source: testSource({
        describeModel: async () => ({
          server: "vLLM",
          input_modalities: ["text"],
          supports_tools: false,
          supports_parallel_tool_calls: false,
          reasoning_efforts: ["high", "low"],
        }),
      }),
      models: { "gpt-5.5-local": { supports_tools: true, truncation_policy: { mode: "bytes", limit: 1 } } },
      config: { tool_output_token_limit: 10 },
    });
    expect(match).toEqual({ kind: "prefix", entry: "gpt-5.5" });
    expect(model).toMatchObject({
      input_modalities: ["text"],
      supports_parallel_tool_calls: false,
      supported_reasoning_levels: [{ effort: "low" }, { effort: "high" }],
      default_reasoning_level: null,
      supports_tools: true,
      truncation_policy: { mode: "bytes", limit: 40 },
    });
    expect(sources).toMatchObject({
      comp_hash: "catalog",
      model_messages: "catalog",
      input_modalities: "server",
      supports_tools: "settings",
      truncation_policy: "settings",
    });
  });

  it("keep the catalog's other messages when a table sets one", async () => {
    const manager = createModelsManager({ models: { "gpt-5.5": { base_instructions: "Mine" } } });
    const model = await manager.getModelInfo("gpt-5.5");
    expect(modelInstructions(model)).toBe("Mine");
    expect(model.model_messages?.token_budget?.auto_compact_fallback_buffer_tokens).toBe(16_384);
  });

  it("take a table for its exact slug only", async () => {
    const manager = createModelsManager({ models: { local: { context_window: 9000 } } });
    for (const slug of ["local-2", "constructor", "__proto__"]) {
      expect((await manager.getModelInfo(slug)).context_window).toBe(272_000);
    }
  });
});

describe("parseModelTable", () => {
  it("gives only the fields that are set, and names the keys that it cannot take", () => {
    const parsed = parseModelTable("m", { shell_type: "local", context_windw: 5, slug: "other" });
    expect(parsed.fields).toEqual({ shell_type: "unified_exec" });
    expect(parsed.unknownKeys).toEqual(["context_windw", "slug"]);
    expect(parsed.validKeys).toContain("context_window");
  });

  it.each([
    [{ context_window: "32k" }, "context_window"],
    [{ context_window: 0 }, "context_window"],
    [{ truncation_policy: { limit: 5 } }, "truncation_policy.mode"],
    [{ tool_mode: "drect" }, 'tool_mode: "drect"'],
    [5, "it is not a table"],
  ])("refuses %j", (table, cause) => {
    expect(() => parseModelTable("a.b", table)).toThrow(`Invalid [models."a.b"]: ${cause}`);
  });
});
