import { testModel } from "@windlass/test-support/model";
import { expect, it } from "vitest";
import { contextWindowTokenStatus } from "../index.ts";
import { call, scripted, texts, tool } from "../session.fixture.ts";

const token_budget = {
  guidance_message: "Mind the budget.",
  reminder_threshold_tokens: 6000,
  reminder_message_template: "{n_remaining} left.",
  auto_compact_fallback_prompt: "Wrap up.",
  auto_compact_fallback_buffer_tokens: 5000,
};
const model = testModel({ model_messages: { token_budget } });

it("reaches the limit at 90% of the window, apart from the usable 95%", () => {
  expect(contextWindowTokenStatus(model, { activeTokens: 244_799 })).toEqual({
    activeTokens: 244_799,
    countedTokens: 244_799,
    compactLimit: 244_800,
    usableWindow: 258_400,
    remainingTokens: 1,
    limitReached: false,
  });
  expect(contextWindowTokenStatus(model, { activeTokens: 244_800 }).limitReached).toBe(true);
  const narrow = { ...model, effective_context_window_percent: 50 };
  expect(contextWindowTokenStatus(narrow, { activeTokens: 136_000 })).toMatchObject({
    compactLimit: 244_800,
    limitReached: true,
  });
});

it("counts only the body against an uncapped limit in the body_after_prefix scope", () => {
  const status = (activeTokens: number, prefixTokens: number | undefined, limit: number) =>
    contextWindowTokenStatus(model, { activeTokens, prefixTokens }, { scope: "body_after_prefix", limit });
  expect(status(9000, undefined, 100)).toMatchObject({ countedTokens: 0, limitReached: false });
  expect(status(9000, 8000, 1000)).toMatchObject({ countedTokens: 1000, limitReached: true });
  expect(status(250_000, 0, 900_000)).toMatchObject({
    compactLimit: 900_000,
    remainingTokens: 8400,
    limitReached: false,
  });
  expect(status(258_400, 0, 900_000).limitReached).toBe(true);
});

it("adds the fallback buffer only with the token budget on", () => {
  const reached = (activeTokens: number) => contextWindowTokenStatus(model, { activeTokens }, { tokenBudget: true });
  expect(reached(249_799)).toMatchObject({ remainingTokens: 0, limitReached: false });
  expect(reached(249_800).limitReached).toBe(true);
});

it("has no limit for a model without a window", () => {
  const status = contextWindowTokenStatus(testModel({ context_window: null }), { activeTokens: 1e9 });
  expect(status).toMatchObject({ remainingTokens: null, limitReached: false });
});

it("is the latest total plus an estimate of what came since", async () => {
  const { session } = scripted([{ ...call("read"), usage: { inputTokens: 30, outputTokens: 5 } }], {
    tools: [tool("read", () => "x".repeat(3968))],
  });
  await session.run("Go", { maxSteps: 1 }).catch(() => {});
  expect(session.tokenStatus().activeTokens).toBe(1035);
});

it("gives each of the catalog's token-budget messages once, when it is due", async () => {
  const steps = [1000, 240_000, 241_000, 245_000, 246_000].map((inputTokens) => ({
    ...call("work", { inputTokens }),
    usage: { inputTokens },
  }));
  const options = { model, tools: [tool("work", () => "ok")] };
  const on = scripted([...steps, "Done."], { ...options, compaction: { tokenBudget: true } });
  await on.session.run("Go");
  const told = texts(on.session.history.filter((item) => item.type === "message" && item.role === "developer"));
  expect(told).toEqual(["Mind the budget.", expect.stringMatching(/^47\d\d left\.$/), "Wrap up."]);

  const off = scripted([...steps.slice(0, 3), "Done."], options);
  await off.session.run("Go");
  expect(off.session.history.filter((item) => item.type === "message")).toHaveLength(1);
});
