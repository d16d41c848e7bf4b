import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempRepo } from "@windlass/test-support/cli";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { defineTool, listConversations, loadSettings, toolOutput, WindlassError } from "../index.ts";
import { cleanEnv, open, settingsOf } from "../sdk.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";
import { addFile, calls, cast, command, escalated, eventsOf, hangs, spawn, textIn, v2 } from "./agents.fixture.ts";

const V2 = { model: "gpt-5.5", agents: { version: "v2" } } as const;
const v1 = (name, input) => ({ namespace: "multi_agent_v1", name, input });
const spends = (tokens, response) => ({ ...response, usage: { inputTokens: tokens } });

describe("which tools are offered", () => {
  it.each([
    ["gpt-6.3-astra", "", "agents"],
    ["gpt-5.5", "", "multi_agent_v1"],
    ["unknown-model", "", undefined],
    ["unknown-model", "agents.enabled = true", "multi_agent_v1"],
    ["gpt-5.5", "features.multi_agent_v2 = true", "agents"],
    ["gpt-6.3-astra", "agents.enabled = false", undefined],
    ["gpt-6.3-astra", "features.multi_agent = false", undefined],
  ])("%s with %j: %s", async (model, toml, namespace) => {
    const session = await open({ client: createScriptedClient([]), model, settings: await settingsOf(toml) });
    const { tools } = (await session.preview()).request;
    expect(tools.find((tool) => tool.name === "spawn_agent")?.namespace.name).toBe(namespace);
  });

  it("keeps v2's tools direct for a model that otherwise only writes scripts", async () => {
    const capabilities = { freeform_tools: true };
    const session = await open({ client: createScriptedClient([]), model: "gpt-6.3-astra", capabilities });
    const names = (await session.preview()).request.tools.map((tool) => tool.name);
    expect(names).toEqual(expect.arrayContaining(["exec", "spawn_agent"]));
    expect(names).not.toContain("exec_command");
  });
});

