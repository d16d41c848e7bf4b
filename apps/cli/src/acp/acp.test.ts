import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { runCli, tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { expect, it, vi } from "vitest";
import { lastText, PNG, patches, runs } from "../cli.fixture.ts";
import { openEditor } from "./editor.fixture.ts";

const PATIENCE = { timeout: 30_000 };
const WRITE = { args: ["-s", "workspace-write"] };
const CHANGE = patches("*** Update File: a.txt", "@@", "-old", "+new");
const escalated = (cmd) => runs(cmd, { sandbox_permissions: "require_escalated", justification: "It must" });
const textOf = ({ content }) => content.map((part) => part.content?.text).join("\n");

it("streams reasoning, text, a plan and usage, each once", async () => {
  const plan = { name: "update_plan", arguments: { plan: [{ step: "Look", status: "in_progress" }] } };
  const script = [{ reasoning: "Hm", text: ["Let ", "me"], calls: [plan] }, { text: ["Do", "ne"] }];
  const editor = await openEditor(script, { args: ["-c", "tools.update_plan.enabled=true"] });
  expect(editor.hello.protocolVersion).toBe(1);
  expect(await (await editor.start()).prompt("Go")).toEqual({ stopReason: "end_turn" });
  expect(editor.said()).toBe("Let me\n\nDone");
  expect(editor.said("agent_thought_chunk")).toBe("Hm");
  expect(editor.updates("plan")).toMatchObject([{ entries: [{ content: "Look", status: "in_progress" }] }]);
  expect(editor.updates("usage_update").at(-1).used).toBeGreaterThan(0);
  editor.cli.child.stdin.end();
  expect(await editor.cli.done).toMatchObject({ code: 0, stderr: "" });
});

it("gives the model images, linked files and attached text", async () => {
  const editor = await openEditor(["Seen"]);
  const { prompt } = await editor.start();
  const path = join(editor.cwd, "my file.ts");
  const uri = pathToFileURL(path).href;
  await expect(prompt([{ type: "image", mimeType: "image/png", data: "AAAA" }])).rejects.toThrow("not a PNG");
  await prompt([
    { type: "text", text: "Compare" },
    { type: "resource_link", name: "my file.ts", uri },
    { type: "resource", resource: { uri: `${uri}#L2:3`, text: "```unsaved" } },
    { type: "image", mimeType: "image/jpeg", data: PNG.toString("base64") },
  ]);
  const [request] = editor.server.requests;
  expect(lastText(request)).toBe(
    `Compare \`${path}\` \`${path}#L2:3\`\n\n${path}#L2:3:\n\`\`\`\`\n\`\`\`unsaved\n\`\`\`\``,
  );
  expect(JSON.stringify(request.body)).toContain(`data:image/png;base64,${PNG.toString("base64")}`);
});

it("shows whole texts with secrets masked, and a unified diff where a file is not text", async () => {
  const key = "sk-0123456789abcdef";
  const cwd = tempRepo({ "a.txt": `${key}\n1\n2\n3\n4\nold\n`, gone: "bye\n", image: PNG });
  const script = [
    patches(
      "*** Update File: a.txt",
      "*** Move to: b.txt",
      "@@",
      "-old",
      "+new",
      "*** Delete File: gone",
      "*** Add File: c",
      "+hi",
    ),
    patches("*** Delete File: image"),
    "Done",
  ];
  const editor = await openEditor(script, { ...WRITE, cwd, env: { OPENAI_API_KEY: key } });
  await (await editor.start()).prompt("Go");
  const [texts, binary] = editor.calls();
  expect(texts.content).toEqual([
    {
      type: "diff",
      path: join(cwd, "b.txt"),
      oldText: "[secret]\n1\n2\n3\n4\nold\n",
      newText: "[secret]\n1\n2\n3\n4\nnew\n",
    },
    { type: "diff", path: join(cwd, "gone"), oldText: "bye\n", newText: "" },
    { type: "diff", path: join(cwd, "c"), oldText: null, newText: "hi\n" },
  ]);
  expect(textOf(binary)).toContain("deleted file");
});

it.each([undefined, "always", "nonsense"])("takes the answer %s to a patch as a denial", async (optionId) => {
  const editor = await openEditor([CHANGE, "Not done"], { answer: () => optionId });
  await (await editor.start()).prompt("Go");
  expect(editor.calls()).toMatchObject([{ status: "failed", title: "Edit a.txt" }]);
  expect(readFileSync(join(editor.cwd, "a.txt"), "utf8")).toBe("old\n");
});

it("gives a subagent's question a call of its own, and leaves none open", async () => {
  const root = [{ calls: [{ name: "agents__spawn_agent", arguments: { task_name: "fix", message: "Work" } }] }];
  const child = [CHANGE];
  const script = ({ raw }) => (raw.includes("You are now the subagent") ? child : root).shift() ?? "Done";
  const editor = await openEditor(script, { args: ["-c", "agents.version=v2"], answer: () => "once" });
  await (await editor.start()).prompt("Go");
  expect(editor.calls()).toMatchObject([
    { status: "completed", title: expect.stringMatching(/^Start an agent/) },
    { status: "completed", title: expect.stringMatching(/fix\] Edit a.txt/), content: [{ newText: "new\n" }] },
    { status: "completed", toolCallId: editor.questions()[0].toolCall.toolCallId },
  ]);
});

