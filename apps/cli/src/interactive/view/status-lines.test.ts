import { stripVTControlCharacters } from "node:util";
import { NO_USAGE, type TokenStatus } from "@windlass/protocol";
import type { SessionInfo } from "@windlass/sdk";
import { expect, it } from "vitest";
import { createStyle } from "../../text/color.ts";
import { footer, spinnerLine } from "./status-lines.ts";

const plain = createStyle(false);
const info = { model: "a-long-model-name", effort: "high", sandbox: "read-only", cwd: "/srv/app" } as SessionInfo;
const show = (remainingTokens: number | null, width: number, more = {}) =>
  stripVTControlCharacters(
    footer(plain, info, {
      context: { countedTokens: 250, remainingTokens } as TokenStatus,
      usage: NO_USAGE,
      running: 0,
      ...more,
    })(width).join(),
  );

it("keeps the sandbox and the context in a narrow footer", () => {
  expect(show(750, 70)).toBe("  a-long-model-name high · read-only · 75% context left       /srv/app");
  expect(show(750, 44)).toBe("  a-long-mod… · read-only · 75% context left");
});

it("shows the cost and the commands in the background", () => {
  const usage = { ...NO_USAGE, cost: 0.01234, costEstimated: true };
  expect(show(750, 90, { usage, running: 2 })).toContain("75% context left · ~$0.0123 · 2 running (/ps)");
});

it("shows no share of an unknown window, and none below zero", () => {
  expect(show(null, 40)).toBe("  a-long-model-name high · read-only");
  expect(show(-5, 60)).toContain(" 0% context left");
});

it.each([
  [59_999, "59s"],
  [65_000, "1m 05s"],
  [3_720_000, "1h 02m"],
])("shows %i ms as %s", (ms, text) => {
  expect(spinnerLine(plain, "Working", ms)(40).join().slice(2)).toBe(`Working (${text})`);
});