describe("a subagent", () => {
  it("is a fork whose request extends the parent's, and the turn waits for its answer", async () => {
    const { client, of, seenBy } = cast({
      root: [calls(spawn("a")), "Started.", "All done."],
      a: [() => vi.waitUntil(() => of("root").length === 2).then(() => spends(70, { text: "Found it." }))],
    });
    const { text, usage } = await (await open({ ...V2, client })).run("Go");
    expect([text, usage.totalTokens]).toEqual(["All done.", 70]);
    expect(seenBy("root")).toContain("FINAL_ANSWER\nTask name: /root\nSender: /root/a\nPayload:\nFound it.");
    const [[parent], [child]] = [of("root"), of("a")];
    expect(child.input.slice(0, parent.input.length)).toEqual(parent.input);
    expect([child.tools, child.instructions, child.cacheKey]).toEqual([
      parent.tools,
      parent.instructions,
      parent.cacheKey,
    ]);
    expect(textIn(child)).toContain("NEW_TASK\nTask name: /root/a\nSender: /root\nPayload:\nWork");
  });

  it.each([false, true])("keeps what it knows for a follow-up in v1 (stored: %s)", async (stored) => {
    const id = (request) => /"agent_id":"([^"]+)/.exec(textIn(request))[1];
    const wait = (request) => calls(v1("wait_agent", { targets: [id(request)] }));
    const { client, seenBy, of } = cast({
      root: [
        calls(v1("spawn_agent", { message: "Remember 7" })),
        wait,
        (request) => calls(v1("send_input", { target: id(request), message: "Which number?" })),
        wait,
        calls(v1("wait_agent", { targets: ["nobody"] })),
        "Done.",
      ],
      Bosun: ["Noted </subagent_notification>", "Seven"],
    });
    await (await open({ model: "gpt-5.5", client, home: stored ? tempDir() : undefined })).run("A secret plan");
    expect(seenBy("Bosun")).toMatch(/Remember 7.*Noted.*Which number/s);
    expect(seenBy("Bosun")).not.toContain("A secret plan");
    expect(of("Bosun")[0].tools.map((tool) => tool.name)).not.toContain("spawn_agent");
    expect(seenBy("root")).toContain('{"completed":"Noted <\\/subagent_notification>"}}\n</subagent_notification>');
    expect(seenBy("root")).toMatch(/"completed":"Seven"}},"timed_out":false.*"nobody":"not_found"/s);
  });

  it("outlives the script that started it", async () => {
    const script = 'await tools.multi_agent_v1__spawn_agent({ message: "Work" })';
    const { client, of, seenBy } = cast({
      root: [calls({ name: "exec", input: script }), "Done."],
      Bosun: [() => vi.waitUntil(() => of("root").length === 2).then(() => "Late answer")],
    });
    await (await open({ model: "gpt-5.6-luna", client, capabilities: { freeform_tools: true } })).run("Go");
    expect(seenBy("root")).toContain("Late answer");
  });

  it("can write to its parent, be listed and be interrupted", async () => {
    const { client, seenBy } = cast({
      root: [
        calls(spawn("a"), v2("wait_agent")),
        calls(v2("list_agents"), v2("interrupt_agent", { target: "a" })),
        "Done.",
      ],
      a: [calls(v2("send_message", { target: "/root", message: "Halfway" })), hangs],
    });
    await (await open({ ...V2, client, parallelToolCalls: false })).run("Go");
    expect(seenBy("root")).toMatch(/Wait completed.*Halfway.*"\/root\/a","agent_status":"running".*was interrupted/s);
  });

  it.each([
    [spawn("Bad name"), "task_name must be"],
    [spawn("b", { model: "gpt-55" }), "gpt-5.5"],
    [spawn("b", { agent_type: "explorr" }), "explorer"],
    [spawn("b", { fork_turns: "some" }), "fork_turns must be"],
    [spawn("b", { message: " " }), "empty"],
    [v2("followup_task", { target: "/root", message: "x" }), "not an agent that you started"],
    [v2("send_message", { target: "ghost", message: "x" }), "There is no agent /root/ghost"],
  ])("is refused for %j", async (call, words) => {
    const { client } = cast({ root: [calls(call), "Done."] });
    const events = await eventsOf((await open({ ...V2, client })).run("Go"));
    const result = events.find((event) => event.type === "tool.completed");
    expect([result.isError, result.content[0].text]).toEqual([true, expect.stringContaining(words)]);
    expect(client.requests).toHaveLength(2);
  });

  it("gets the parent's middleware, tools and secrets, and asks through the parent once", async () => {
    const vault = defineTool({
      name: "vault",
      description: "",
      parameters: z.object({}),
      execute: async (_, call) =>
        `${(await call.requestApproval({ kind: "tool", name: "vault", input: {} })).approved} hunter2-hunter2`,
    });
    const [seen, asked] = [[], []];
    const middleware = {
      tool: (call, next) => {
        seen.push(`${call.parent?.agent.name} ${call.name}`);
        return call.name === "exec_command" ? toolOutput({ content: "Blocked" }) : next(call);
      },
      approval(call, next) {
        asked.push(call.request.reason);
        return next(call);
      },
    };
    const toolkits = [{ startTurn: () => ({ tools: [vault] }) }];
    const { client, seenBy } = cast({
      root: [calls(spawn("a")), "Done."],
      a: [calls({ name: "vault" }, command("ls")), "Ok"],
    });
    const options = { toolkits, middleware: [middleware], secrets: ["hunter2-hunter2"], approve: () => true };
    await (await open({ ...V2, client, ...options })).run("Go");
    expect(seen).toEqual(["undefined agents__spawn_agent", "/root/a vault", "/root/a exec_command"]);
    expect(asked).toEqual(["The subagent /root/a asks for this."]);
    expect(seenBy("a")).toContain("true [secret]\nBlocked");
  });
});

