import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isWindlassError, modelInfoSchema } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { corpus, describeWith } from "@windlass/test-support/needs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createModelsManager, modelInfoFromSlug, modelInstructions, parseCatalog } from "../index.ts";
import { testSource } from "../source.fixture.ts";
import { bundledCatalog } from "./bundled.ts";

describe("the bundled catalog", () => {
  it("is what the schema would make of it", () => {
    for (const model of bundledCatalog()) expect(modelInfoSchema.parse(model)).toStrictEqual(model);
    const fallback = modelInfoFromSlug("unknown-model");
    expect(modelInfoSchema.parse(fallback)).toStrictEqual({ ...fallback, used_fallback_model_metadata: false });
  });

  it("has token-budget messages", () => {
    for (const { model_messages } of bundledCatalog()) {
      expect(model_messages?.token_budget?.reminder_message_template).toContain("{n_remaining}");
    }
  });
});

describeWith(["corpus"], "the bundled catalog against the published facts", () => {
  it("differs only in its prose", () => {
    const published = parseCatalog(readFileSync(join(corpus, "reference/catalog-facts.json"), "utf8"));
    const prose = ["description", "migration_markdown", "model_messages"];
    const facts = (models) =>
      JSON.parse(JSON.stringify(models, (key, value) => (prose.includes(key) ? undefined : value)));
    expect(published).toHaveLength(15);
    expect(facts(bundledCatalog())).toEqual(facts(published.sort((a, b) => a.priority - b.priority)));
  });
});

describe("parseCatalog", () => {
  const good = testModel({ slug: "good" });

  it("reads data, and text as editors save it", () => {
    const text = JSON.stringify({ models: [good] }, null, 2);
    for (const input of [{ models: [good] }, text, `\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`]) {
      expect(parseCatalog(input)).toEqual([good]);
    }
  });

  it("skips only the broken entries, and says why", () => {
    const warnings: string[] = [];
    const models = [{ ...good, slug: "bad", priority: "first" }, good, null];
    expect(parseCatalog({ models }, { name: "mine.json", onWarning: (text) => warnings.push(text) })).toEqual([good]);
    expect(warnings).toEqual([
      expect.stringMatching(/^Skipped entry "bad" of mine.json: priority: /),
      expect.stringMatching(/^Skipped entry 3 of mine.json: /),
    ]);
  });

  it("gives an entry without instructions the base prompt, and never the fallback marker", () => {
    const [model] = parseCatalog({ models: [{ ...good, model_messages: null, used_fallback_model_metadata: true }] });
    expect(modelInstructions(model)).toBe(modelInstructions(modelInfoFromSlug("x")));
    expect(model.used_fallback_model_metadata).toBe(false);
  });

  it.each([
    [" \n", "it is empty"],
    ["{models", "it is not valid JSON"],
    ["[]", 'it has no "models" list'],
    ['{"models": []}', 'its "models" list is empty'],
    ['{"models": [{"slug": "a"}]}', 'no entry is usable. Skipped entry "a"'],
  ])("refuses %j", (text, cause) => {
    expect(() => parseCatalog(text, { name: "mine.json" })).toThrow(`Cannot use mine.json: ${cause}`);
  });

  it("keeps a sound entry among any others, and throws only its own error", () => {
    fc.assert(
      fc.property(fc.array(fc.jsonValue()), (junk) => {
        expect(parseCatalog({ models: [...junk, good] })).toEqual([good]);
        expect(() => parseCatalog(junk[0])).toThrow(expect.toSatisfy(isWindlassError));
      }),
    );
  });
});

describe("the picker's list", () => {
  it("comes from the bundled catalog", async () => {
    const manager = createModelsManager();
    const presets = await manager.listModels();
    expect(presets).toHaveLength(15);
    expect(presets.filter((preset) => preset.show_in_picker)).toHaveLength(12);
    expect(await manager.defaultModel()).toBe("gpt-6.3-astra");
    expect(presets.find(({ id }) => id === "gpt-5.5")).toMatchObject({
      model: "gpt-5.5",
      default_reasoning_effort: "medium",
      supports_personality: true,
      is_default: false,
      upgrade: { id: "gpt-6-sol", migration_config_key: "gpt-5.5", retirement_at: null },
    });
  });

  it("is sorted stably, has only API models, and defaults to the first visible one", async () => {
    const catalog = [
      testModel({ slug: "z", priority: 2 }),
      testModel({ slug: "a", priority: 2 }),
      testModel({ slug: "hidden", priority: 1, visibility: "hide" }),
      testModel({ slug: "no-api", priority: 0, supported_in_api: false }),
    ];
    expect(await createModelsManager({ catalog }).listModels()).toMatchObject([
      { id: "hidden", is_default: false, show_in_picker: false },
      { id: "z", is_default: true, description: "", default_reasoning_effort: "none", supports_personality: false },
      { id: "a", is_default: false },
    ]);
    expect(await createModelsManager({ catalog: catalog.slice(2) }).defaultModel()).toBe("hidden");
    await expect(createModelsManager({ catalog: catalog.slice(3) }).defaultModel()).rejects.toThrow("No model");
  });

  it("holds what the provider serves, known models first", async () => {
    const source = testSource({ listModels: async () => ["qwen3:8b", "tiny:latest", "openai/gpt-5.5", "gpt-5.5"] });
    expect(await createModelsManager({ source }).listModels()).toMatchObject([
      { id: "gpt-5.5", is_default: true },
      { id: "openai/gpt-5.5", default_reasoning_effort: "medium" },
      { id: "qwen3:8b", show_in_picker: true },
      { id: "tiny:latest", show_in_picker: true },
    ]);
    expect(source.calls).toEqual(["catalog", "list"]);
  });
});
