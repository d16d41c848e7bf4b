import { NO_USAGE, WindlassError } from "@windlass/protocol";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { createModelsManager, modelInfoFromSlug, withCostEstimates } from "../index.ts";
import { serving, testSource } from "../source.fixture.ts";

describe("a model that the catalog lacks", () => {
  it.each([
    ["gpt-5.4", 922_000, true],
    ["gpt-5", 272_000, true],
    ["o3", 200_000, true],
    ["gpt-4.1", 1_000_000, false],
    ["gpt-4o-mini-2024-07-18", 128_000, false],
    ["claude-sonnet-4-5", 200_000, true],
    ["anthropic/claude-sonnet-4.5:nitro", 200_000, true],
    ["us.anthropic.claude-haiku-4-5-20251001-v1:0", 200_000, true],
    ["claude-opus-4-1@20250805", 200_000, true],
    ["gemini-2.5-pro", 1_048_576, true],
  ])("gets its published facts: %s", async (slug, context_window, reasons) => {
    const { model, values, window } = await createModelsManager().explainModel(slug);
    expect(model.multi_agent_version).toBe("disabled");
    const known = { supports_parallel_tool_calls: true, used_fallback_model_metadata: false };
    expect(model).toMatchObject({ slug, context_window, ...known });
    expect(model.supported_reasoning_levels.length > 0).toBe(reasons);
    expect(values).toContainEqual({ field: "context_window", value: context_window, source: "llm-zoo" });
    expect(window.steps[0]).toContain("from the llm-zoo package");
  });

  it("gets at least a window from the price list, which knows what each host serves", async () => {
    const source = { ...testSource(), vendor: "groq" };
    const { values } = await createModelsManager({ source }).explainModel("qwen/qwen3-32b");
    expect(values).toContainEqual({ field: "context_window", value: 131_072, source: "genai-prices" });
    expect(await createModelsManager().getModelInfo("gemini-1.5-pro")).toMatchObject({ context_window: 1_000_000 });
  });

  it("is found in the catalog under Bedrock's name", async () => {
    const { match, model } = await createModelsManager().explainModel("openai.gpt-5.6-luna");
    expect([match.entry, model.slug, model.default_reasoning_level]).toEqual([
      "gpt-5.6-luna",
      "openai.gpt-5.6-luna",
      "medium",
    ]);
  });

  it("takes the server's window and the user's over the package's, be they larger or smaller", async () => {
    for (const window of [8192, 1_000_000]) {
      for (const options of [{ source: serving(window) }, { config: { model_context_window: window } }]) {
        expect((await createModelsManager(options).getModelInfo("o3")).context_window).toBe(window);
      }
    }
  });

  it.each(["qwen3:8b", "gpt-oss:20b", "o3-of-my-own", "constructor"])("keeps the fallback as %s", async (slug) => {
    expect(await createModelsManager().getModelInfo(slug)).toEqual(modelInfoFromSlug(slug));
  });
});

describe("a cost", () => {
  const usage = {
    ...NO_USAGE,
    inputTokens: 100_000,
    cachedInputTokens: 60_000,
    cacheWriteInputTokens: 10_000,
    outputTokens: 2000,
  };

  async function usageOf(model, vendor, sent = usage, fields = {}) {
    const client = {
      async *stream() {
        if (sent instanceof Error) throw sent;
        yield { type: "completed", usage: sent };
      },
    };
    const request = { model: { ...modelInfoFromSlug("x"), ...model }, ...fields };
    for await (const event of withCostEstimates(client, vendor).stream(request)) return event.usage;
  }

  it("is estimated from the vendor's list prices, cache included", async () => {
    const cost = expect.closeTo(0.03 * 3 + 0.06 * 0.3 + 0.01 * 3.75 + 0.002 * 15, 6);
    expect(await usageOf({ slug: "claude-sonnet-4-5" }, "anthropic")).toEqual({ ...usage, cost, costEstimated: true });
  });

  it("follows the service tier", async () => {
    const at = async (serviceTier) => (await usageOf({ slug: "gpt-5" }, "openai", usage, { serviceTier })).cost;
    expect(await at("priority")).toBeCloseTo(2 * (await at(undefined)), 6);
  });

  it("is estimated from the model's own prices first, for a failed response too", async () => {
    const model = { slug: "gpt-5", prices: { input: 10, cached_input: 1, output: 100 } };
    expect((await usageOf(model, "openai")).cost).toBeCloseTo(0.4 + 0.06 + 0.2, 6);
    const failure = new WindlassError("output_limit", "Cut.", { details: { usage } });
    await expect(usageOf(model, undefined, failure)).rejects.toMatchObject({
      code: "output_limit",
      details: { usage: { cost: expect.closeTo(0.66, 6) } },
    });
  });

  it("is the provider's own where it sends one, and absent where no price is known", async () => {
    expect(await usageOf({ slug: "gpt-5" }, "openai", { ...usage, cost: 7 })).toEqual({ ...usage, cost: 7 });
    expect(await usageOf({ slug: "gpt-5" }, undefined)).toEqual(usage);
    expect(await usageOf({ slug: "unheard-of" }, "openai")).toEqual(usage);
  });

  it("survives counts that do not add up", async () => {
    expect((await usageOf({ slug: "gpt-5" }, "openai", { ...usage, inputTokens: 1.5 })).cost).toBeGreaterThan(0);
  });
});

describe("a manager", () => {
  it("gives each look-up its own warnings", async () => {
    const manager = createModelsManager({ models: { a: { nonsense: 1 } } });
    const counts = [];
    for (const slug of ["a", "b", "a"]) {
      const warnings = [];
      await manager.getModelInfo(slug, { onWarning: (message) => warnings.push(message) });
      counts.push(warnings.length);
    }
    expect(counts).toEqual([1, 0, 1]);
  });

  it("does not cache a list that was withheld", async () => {
    const source = testSource({ fetchCatalog: async () => ({ models: [], withheld: true }) });
    const cacheDir = tempDir();
    for (const _ of [1, 2]) await createModelsManager({ source, cacheDir }).getModelInfo("a");
    expect(source.calls.filter((call) => call === "catalog")).toHaveLength(2);
  });
});