describe("a parent that waits", () => {
  it("is woken by steering, and ends its children when it is cancelled", async () => {
    const { client, of, seenBy } = cast({
      root: [calls(spawn("a")), calls(v2("wait_agent", { timeout_ms: 3e6 })), "Heard."],
      a: [hangs],
    });
    const session = await open({ ...V2, client });
    const turn = session.run("Go");
    await vi.waitUntil(() => of("root").length === 2 && of("a").length === 1, { timeout: 10_000 });
    turn.steer("Hurry");
    await vi.waitUntil(() => of("root").length === 3, { timeout: 10_000 });
    await turn.cancel();
    await session.run("And?");
    expect(seenBy("root")).toMatch(/Hurry.*Heard.*was interrupted/s);
  });

  it.each([false, true])("suspends with its children, and goes on with them (stored: %s)", async (stored) => {
    let suspended: Promise<void>;
    const { client, of, seenBy } = cast({
      root: [calls(spawn("a")), "Done."],
      a: [
        async () => {
          await vi.waitUntil(() => of("root").length === 2);
          suspended = turn.suspend();
          await new Promise((resolve) => setTimeout(resolve, 50));
          return calls(v2("list_agents"));
        },
        "Finished.",
      ],
    });
    const session = await open({ ...V2, client, home: stored ? tempDir() : undefined });
    const turn = session.run("Go");
    await expect(turn).rejects.toMatchObject({ code: "suspended" });
    await suspended;
    expect(of("a")).toHaveLength(1);
    await session.continue();
    expect([of("a").length, seenBy("root")]).toEqual([2, expect.stringContaining("Finished.")]);
  });
});

describe("limits", () => {
  it("bind on depth in v2, and on concurrency across the tree", async () => {
    const { client, seenBy, of } = cast({
      root: [calls(spawn("a")), "Done."],
      a: [calls(spawn("b")), calls(v2("wait_agent")), "Ok"],
      b: [calls(spawn("c")), "Ok"],
    });
    await (await open({ ...V2, client, agents: { version: "v2", maxDepth: 2 } })).run("Go");
    expect([seenBy("b"), of("c")]).toEqual([expect.stringContaining("depth limit reached"), []]);

    const crowd = cast({ root: [calls(spawn("a")), "Done."], a: [calls(spawn("b"), spawn("c")), "Ok"], b: ["Ok"] });
    await (await open({ ...V2, client: crowd.client, agents: { version: "v2", maxDepth: 2, maxThreads: 2 } })).run(
      "Go",
    );
    expect([crowd.seenBy("a"), crowd.of("c")]).toEqual([expect.stringContaining("thread limit reached"), []]);
  });

  it.each([
    [{ maxTokens: 1000 }, "token_limit"],
    [{ maxCost: 1 }, "cost_limit"],
  ])("%j stops children together while the parent waits", async (limits, code) => {
    let n = 0;
    const step = () => ({
      ...calls(v2("list_agents", { path_prefix: `p${n++}` })),
      usage: { inputTokens: 100, cost: 0.1 },
    });
    const free = (response) => ({ ...response, usage: { inputTokens: 1, cost: 0 } });
    const { client } = cast({
      root: [free(calls(spawn("a"), spawn("b"))), free({ text: "Waiting" })],
      a: [step],
      b: [step],
    });
    await expect((await open({ ...V2, client })).run("Go", limits)).rejects.toMatchObject({ code });
    expect(n).toBeGreaterThanOrEqual(10);
    expect(n).toBeLessThanOrEqual(12);
  });
});

