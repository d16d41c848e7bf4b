import { runCli } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { serve } from "../cli.fixture.ts";

describe("models", () => {
  it("lists the presets with no key", async () => {
    expect((await runCli(["models"])).stdout).toMatch(/^Model +Efforts +Description\n.*gpt-5\.5/s);
    const presets = JSON.parse((await runCli(["models", "--json"])).stdout);
    expect(presets.filter((preset) => preset.is_default)).toHaveLength(1);
  });

  it("explains a slug in words", async () => {
    const { stdout } = await runCli(["models", "explain", "gpt-5.5-custom", "-c", "model_context_window=100000"]);
    expect(stdout).toContain("entry that starts the slug is gpt-5.5.");
    expect(stdout).toContain("100000 × 90% = 90000");
    expect(stdout).toMatch(/sent +exec_command/);
    expect(stdout).toMatch(/context_window +settings +100000/);
  });

  it("explains the tools that exec then sends", async () => {
    const { server, provider, exec } = await serve(["Hi"]);
    const report = JSON.parse((await runCli(["models", "explain", "gpt-5.5", "--json", ...provider])).stdout);
    await runCli([...exec, "Go"]);
    const promised = report.tools.flatMap(({ sent, subject }) => (sent ? subject : []));
    expect(promised.sort()).toEqual(server.requests[0].body.tools.map(({ name }) => name).sort());
  });

  it("shows a server's escape codes as text", async () => {
    const { provider } = await serve([], { routes: { "GET /v1/models": { body: { data: [{ id: "a\x1b[2Jb" }] } } } });
    expect((await runCli(["models", ...provider])).stdout).toContain("a\\x1b[2Jb");
  });
});

describe("mcp list", () => {
  it("says how to add a server", async () => {
    expect(await runCli(["mcp", "list"])).toMatchObject({ code: 0, stdout: expect.stringContaining("[mcp_servers.") });
  });

  it("shows each server's state, and fails if one does", async () => {
    const servers =
      '[mcp_servers.gone]\ncommand = "no-such-program"\n[mcp_servers.off]\ncommand = "x"\nenabled = false';
    const { code, stdout } = await runCli(["mcp", "list"], { home: tempDir({ "config.toml": servers }) });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^gone \(stdio\): failed\n.*no-such-program.*\noff \(stdio\): disabled\n$/s);
  });
});

describe("doctor", () => {
  it("passes a working set-up", async () => {
    const { provider } = await serve(() => "Hi");
    const { code, stdout } = await runCli(["doctor", ...provider, "-m", "gpt-5.5", "--yolo", "--json"]);
    expect(JSON.parse(stdout).map(({ check }) => check)).toEqual(["settings", "key", "endpoint", "model", "sandbox"]);
    expect(code).toBe(0);
  });

  it("names the file, the key and the nearest value of a bad setting", async () => {
    const { code, stdout } = await runCli(["doctor"], {
      home: tempDir({ "config.toml": 'sandbox_mode = "readonly"' }),
    });
    expect(code).toBe(1);
    expect(stdout).toMatch(/^✗ settings .*config\.toml.*sandbox_mode.*Fix: .*read-only/s);
  });
});
