import { testModel } from "@windlass/test-support/model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createModelsManager, modelInfoFromSlug, modelInstructions, withConfigOverrides } from "../index.ts";

const messages = {
  instructions_template: "Intro\n# Personality\n{{ personality }}\n# Rules\nKeep {{ other }}.",
  instructions_variables: { personality_default: "Plain $&", personality_friendly: "Warm" },
  approvals: { on_request: "Ask first." },
  collaboration_modes: { plan: "Plan first." },
  auto_review: { policy: "Review it." },
  permissions: { read_only: "Look only." },
  token_budget: { guidance_message: "Be short." },
};
const personal = testModel({ model_messages: messages });
const plainPrompt = modelInstructions(modelInfoFromSlug("unknown-model"));

describe("limits", () => {
  it("model_context_window_override_clamps_to_max_context_window", () => {
    const model = { ...modelInfoFromSlug("unknown-model"), context_window: 273_000, max_context_window: 400_000 };
    expect(withConfigOverrides(model, { model_context_window: 500_000 })).toEqual({
      ...model,
      context_window: 400_000,
    });
    expect(model.context_window).toBe(273_000);
  });

  it("takes any window for a model with no maximum", () => {
    expect(withConfigOverrides(testModel(), { model_context_window: 500_000 }).context_window).toBe(500_000);
  });

  it("replaces the compaction limit", () => {
    const model = testModel({ auto_compact_token_limit: 10 });
    expect(withConfigOverrides(model, { model_auto_compact_token_limit: 20 }).auto_compact_token_limit).toBe(20);
  });

  it("offline_model_info_with_tool_output_override", async () => {
    const manager = createModelsManager({ config: { tool_output_token_limit: 123 } });
    expect((await manager.getModelInfo("gpt-5.5")).truncation_policy).toEqual({ mode: "tokens", limit: 123 });
    expect(await manager.getModelInfo("unknown-model")).toMatchObject({
      truncation_policy: { mode: "bytes", limit: 492 },
      used_fallback_model_metadata: true,
    });
  });

  it.each([0, -1, 1.5, Number.NaN])("refuses a window of %d", (model_context_window) => {
    expect(() => createModelsManager({ config: { model_context_window } })).toThrow("model_context_window must be");
  });

  it("changes nothing without settings", () => {
    expect(withConfigOverrides(personal, {})).toEqual(personal);
  });
});

describe("instructions", () => {
  it("base_instruction_override_is_literal_and_preserves_catalog_messages", () => {
    const base_instructions = "Mine {{ personality }}\n# Personality\nKept";
    for (const config of [{}, { personality: "none" as const }, { personality_enabled: false }]) {
      const model = withConfigOverrides(personal, { base_instructions, ...config });
      expect(model.model_messages).toEqual({
        ...messages,
        instructions_template: base_instructions,
        instructions_variables: null,
      });
      expect(modelInstructions(model, "friendly")).toBe(base_instructions);
    }
  });

  it("gives base instructions to a model that has no messages", () => {
    const model = { ...testModel(), model_messages: null };
    expect(modelInstructions(withConfigOverrides(model, { base_instructions: "Mine" }))).toBe("Mine");
  });

  it("disabled_personality_uses_plain_base_instructions_for_local_personality_models", () => {
    for (const slug of ["gpt-5.2-codex", "exp-codex-personality"]) {
      const model = modelInfoFromSlug(slug);
      expect(modelInstructions(model, "friendly")).toContain("# Personality\nBe warm");
      const disabled = withConfigOverrides(model, { personality_enabled: false });
      expect(modelInstructions(disabled, "friendly")).toBe(plainPrompt);
    }
  });

  it("bakes a catalog's default personality in when the feature is off", () => {
    expect(withConfigOverrides(personal, { personality_enabled: false, personality: "none" }).model_messages).toEqual({
      ...messages,
      instructions_template: "Intro\n# Personality\nPlain $&\n# Rules\nKeep {{ other }}.",
      instructions_variables: null,
    });
  });

  it("fills in the chosen personality and nothing else", () => {
    const model = withConfigOverrides(personal, { personality: "friendly" });
    expect(modelInstructions(model, "friendly")).toBe("Intro\n# Personality\nWarm\n# Rules\nKeep {{ other }}.");
  });

  it("gives bundled models three tones, or none", async () => {
    const model = await createModelsManager().getModelInfo("gpt-5.5");
    const prompts = ([undefined, "friendly", "pragmatic"] as const).map((tone) => modelInstructions(model, tone));
    expect(new Set(prompts).size).toBe(3);
    for (const prompt of prompts) expect(prompt.slice(plainPrompt.length)).toMatch(/^\n# Personality\n\w/);
    expect(modelInstructions(withConfigOverrides(model, { personality: "none" }), "none")).toBe(`${plainPrompt}\n`);
  });
});

describe("the personality section under personality none", () => {
  const strip = (base_instructions: string) =>
    modelInstructions(withConfigOverrides(testModel({ base_instructions }), { personality: "none" }));

  it.each([
    ["a\n# Personality\nx\n# Next\nb", "a\n# Next\nb"],
    ["a\r\n# Personality\r\nx\r\n# Next\r\nb", "a\r\n# Next\r\nb"],
    ["a\n# Personality\nx\n## Sub\ny\n#tag\nz", "a\n"],
    ["a\n# Personality", "a\n"],
    ["# Personality\nx\n#\tTab", "#\tTab"],
    ["# Personality\nx\n#\r\nb", "#\r\nb"],
    ["# Personality\nx\n#", "#"],
    ["# Personality\n```\n# comment\n```", "# comment\n```"],
    ["# Personality\nx\n# Personality\ny", "# Personality\ny"],
  ])("goes from %j", (template, expected) => expect(strip(template)).toBe(expected));

  it.each(["## Personality\nx", "# Personality traits\nx", " # Personality\nx", "# personality\nx"])(
    "is not found in %j",
    (template) => expect(strip(template)).toBe(template),
  );

  it("leaves every byte around it", () => {
    const lines = fc.array(fc.constantFrom("text\n", "## Sub\r\n", "\n", "#tag\n")).map((parts) => parts.join(""));
    fc.assert(
      fc.property(lines, lines, lines, (before, inside, after) => {
        expect(strip(`${before}# Personality\n${inside}# Next\n${after}`)).toBe(`${before}# Next\n${after}`);
      }),
    );
  });
});
