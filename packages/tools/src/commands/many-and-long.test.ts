import { createSecretMask } from "@windlass/protocol";
import { expect, it } from "vitest";
import { setUp } from "./commands.fixture.ts";

const mode = "danger-full-access";
const SECRET = "sk-made-up-0123456789";

it("runs 500 calls of one response, at most 64 at a time", async () => {
  const { run, workspace } = setUp({ mode });
  const running = [];
  const emit = async () => void running.push(workspace.runningCommands().length);
  const numbers = Array.from({ length: 500 }, (_, n) => n);
  const results = await Promise.all(numbers.map((n) => run(`echo ${n}`, { shell: "sh" }, { emit })));
  expect(results.map(({ output }) => output)).toEqual(numbers.map((n) => `${n}\n`));
  expect(Math.max(...running)).toBeLessThanOrEqual(64);
});

it("lists a running command, and stops it on request", async () => {
  const { run, write, workspace } = setUp({ mode });
  const { session_id } = await run("sleep 600", { yield_time_ms: 1 });
  expect(workspace.runningCommands()).toEqual([{ commandId: session_id, command: "sleep 600" }]);
  await workspace.stopCommand(session_id);
  expect([workspace.runningCommands(), (await write(session_id, "")).exit_code]).toEqual([[], 143]);
});

it("gives a script its output whole and unmasked, while events stay masked", async () => {
  const text = `${SECRET}\n${"a line of text\n".repeat(200_000)}`;
  const context = { parentCallId: "script", secrets: createSecretMask([SECRET]) };
  const result = await setUp({ mode, files: { "ws/big": text } }).run("cat big", { max_output_tokens: 100 }, context);
  expect(result.output === text).toBe(true);
  expect(JSON.stringify(result.events)).not.toContain(SECRET);
});

it("gives a script an error, and no part of the output, past the limit", async () => {
  const result = await setUp({ mode }).run("yes | head -c 8388609", {}, { parentCallId: "script" });
  expect(result).toMatchObject({ isError: true, exit_code: 0, output: expect.stringMatching(/^The command .* 8 MiB/) });
});