it("cancels at once, in a stream and in a question that is never answered, and goes on", async () => {
  const hanging = (...text) => ({ text, stopAfter: -1, ending: "hang" });
  const replies = [hanging("A", "B"), CHANGE, "Back"];
  // The first prompt may reach the server before it is cancelled.
  const script = ({ raw }) => (raw.includes('"Go"') ? replies.shift() : hanging());
  const editor = await openEditor(script, { answer: () => new Promise(() => {}) });
  const { prompt, cancel } = await editor.start();
  expect((await Promise.all([prompt("Zero"), cancel()]))[0]).toEqual({ stopReason: "cancelled" });
  for (const isWaiting of [() => editor.said() === "AB", () => editor.questions().length > 0]) {
    const turn = prompt("Go");
    await vi.waitUntil(isWaiting, PATIENCE);
    await expect(prompt("Too soon")).rejects.toThrow("still working");
    await cancel();
    expect(await turn).toEqual({ stopReason: "cancelled" });
  }
  expect(editor.calls()).toMatchObject([{ status: "failed" }]);
  expect(await prompt("Again")).toEqual({ stopReason: "end_turn" });
});

it("reports limits as stop reasons, a retry as a break, and a failure in its own words", async () => {
  const script = [
    CHANGE,
    { text: ["Half"], stopAfter: -3, ending: "cut" },
    "Whole",
    { status: 400, body: { error: { message: "No such thing" } } },
  ];
  const editor = await openEditor(script, { args: ["--max-steps", "1"], capabilities: { session: { notices: {} } } });
  const { prompt } = await editor.start();
  expect(await prompt("One")).toEqual({ stopReason: "max_turn_requests" });
  await prompt("Two");
  expect(editor.said()).toMatch(/^Half\n\n.*starts again.*\n\nWhole$/);
  expect(editor.updates("notice").at(-1).title).toMatch(/^Retry 1/);
  await expect(prompt("Three")).rejects.toThrow("No such thing");
});

it("changes the model, the effort and the sandbox, and refuses what does not exist", async () => {
  const editor = await openEditor([CHANGE, "Done"]);
  const { agent } = editor;
  const { sessionId, prompt, modes } = await editor.start();
  const set = (configId, value) => agent.request("session/set_config_option", { sessionId, configId, value });
  expect(modes.currentModeId).toBe("read-only");
  await agent.request("session/set_mode", { sessionId, modeId: "workspace-write" });
  await set("model", "gpt-5.4");
  const { configOptions } = await set("thought_level", "high");
  expect(configOptions.map((option) => option.currentValue)).toEqual(["workspace-write", "gpt-5.4", "high"]);
  await expect(set("mode", "open")).rejects.toMatchObject({ code: -32602 });
  await expect(set("thought_level", "vast")).rejects.toThrow("must be one of low");
  await expect(agent.request("session/new", { cwd: "src", mcpServers: [] })).rejects.toThrow("absolute path");
  await prompt("Go");
  expect(editor.server.requests[0].body).toMatchObject({ model: "gpt-5.4", reasoning: { effort: "high" } });
  expect(editor.questions()).toEqual([]);
  expect(readFileSync(join(editor.cwd, "a.txt"), "utf8")).toBe("new\n");
});