describe("stored subagents", () => {
  it("are linked, are not the last conversation, and report once after a crash", async () => {
    const [home, cwd] = [tempDir(), tempDir()];
    const first = await open({
      ...V2,
      home,
      cwd,
      client: cast({ root: [calls(spawn("a")), "Done."], a: ["Found it."] }).client,
    });
    await first.run("Go");
    await first.close();
    expect((await listConversations({ home })).map(({ id }) => id)).toEqual([first.id]);
    const dir = join(home, "sessions");
    const other = readdirSync(dir).find((name) => name.endsWith(".jsonl") && !name.includes(first.id));
    const header = JSON.parse(readFileSync(join(dir, other), "utf8").split("\n")[0]);
    expect(header).toMatchObject({ parentId: first.id, agent: { name: "/root/a" } });

    // The process dies after the child has ended, and before the parent has stored its answer.
    const file = join(dir, `${first.id}.jsonl`);
    const lines = readFileSync(file, "utf8").split("\n");
    writeFileSync(
      file,
      `${lines
        .slice(
          0,
          lines.findIndex((line) => line.includes("Found it.")),
        )
        .join("\n")}\n`,
    );
    for (const _ of [1, 2]) {
      const { client, seenBy } = cast({ root: ["Done."] });
      const later = await open({ ...V2, home, cwd, client, resume: { last: true } });
      await later.run("And?");
      await later.close();
      expect(seenBy("root").match(/Found it/g)).toHaveLength(1);
    }
  });

  it("go with the turn that started them when it is rewound, in a later session too", async () => {
    const [home, cwd] = [tempDir(), tempDir()];
    let root = [];
    const { client, seenBy } = cast({ root: [() => root.shift() ?? "Done."], a: ["Undone.", "Fresh."], b: ["Kept."] });
    const play = (session, ...steps) => {
      root = steps;
      return session.run("Go");
    };
    const first = await open({ ...V2, home, cwd, client });
    await play(first, calls(spawn("b")));
    await play(first, calls(spawn("a")));
    await first.rewind({ turns: 1 });
    await play(first, calls(spawn("a")));
    await first.close();
    await play(await open({ ...V2, home, cwd, client, resume: first.id }), calls(v2("list_agents")));
    expect(seenBy("root")).toMatch(/Kept\..*Fresh\./s);
    expect(seenBy("root")).not.toMatch(/Undone\.|is taken/);
  });

  it("wait for a deferred approval, and go on in another session", async () => {
    const [home, cwd] = [tempDir(), tempDir()];
    const { client, seenBy } = cast({ root: [calls(spawn("a")), "Done."], a: [calls(addFile("x.txt")), "Written."] });
    const first = await open({ ...V2, home, cwd, client, approve: () => "defer" });
    await expect(first.run("Go")).rejects.toMatchObject({ code: "suspended" });
    const [{ id }] = first.pending;
    await first.close();
    const later = await open({ ...V2, home, cwd, client, resume: first.id });
    const { diff } = await later.continue({ approvals: { [id]: "once" } });
    expect([diff, seenBy("root")]).toEqual([expect.stringContaining("x.txt"), expect.stringContaining("Written.")]);
    expect(seenBy("root")).not.toContain("same call again");
  });
});

