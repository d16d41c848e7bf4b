import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cliEnv, cliPath, tempRepo } from "@windlass/test-support/cli";
import { expect, it } from "vitest";
import { patches, serve } from "../cli.fixture.ts";
import { expectValid } from "./editor.fixture.ts";

const ACPX = fileURLToPath(new URL("../../node_modules/acpx/dist/cli.js", import.meta.url));

it.each([
  ["--approve-all", 0, "one\nnew\n", "completed"],
  ["--deny-all", 5, "one\nold\n", "failed"],
])("lets acpx %s drive a turn with a patch", async (flag, code, text, status) => {
  const cwd = tempRepo({ "a.txt": "one\nold\n" });
  const { provider } = await serve([patches("*** Update File: a.txt", "@@", "-old", "+new"), "Done."]);
  const agent = [process.execPath, cliPath, "acp", ...provider, "-m", "gpt-5.5"].map((word) => `"${word}"`).join(" ");
  const args = [ACPX, "--agent", agent, flag, "--format", "json", "exec", "Change it"];
  const run = await new Promise((resolve) =>
    execFile(process.execPath, args, { cwd, env: cliEnv() }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
  expect(run.code, run.stderr + run.stdout).toBe(code);
  const messages = run.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expectValid(messages);
  const asked = messages.findIndex(({ method }) => method === "session/request_permission");
  const { toolCall } = messages[asked].params;
  const path = join(cwd, "a.txt");
  expect(toolCall.content).toContainEqual({ type: "diff", path, oldText: "one\nold\n", newText: "one\nnew\n" });
  const about = ({ params }) => params?.update?.toolCallId === toolCall.toolCallId;
  expect(messages.findIndex(about)).toBeLessThan(asked);
  expect(messages.findLast(about).params.update).toMatchObject({ status, kind: "edit", locations: [{ path }] });
  expect(messages.at(-1).result).toEqual({ stopReason: "end_turn" });
  expect(readFileSync(path, "utf8")).toBe(text);
});

it("counts a message that does not fit its method as invalid", () => {
  const update = { sessionUpdate: "tool_call", toolCallId: "a" };
  expect(() => expectValid([{ method: "session/update", params: { sessionId: "s", update } }])).toThrow();
});
