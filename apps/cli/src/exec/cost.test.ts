import { runCli } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { serve } from "../cli.fixture.ts";

const step = (path) => ({
  calls: [{ name: "view_image", arguments: { path } }],
  usage: { inputTokens: 1000, outputTokens: 0 },
});

it("stops a turn once it has cost more than --max-cost", async () => {
  const { exec, server } = await serve([step("a"), step("b"), step("c"), "Done"]);
  const home = tempDir({ "config.toml": '[models."gpt-5.5"]\nprices = { input = 1000, output = 1000 }\n' });
  const { code, stderr } = await runCli([...exec, "--max-cost", "1.5", "Go"], { home });
  expect([code, server.requests.length]).toEqual([1, 2]);
  expect(stderr).toMatch(/error: .*1\.5/);
});

it("refuses --max-cost for a model whose price is unknown", async () => {
  const { exec } = await serve([step("a"), "Done"]);
  const { code, stderr } = await runCli([...exec, "--max-cost", "1.5", "Go"]);
  expect(code).toBe(1);
  expect(stderr).toMatch(/error: .*price/);
});
