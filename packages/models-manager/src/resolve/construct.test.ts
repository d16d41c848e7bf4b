import { usableContextWindow } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  autoCompactTokenLimit,
  constructModelInfoFromCandidates,
  createModelsManager,
  modelInfoFromSlug,
  modelInstructions,
  resolvedContextWindow,
} from "../index.ts";

const candidates = ["gpt-5", "gpt-5.5", "b/c", "c", "ns/own"].map((slug) => testModel({ slug, display_name: slug }));

describe("matching", () => {
  it.each([
    ["gpt-5.5", "gpt-5.5"],
    ["gpt-5.5-2026-04-23", "gpt-5.5"],
    ["gpt-5.55", "gpt-5.5"],
    ["gpt-5.4", "gpt-5"],
    ["ns/gpt-5.5", "gpt-5.5"],
    ["My_ns-2/gpt-5.5-mini", "gpt-5.5"],
    ["ns/own-2", "ns/own"],
    ["b/c", "b/c"],
  ])("gives %s the entry %s under the requested slug", (slug, entry) => {
    expect(constructModelInfoFromCandidates(slug, candidates)).toMatchObject({
      slug,
      display_name: entry,
      used_fallback_model_metadata: false,
    });
  });

  it.each(["a/b/c", "a/b/gpt-5.5", "n.s/gpt-5.5", "é/gpt-5.5", "/gpt-5.5", "ns/", "GPT-5.5", "gpt-"])(
    "falls back for %s",
    (slug) => expect(constructModelInfoFromCandidates(slug, candidates)).toEqual(modelInfoFromSlug(slug)),
  );

  it("takes the earlier of two entries with one slug", () => {
    const twins = [1, 2].map((priority) => testModel({ slug: "m", priority }));
    expect(constructModelInfoFromCandidates("m-1", twins).priority).toBe(1);
  });

  it("finds the longest prefix in any order", () => {
    const word = fc.stringMatching(/^[ab]{1,5}$/);
    const base = testModel();
    fc.assert(
      fc.property(word, fc.array(word), (slug, slugs) => {
        const entries = slugs.map((one) => ({ ...base, slug: one, description: one }));
        const [longest = null] = slugs.filter((one) => slug.startsWith(one)).sort((a, b) => b.length - a.length);
        expect(constructModelInfoFromCandidates(slug, entries).description).toBe(longest);
      }),
    );
  });

  it("clears the fallback marker once an unknown slug is changed to a catalog's", async () => {
    const manager = createModelsManager();
    expect((await manager.getModelInfo("unknown-model")).used_fallback_model_metadata).toBe(true);
    expect((await manager.getModelInfo("gpt-5.5")).used_fallback_model_metadata).toBe(false);
  });
});

describe("the fallback", () => {
  it("can be called, is hidden, and has no extras", () => {
    expect(modelInfoFromSlug("unknown-model")).toMatchObject({
      slug: "unknown-model",
      display_name: "unknown-model",
      visibility: "none",
      supported_in_api: true,
      priority: 99,
      truncation_policy: { mode: "bytes", limit: 10_000 },
      supports_parallel_tool_calls: false,
      context_window: 272_000,
      max_context_window: 272_000,
      effective_context_window_percent: 95,
      used_fallback_model_metadata: true,
      supports_search_tool: false,
      use_responses_lite: false,
      auto_review_model_override: null,
      model_specialty: null,
      tool_mode: null,
      multi_agent_version: null,
    });
  });

  it("has a short prompt that names no tool", () => {
    const prompt = modelInstructions(modelInfoFromSlug("unknown-model"));
    expect(prompt).toContain("coding agent");
    expect(Buffer.byteLength(prompt)).toBeLessThan(1500);
    expect(prompt).not.toMatch(/\w_\w|`|\{\{/);
  });
});

describe("windows", () => {
  it.each([
    [{ context_window: 272_000 }, 272_000, 258_400, 244_800],
    [{ context_window: null, max_context_window: 400_000 }, 400_000, 380_000, 360_000],
    [{ context_window: 1001, max_context_window: 4000 }, 1001, 950, 900],
    [{ context_window: 1000, effective_context_window_percent: 50 }, 1000, 500, 900],
    [{ context_window: 1000, auto_compact_token_limit: 400 }, 1000, 950, 400],
    [{ context_window: 1000, auto_compact_token_limit: 5000 }, 1000, 950, 900],
    [{ context_window: null, auto_compact_token_limit: 5000 }, null, null, 5000],
    [{ context_window: null }, null, null, null],
  ])("of %j: resolved %s, usable %s, compaction at %s", (fields, ...expected) => {
    const model = testModel(fields);
    expect([resolvedContextWindow(model), usableContextWindow(model), autoCompactTokenLimit(model)]).toEqual(expected);
  });
});
