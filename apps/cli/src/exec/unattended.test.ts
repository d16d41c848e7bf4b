import { startScriptedServer } from "@windlass/sdk/testing";
import { runCli } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it, onTestFinished } from "vitest";

const RULE = '[[rules]]\nprefix = ["ls"]\ndecision = "prompt"\n';

it.each([
  ["write_file", { path: "a.txt", content: "a" }, "--sandbox workspace-write"],
  ["exec_command", { cmd: "true", sandbox_permissions: "require_escalated" }, "[[rules]]"],
  ["exec_command", { cmd: "ls" }, "one of the user's rules"],
])("names the cause when %s with %j is denied", async (name, input, advice) => {
  const server = await startScriptedServer([{ calls: [{ name, arguments: input }] }, "Done."]);
  onTestFinished(() => server.close());
  const args = ["exec", "--json", "--base-url", server.baseUrl, "-m", "any", "Go"];
  const { stderr } = await runCli(args, { home: tempDir({ "config.toml": RULE }) });
  expect(stderr).toContain(advice);
  expect(stderr.includes("--sandbox")).toBe(name === "write_file");
});
