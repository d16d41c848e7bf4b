import { execFile } from "node:child_process";
import { cliEnv, cliPath, runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { patches, serve } from "./cli.fixture.ts";

const CODEX_CONFIG = `
default_permissions = ":workspace"
plan_mode_reasoning_effort = "high"
cli_auth_credentials_store = "keyring"
suppress_unstable_features_warning = true

[features]
apps = false
js_repl = true
memories = true
prevent_idle_sleep = true

[plugins."github@openai-curated"]
enabled = true

[marketplaces.openai-bundled]
source_type = "local"

[tui]
status_line = ["model"]
`;

it("does not run on the base settings when the profile is misspelt", async () => {
  const { exec, server } = await serve(["ok"]);
  const home = tempDir({ "review.config.toml": 'sandbox_mode = "read-only"' });
  const { code, stderr } = await runCli([...exec, "-p", "reveiw", "Hi"], { home });
  expect([code, server.requests.length]).toEqual([1, 0]);
  expect(stderr).toContain('Did you mean "review"?');
});

it("runs on a copied Codex config with one line of warning, and doctor has the list", async () => {
  const { exec, provider } = await serve([patches("*** Add File: a.txt", "+a"), "ok"]);
  const home = tempDir({ "config.toml": CODEX_CONFIG });
  const { code, events } = await runCli([...exec, "--json", "Hi"], { home });
  const items = events.filter(({ type }) => type === "item.completed").map(({ item }) => item);
  expect(code).toBe(0);
  expect(items.filter(({ type }) => type === "error")).toMatchObject([{ message: expect.stringContaining("doctor") }]);
  expect(items).toContainEqual(expect.objectContaining({ type: "file_change", status: "completed" }));

  const findings = JSON.parse((await runCli(["doctor", ...provider, "--json"], { home })).stdout);
  expect(findings.filter(({ check }) => check === "settings")).toHaveLength(7);
});

describeWith(["sandbox"], "for a user with no HOME and no account", () => {
  const run = (args, env) =>
    new Promise((resolve) => {
      const nobody = ["--unshare-user", "--uid", "54321", "--dev-bind", "/", "/", process.execPath, cliPath];
      const options = { cwd: tempRepo(), env: cliEnv({ env: { HOME: undefined, ...env } }) };
      const done = (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr });
      execFile("bwrap", [...nobody, ...args], options, done).stdin.end();
    });

  it.runIf(process.platform === "linux")("asks for a home, and runs once it has one", async () => {
    const { exec } = await serve(["ok"]);
    expect(await run([...exec, "Hi"], { WINDLASS_HOME: undefined })).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/HOME is not set.*WINDLASS_HOME/s),
    });
    expect(await run([...exec, "Hi"], {})).toMatchObject({ code: 0, stdout: "ok\n" });
  });
});