describeWith(["sandbox"], "a subagent's rights", () => {
  const writer = [calls(command("touch by-command"), addFile("by-patch"), escalated("touch escalated")), "Tried."];

  it("are narrowed by a role's file, and never widened by one", async () => {
    const home = tempDir({
      "agents/reader.toml":
        '\uFEFFdescription = "Reads"\r\nsandbox_mode = "read-only"\r\ndeveloper_instructions = "Be brief"',
      "agents/wide.toml": 'description = "Wide"\nsandbox_mode = "danger-full-access"',
      "agents/typo.toml": 'description = "x"\nsandbox_mod = "read-only"',
    });
    const settings = await loadSettings({ home, env: cleanEnv() });
    for (const [sandbox, agent_type, approve] of [
      ["workspace-write", "reader", () => true],
      ["read-only", "wide", () => false],
    ]) {
      const cwd = tempDir();
      const { client, seenBy } = cast({ root: [calls(spawn("a", { agent_type })), "Done."], a: writer });
      const { warnings } = await (await open({ ...V2, client, settings, cwd, sandbox, approve })).run("Go");
      expect([readdirSync(cwd), seenBy("a")]).toEqual([[], expect.stringMatching(/read-only file system/i)]);
      expect(warnings).toEqual([expect.stringMatching(/typo\.toml is skipped.*sandbox_mode/)]);
    }
  });

  it("are bound by the user's rules", async () => {
    const rules = [
      { prefix: ["touch"], decision: "forbid" },
      { prefix: ["mkdir"], decision: "prompt" },
    ];
    const [cwd, approve] = [tempDir(), vi.fn(() => true)];
    const { client } = cast({
      root: [calls(spawn("a")), "Done."],
      a: [calls(command("touch x"), escalated("mkdir y")), "Ok"],
    });
    await (await open({ ...V2, cwd, client, rules, approve, sandbox: "workspace-write" })).run("Go");
    expect([readdirSync(cwd), approve.mock.calls.length]).toEqual([["y"], 1]);
  });

  it("follow setPermissions, and its changes are in the parent's diff and undo", async () => {
    const cwd = tempRepo();
    const { client } = cast({
      root: [
        (request) => (textIn(request).includes("Sender: /root/a") ? "Done." : calls(spawn("a"), v2("wait_agent"))),
      ],
      a: writer,
    });
    const options = { ...V2, cwd, client, home: tempDir(), parallelToolCalls: false, approve: () => false };
    const session = await open({ ...options, sandbox: "workspace-write" });
    expect((await session.run("Go")).diff).toContain("b/by-patch");
    expect(readdirSync(cwd)).toEqual(expect.arrayContaining(["by-command", "by-patch"]));
    await session.rewind();
    expect(readdirSync(cwd).filter((name) => name.startsWith("by-"))).toEqual([]);

    const next = cast({ root: [calls(spawn("b")), "Done."], b: writer });
    session.update({ client: next.client });
    session.setPermissions({ sandbox: "read-only" });
    await session.run("Again");
    expect([next.of("b").length, existsSync(join(cwd, "by-command")), existsSync(join(cwd, "by-patch"))]).toEqual([
      2,
      false,
      false,
    ]);
  });
});

describe("a subagent as a tool", () => {
  const researcher = { name: "research", description: "Looks things up", instructions: "Cite files." };

  it("gives its checked answer, counts its usage, and fails only its own call", async () => {
    const client = createScriptedClient([
      calls({ name: "research", input: { task: "Count" } }),
      spends(40, { text: '{"n":3}' }),
      calls({ name: "research", input: { task: "Again" } }),
      new WindlassError("invalid_request", "No."),
      "Done.",
    ]);
    const subagents = [{ ...researcher, output: z.object({ n: z.number() }) }];
    const { usage } = await (await open({ client, model: "unknown", subagents })).run("Private");
    expect(usage.totalTokens).toBe(40);
    expect(textIn(client.requests[1])).toMatch(/Cite files.*Count/s);
    expect(JSON.stringify(client.requests[1])).not.toMatch(/Private|Looks things up/);
    expect(textIn(client.requests[4])).toContain('{"n":3}\nNo.');
  });

  it("ends with the parent's turn", async () => {
    let signal: AbortSignal;
    const client = createScriptedClient([
      calls({ name: "research", input: { task: "x" } }),
      (request, own) => {
        signal = own;
        return hangs(request, own);
      },
    ]);
    const turn = (await open({ client, subagents: [researcher] })).run("Go");
    await vi.waitFor(() => expect(signal).toBeDefined(), { timeout: 10_000 });
    await turn.cancel();
    expect(signal.aborted).toBe(true);
  });

  it("is refused with a misspelt option", async () => {
    const session = await open({
      client: createScriptedClient([]),
      subagents: [{ ...researcher, sandbx: "read-only" }],
    });
    await expect(session.run("Go")).rejects.toMatchObject({ hint: expect.stringContaining("sandbox") });
  });
});
