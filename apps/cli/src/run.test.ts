import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cliPath, runCli } from "@windlass/test-support/cli";
import { describe, expect, it } from "vitest";
import manifest from "../package.json";
import { serve } from "./cli.fixture.ts";

describe("windlass", () => {
  it("prints its version and each command's help", async () => {
    expect(await runCli(["--version"])).toMatchObject({ code: 0, stdout: `windlass ${manifest.version}\n` });
    expect((await runCli(["--help"])).stdout).toMatch(/exec resume .*models explain .*doctor/s);
    expect((await runCli(["exec", "resume", "--help"])).stdout).toMatch(/Usage: windlass exec resume.*--last/s);
  });

  it("exits with 2, and prints no JSON, on bad arguments", async () => {
    expect(await runCli(["exec", "--json", "--modle", "x"])).toMatchObject({
      code: 2,
      stdout: "",
      stderr: 'error: There is no flag --modle.\nDid you mean "--model"?\n',
    });
  });

  it("names a working folder that does not exist", async () => {
    const { code, stderr } = await runCli(["exec", "-C", "nowhere", "Go"]);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/--cd names .*nowhere, which is not a folder/)]);
  });
});

describe("the bundle", () => {
  it("loads its proxy client", async () => {
    const { server } = await serve(["Hi"]);
    const args = ["exec", "--base-url", "http://model.invalid/v1", "-m", "gpt-5.5", "Go"];
    expect((await runCli(args, { env: { HTTP_PROXY: server.origin } })).stdout).toBe("Hi\n");
  });

  it("loads its WebSocket client", async () => {
    const { server, exec } = await serve(["Hi"]);
    const { stdout } = await runCli([...exec, "-c", "capabilities.websockets=true", "Go"]);
    expect(server.otherRequests.map(({ headers }) => headers.upgrade)).toContain("websocket");
    expect(stdout).toBe("Hi\n");
  });

  it("ships the script engine and the licences of what it bundles", () => {
    const dist = dirname(cliPath);
    const engine = readdirSync(dist).find((name) => name.startsWith("worker-source")) ?? "";
    expect(readFileSync(join(dist, engine), "utf8")).toMatch(/Includes quickjs-wasi\.\s*(\\n)?MIT License/);
    const notices = readFileSync(join(dist, "THIRD-PARTY-NOTICES.txt"), "utf8");
    for (const name of ["undici", "zod", "smol-toml"])
      expect(notices).toMatch(new RegExp(`^${name} \\d.*\n\n.*[a-z]`, "im"));
  });
});
