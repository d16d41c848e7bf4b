import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Codex } from "@openai/codex-sdk";
import { cliEnv, cliPath, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { expect, it } from "vitest";
import { lastText, PNG, patches, runs, SCHEMA, serve } from "../cli.fixture.ts";

const KEY = "sk-test-0123456789abcdef";

async function setUp(script, files = {}) {
  const { server } = await serve(script);
  const cwd = tempRepo(files);
  const codex = new Codex({ codexPathOverride: cliPath, baseUrl: server.baseUrl, apiKey: KEY, env: cliEnv() });
  const thread = codex.startThread({
    model: "gpt-5.5",
    threadSource: "tests",
    workingDirectory: cwd,
    sandboxMode: "workspace-write",
    modelReasoningEffort: "high",
    networkAccessEnabled: false,
    webSearchEnabled: false,
    approvalPolicy: "never",
  });
  return { server, cwd, thread };
}

describeWith(["sandbox"], "OpenAI's Codex SDK", () => {
  it("runs a turn with a command and a patch, and then a second turn", async () => {
    const script = [
      runs("cat note.txt"),
      patches("*** Update File: note.txt", "@@", "-old", "+new"),
      "Changed.",
      "Yes.",
    ];
    const { server, cwd, thread } = await setUp(script, { "note.txt": "old\n" });

    const first = await thread.run("Change the note");
    expect(first.items).toMatchObject([
      { type: "command_execution", aggregated_output: "old\n", exit_code: 0, status: "completed" },
      { type: "file_change", changes: [{ path: join(cwd, "note.txt"), kind: "update" }], status: "completed" },
      { type: "agent_message", text: "Changed." },
    ]);
    expect(readFileSync(join(cwd, "note.txt"), "utf8")).toBe("new\n");
    expect(server.requests[0]).toMatchObject({
      headers: { authorization: `Bearer ${KEY}` },
      body: { reasoning: { effort: "high" } },
    });

    const { id } = thread;
    const second = await thread.run("Sure?");
    expect([thread.id, second.finalResponse]).toEqual([id, "Yes."]);
    expect(second.usage.input_tokens).toBeGreaterThan(first.usage.input_tokens);
    expect(server.requests[3].raw).toMatch(/Change the note.*Changed\..*Sure\?/);
  });

  it("passes an output schema", async () => {
    const { server, thread } = await setUp(['{"fixed":true}']);
    expect((await thread.run("Fixed?", { outputSchema: SCHEMA })).finalResponse).toBe('{"fixed":true}');
    expect(server.requests[0].body.text.format).toMatchObject({ type: "json_schema", strict: true, schema: SCHEMA });
  });

  it("passes an image, also after a resume", async () => {
    const { server, cwd, thread } = await setUp(["Hi.", "A dot."], { "dot.png": PNG });
    await thread.run("Hello");
    await thread.run([
      { type: "text", text: "What is it?" },
      { type: "local_image", path: join(cwd, "dot.png") },
    ]);
    expect(lastText(server.requests[1])).toBe("What is it?");
    expect(server.requests[1].raw).toContain(`data:image/png;base64,${PNG.toString("base64")}`);
  });

  it("throws a failure in the server's words", async () => {
    const { thread } = await setUp([{ status: 400, body: { error: { message: "No such model here." } } }]);
    await expect(thread.run("Go")).rejects.toThrow("No such model here.");
  });
});
