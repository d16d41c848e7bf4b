import { join } from "node:path";
import { WIRE_NAMES } from "@windlass/protocol";
import { startScriptedServer } from "@windlass/responses-api/testing";
import { runCli, tempRepo } from "@windlass/test-support/cli";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished } from "vitest";
import { historyFault } from "./seeded.fixture.ts";

/** A model that thinks and plans once for each prompt, and then answers. */
async function setUp() {
  const calls = [{ name: "update_plan", arguments: { plan: [{ step: "Look", status: "completed" }] } }];
  const server = await startScriptedServer(({ history, wire, body }) =>
    history.at(-1).type === "result" || !body.tools ? `Done on ${wire}.` : { reasoning: `Thought on ${wire}.`, calls },
  );
  onTestFinished(server.close);
  const where = { cwd: tempRepo(), home: tempDir() };
  const cli = (wire: string, ...args: string[]) =>
    runCli([...args, "--base-url", server.baseUrl, "--wire", wire], where);
  return { server, cli, where };
}

it("a conversation changes wire between turns, and reasoning goes back only on its own", async () => {
  const { server, cli } = await setUp();
  for (const [turn, wire] of [...WIRE_NAMES, "chat"].entries()) {
    const { stdout, stderr } = await cli(
      wire,
      "exec",
      ...(turn > 0 ? ["resume", "--last"] : []),
      "-m",
      "gpt-5.5",
      "Go",
    );
    expect(stdout.trim(), stderr).toBe(`Done on ${wire}.`);
    const { history } = server.requests.at(-1);
    expect(historyFault(history)).toBeUndefined();
    expect(history.filter(({ type }) => type === "result")).toHaveLength(turn + 1);
    const thoughts = history.filter(({ type }) => type === "reasoning").map(({ text }) => text);
    expect(new Set(thoughts)).toEqual(new Set([`Thought on ${wire}.`]));
  }
});

describe.each(["chat", "messages"])("on the %s wire", (wire) => {
  it("a recording replays without the server", async () => {
    const { server, cli, where } = await setUp();
    const file = join(where.home, "turn.jsonl");
    await cli(wire, "exec", "-m", "gpt-5.5", "--record", file, "Go");
    await server.close();
    const { stdout, stderr } = await runCli(["exec", "--replay", file, "Go"], where);
    expect(stdout.trim(), stderr).toBe(`Done on ${wire}.`);
  });

  it("models explain names the fields that are really sent", async () => {
    const { server, cli } = await setUp();
    await cli(wire, "exec", "-m", "gpt-5.5", "Go");
    const { stdout } = await cli(wire, "models", "explain", "gpt-5.5");
    for (const field of Object.keys(server.requests[0].body)) expect(stdout).toContain(field);
    expect(stdout).not.toContain("input_image.detail");
  });

  it("doctor asks the model", async () => {
    const { server, cli } = await setUp();
    const { stdout } = await cli(wire, "doctor", "-m", "gpt-5.5");
    expect(
      server.requests.map((request) => request.wire),
      stdout,
    ).toEqual([wire]);
    expect(stdout).not.toMatch(/\/responses|Responses/);
  });
});
