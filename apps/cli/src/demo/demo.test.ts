import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cliEnv, cliPath, runCli } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { serve } from "../cli.fixture.ts";
import { nextResponse } from "./script.ts";

const STORY = /scripted.*FAIL .*\+ {2}const sorted.*All 3 tests pass.*Connect a real model/s;

describe("the demo", () => {
  it("fixes the test, ignores the user's settings and leaves nothing behind", async () => {
    const { server } = await serve([]);
    const [cwd, temp, home] = [tempDir(), tempDir(), tempDir({ "config.toml": "not TOML" })];
    const env = { TMPDIR: temp, HTTP_PROXY: server.origin, OPENAI_API_KEY: "sk-not-for-the-demo" };
    expect(await runCli(["demo"], { cwd, home, env })).toMatchObject({ code: 0, stdout: expect.stringMatching(STORY) });
    expect([cwd, temp, home].map((folder) => readdirSync(folder))).toEqual([[], [], ["config.toml"]]);
    expect(server.totalSockets).toBe(0);
  });

  it("is what a bare command runs until a provider is set up", async () => {
    expect((await runCli([])).stdout).toMatch(STORY);
    const { code, stdout, stderr } = await runCli([], { env: { OPENAI_API_KEY: "sk-0123456789abcdef" } });
    expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
    expect(stderr).toContain("windlass exec");
  });

  it("fails when the fix does not happen", async () => {
    const { code, stdout, stderr } = await runCli(["demo"], { env: { PATH: tempDir() } });
    expect([code, stderr]).toEqual([1, expect.stringContaining("tests still fail")]);
    expect(stdout).toContain("not the result I expected");
  });

  it("has a model that reads the results", () => {
    const after = (...outputs) =>
      nextResponse({ input: outputs.map((output) => ({ type: "function_call_output", output })) });
    expect(after("FAIL  f(1) is 7, but got 8").text).toContain("f(1) gives 8 instead of 7");
    expect(after("", "", "Success", "exited with code 1\nok 1").text).toContain("not the result I expected");
  });
});

describeWith(["sandbox"], "the demo on a host that forbids user namespaces", () => {
  it.runIf(process.platform === "linux")("says so, and approves its own commands", () => {
    const forbidding = ["--dev-bind", "/", "/", "--unshare-user", "--disable-userns"];
    const shown = String(execFileSync("bwrap", [...forbidding, process.execPath, cliPath, "demo"], { env: cliEnv() }));
    expect(shown).toMatch(/warning: The sandbox cannot start.*\(approved\)/s);
    expect(shown).toMatch(STORY);
  });
});