it("lists, loads, resumes and closes a conversation, whose turn the CLI can undo", async () => {
  const first = await openEditor([CHANGE, "Changed"], WRITE);
  const { sessionId, prompt } = await first.start();
  await prompt("Change it");
  await first.agent.request("session/close", { sessionId });
  await expect(prompt("Closed")).rejects.toThrow("is open");

  const { cwd, home } = first;
  const { agent, said, calls, server } = await openEditor(["Still here"], { cwd, home });
  expect((await agent.request("session/list", { cwd })).sessions).toMatchObject([{ sessionId, title: "Change it" }]);
  await agent.request("session/load", { sessionId, cwd, mcpServers: [] });
  await agent.request("session/resume", { sessionId, cwd });
  expect([said("user_message_chunk"), said()]).toEqual(["Change it", "Changed"]);
  expect(calls()).toMatchObject([{ title: "Edit a.txt", status: "completed" }]);
  await runCli(["undo"], { cwd, home });
  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("old\n");
  await agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text: "More" }] });
  expect(JSON.stringify(server.requests[0].body.input)).toContain("Changed");
});

it("connects the editor's MCP servers", async () => {
  const everything = createRequire(import.meta.url).resolve("@modelcontextprotocol/server-everything/dist/index.js");
  const call = { namespace: "mcp__demo", name: "echo", arguments: { message: "hi" } };
  const editor = await openEditor([{ calls: [call] }, "Done"], { answer: () => "once" });
  const { prompt } = await editor.start([
    { name: "demo", command: process.execPath, args: [everything, "stdio"], env: [] },
  ]);
  await prompt("Go");
  expect(textOf(editor.calls()[0])).toContain("Echo: hi");
});

describeWith(["sandbox"], "commands in an editor", () => {
  it("shows the end of long output, and the exit code", async () => {
    const editor = await openEditor([
      runs("echo first; sleep 0.5; seq 100000; exit 3", { yield_time_ms: 30_000 }),
      "Done",
    ]);
    await (await editor.start()).prompt("Go");
    const [call] = editor.calls();
    expect(call).toMatchObject({ kind: "execute", status: "failed" });
    expect(textOf(call)).toMatch(/\n100000\n[\s\S]*Exit code 3/);
    expect(textOf(call).length).toBeLessThan(17_000);
    expect(editor.updates("tool_call_update")[0].status).toBe("in_progress");
  });

  it("asks once about a prefix that is always allowed", async () => {
    const editor = await openEditor([escalated("git add a.txt"), escalated("git add -A"), "Done"], {
      ...WRITE,
      answer: () => "always",
    });
    execFileSync("git", ["init", "-q"], { cwd: editor.cwd });
    await (await editor.start()).prompt("Go");
    const [question, ...more] = editor.questions();
    expect(textOf(question.toolCall)).toMatch(/Reason: It must[\s\S]*git add a.txt/);
    expect(question.options[2].name).toBe("Always allow git add in this project");
    expect(more).toEqual([]);
    expect(editor.calls()).toMatchObject([
      { status: "completed", title: "Run git add a.txt" },
      { status: "completed" },
    ]);
  });

  it("ends a running command when the editor goes away", async () => {
    const sleep = `sleep 100.${process.pid}`;
    const isRunning = () => spawnSync("pgrep", ["-fx", sleep]).status === 0;
    const editor = await openEditor([runs(`echo up; ${sleep}; true`, { yield_time_ms: 30_000 })], WRITE);
    const turn = expect((await editor.start()).prompt("Go")).rejects.toThrow();
    await vi.waitUntil(isRunning, PATIENCE);
    editor.cli.child.stdin.end();
    expect(await editor.cli.done).toMatchObject({ code: 0, stderr: "" });
    await turn;
    expect(isRunning()).toBe(false);
  });
});
