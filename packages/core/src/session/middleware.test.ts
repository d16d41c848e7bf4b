import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as tick } from "node:timers/promises";
import { type Middleware, type TurnEvent, textOf, toolOutput } from "@windlass/protocol";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { createFileRolloutStore } from "../index.ts";
import { call, eventsOf, gate, ofType, results, scripted, texts, tool } from "../session.fixture.ts";

const asks = tool("asks", async (input, { requestApproval }) => {
  const outcome = await requestApproval({ kind: "tool", name: "asks", input });
  return outcome.approved ? "ran" : outcome.reason;
});

it("keeps what middleware redacts out of every event, record and request", async () => {
  const scrub = <T>(value: T): T => JSON.parse(JSON.stringify(value).replaceAll("CLASSIFIED", "***"));
  const redact: Middleware = {
    turn: (turn, next) => next({ ...turn, input: scrub(turn.input) }),
    async *model(request, next) {
      for await (const event of next(request)) yield scrub(event);
    },
    async tool(invocation, next) {
      const output = await next(invocation);
      return { ...output, content: scrub(output.content) };
    },
    approval: (question, next) => next({ ...question, request: scrub(question.request) }),
  };
  const command = tool("command", async (_, { emit, requestApproval }) => {
    const text = "a CLASSIFIED b";
    await requestApproval({ kind: "command", command: text, cwd: "/" });
    await emit({ type: "tool.progress", text });
    await emit({ type: "command.output", commandId: 1, text });
    await emit({ type: "command.completed", commandId: 1, exitCode: 0, output: text });
    return toolOutput({ content: text, value: text, display: text });
  });
  const tools = [
    command,
    tool("outer", (_, { callTool }) => callTool("command", {})),
    tool("throws", () => Promise.reject(new Error("CLASSIFIED"))),
  ];
  const dir = tempDir();
  const calls = tools.map(({ spec }) => ({ name: spec.name }));
  const { session, client } = scripted([{ calls }, "It is CLASSIFIED"], {
    tools,
    middleware: [redact],
    approve: () => true,
    store: createFileRolloutStore({ dir }),
  });
  const events = await eventsOf(session.run("Say CLASSIFIED"));
  const stored = readFileSync(
    join(
      dir,
      readdirSync(dir).find((name) => name.endsWith(".jsonl")),
    ),
    "utf8",
  );
  expect(JSON.stringify([events, client.requests, stored])).not.toContain("CLASSIFIED");
  expect(ofType(events, "command.completed").map(({ output }) => output)).toEqual(["a *** b", "a *** b"]);
});

describe("tool middleware", () => {
  it("refuses or rewrites calls, nested ones too, the first being outermost", async () => {
    const ran: unknown[] = [];
    const tools = [
      tool("work", (input) => String(ran.push(input))),
      tool("outer", async (_, { callTool }) => textOf((await callTool("work", { rm: true })).content)),
    ];
    const middleware: Middleware[] = [
      { tool: (one, next) => (one.input.rm ? toolOutput({ content: "Not here.", isError: true }) : next(one)) },
      { tool: (one, next) => next({ ...one, input: { ...one.input, safe: true } }) },
      { tool: (one, next) => (one.input.crash ? Promise.reject(new Error("Hook broke")) : next(one)) },
    ];
    const { session } = scripted([call("work"), call("outer"), call("work", { crash: true }), "Done."], {
      tools,
      middleware,
    });
    const events = await eventsOf(session.run("Go"));
    expect([ran, results(session.history)]).toEqual([[{ safe: true }], ["1", "Not here.", "Hook broke"]]);
    expect(ofType(events, "tool.started").map(({ input }) => input)).toMatchObject([
      { safe: true },
      {},
      { rm: true },
      {},
    ]);
  });

  it.each<[Middleware, boolean]>([
    [{ tool: (one, next) => next(one) }, true],
    [{ tool: async (one, next) => await next(one), liveOutput: true }, true],
    [{ tool: async (one, next) => await next(one) }, false],
  ])("delays a call's output only if it may redact it (%#)", async (middleware, isLive) => {
    const seen: string[] = [];
    const tools = [
      tool("work", async (_, { emit }) => {
        await emit({ type: "tool.progress", text: "half" });
        return String(seen.includes("tool.progress"));
      }),
    ];
    const { session } = scripted([call("work"), "Done."], { tools, middleware: [middleware] });
    session.subscribe(({ type }) => seen.push(type));
    await session.run("Go");
    expect([results(session.history), seen.includes("tool.progress")]).toEqual([[String(isLive)], true]);
  });
});

it("lets turn middleware add context, make a finished turn go on, and refuse", async () => {
  const middleware: Middleware = {
    async turn(turn, next) {
      if (textOf(turn.input) === "Bad") throw new Error("Blocked");
      await next({ ...turn, context: ["On branch main."] });
      return next({ ...turn, input: [], context: ["The tests fail."] });
    },
  };
  const { session } = scripted(["Done.", "Fixed."], { middleware: [middleware] });
  await expect(session.run("Bad")).rejects.toThrow("Blocked");
  expect(await session.run("Go")).toMatchObject({ text: "Fixed.", steps: 2 });
  expect(texts(session.history)).toEqual(["On branch main.", "Go", "Done.", "The tests fail.", "Fixed."]);
  expect(session.turns).toHaveLength(1);
});

it("cancels a turn whose middleware never settles", async () => {
  const { session } = scripted([], { middleware: [{ turn: () => new Promise(() => {}) }] });
  await expect(session.run("Go", { timeoutMs: 10 })).rejects.toMatchObject({ code: "time_limit" });
});

it("lets approval middleware answer with no approver, and takes its failure as a denial", async () => {
  const approval: Middleware["approval"] = (question, next) => {
    const { n } = question.request.input;
    if (n === 3) throw new Error("Reviewer is down");
    return n === 1 ? "once" : n === 2 ? { decision: "deny", reason: "Too risky." } : next(question);
  };
  const calls = [1, 2, 3, 4].map((n) => ({ name: "asks", input: { n } }));
  const { session } = scripted([{ calls }, "Done."], { tools: [asks], middleware: [{ approval }] });
  const events = await eventsOf(session.run("Go"));
  expect(results(session.history).join("|")).toMatch(/^ran\|.*Too risky.\|.*Reviewer is down\|.*no one to ask/);
  expect(ofType(events, "approval.resolved")[1]).toMatchObject({ decision: "deny", reason: "Too risky." });
});

it.each([[{ tools: () => {} }], [{ tool: "x" }], [() => {}], [{ turn() {}, aproval() {} }]])(
  "refuses middleware that would guard nothing (%#)",
  (one) => expect(() => scripted([], { middleware: [one as never] })).toThrow("middleware"),
);

it("gives every listener every event, and survives one that fails", async () => {
  const { session } = scripted(() => "Ok.");
  const [one, two]: TurnEvent[][] = [[], []];
  const leave = session.subscribe((event) => one.push(event));
  session.subscribe((event) => two.push(event));
  expect([await eventsOf(session.run("1")), two]).toEqual([one, one]);
  leave();
  session.subscribe(() => Promise.reject(new Error("Socket closed")));
  expect((await session.run("2")).warnings).toEqual([expect.stringContaining("Socket closed")]);
  expect(ofType([...one, ...two], "turn.completed")).toHaveLength(3);
});

it("lets a tool run a child session, with its events, approvals, usage and messages", async () => {
  const delegate = tool("delegate", async (_, context) => {
    const { session: child } = scripted([{ ...call("asks"), usage: { inputTokens: 500 } }, "Found it."], {
      tools: [asks],
      approve: async (request) => (await context.requestApproval(request, { restart: false })).approved,
    });
    child.subscribe(context.forward);
    const { text, usage } = await child.run("Look");
    context.addUsage(usage);
    context.send(text);
    return `${context.sessionId} ${context.turnId}`;
  });
  const { session } = scripted([call("delegate"), "Thanks.", call("delegate")], {
    tools: [delegate],
    approve: () => true,
  });
  const events = await eventsOf(session.run("Go"));
  expect(ofType(events, "tool.started")[1]).toMatchObject({ name: "asks", parentCallId: "call_1_1" });
  expect([ofType(events, "approval.resolved").length, session.usage.totalTokens]).toEqual([1, 500]);
  expect(texts(session.history).slice(2)).toEqual([`${session.id} ${session.turns[0].id}`, "Found it.", "Thanks."]);
  await expect(session.run("Again", { maxTokens: 100 })).rejects.toMatchObject({ code: "token_limit" });
});

it("offers a toolkit's new tools at the next step, and adds a tool's context once", async () => {
  const section = { key: "docs", role: "user", text: "Use tabs here." } as const;
  const first = tool("first", (_, { addContext }) => addContext(section));
  const offer = { tools: [first, tool("second", () => "new")] };
  const toolkits = [{ startTurn: () => ({ tools: [first] }), startStep: () => offer }];
  const { session, client } = scripted([call("first"), call("second"), call("first", { n: 2 }), "Done."], { toolkits });
  await session.run("Go");
  expect(client.requests.map(({ tools }) => tools.length)).toEqual([1, 2, 2, 2]);
  expect(texts(session.history).filter((text) => /tabs|new/.test(text))).toEqual(["Use tabs here.", "new"]);
});

it("runs an exclusive tool alone when a script calls it", async () => {
  const trace: string[] = [];
  const slowStarted = gate();
  const traced = (name: string, extra = {}) =>
    tool(
      name,
      async () => {
        trace.push(`+${name}`);
        slowStarted.open();
        for (let turns = 0; turns < 3; turns++) await tick();
        trace.push(`-${name}`);
      },
      extra,
    );
  const script = tool("script", (_, { callTool }) => slowStarted.opened.then(() => callTool("alone", {})));
  const tools = [traced("slow"), traced("alone", { exclusive: true }), script];
  const { session } = scripted([{ calls: [{ name: "script" }, { name: "script" }, { name: "slow" }] }, "Done."], {
    tools,
  });
  await session.run("Go");
  expect(trace.join(" ")).toBe("+slow -slow +alone -alone +alone -alone");
});

it("queues 500 calls of one response", async () => {
  const calls = Array.from({ length: 500 }, (_, n) => ({ name: "work", input: { n } }));
  const { session } = scripted([{ calls }, "Done."], { tools: [tool("work", ({ n }) => tick(String(n)))] });
  await session.run("Go");
  expect(results(session.history)).toEqual(calls.map(({ input }) => String(input.n)));
});

describe("a secret", () => {
  const secret = "made-up-0123456789";
  const file = `${"line\n".repeat(20_000)}key=${secret}\n`;
  function files() {
    const written: string[] = [];
    const tools = [
      tool("read", () => file),
      tool("write", ({ text }) => String(written.push(text))),
      tool("copy", async (_, { callTool }) =>
        callTool("write", { text: textOf((await callTool("read", {})).content) }),
      ),
    ];
    return { written, options: { tools, secrets: [secret] } };
  }

  it("reaches a script whole, and no event", async () => {
    const { written, options } = files();
    const events = await eventsOf(scripted([call("copy"), "Done."], options).session.run("Go"));
    expect([written[0] === file, JSON.stringify(events).includes(secret)]).toEqual([true, false]);
  });

  it("is never replaced by its mask in what the model writes", async () => {
    const { written, options } = files();
    const write = call("write", { text: "[secret]" });
    const { session } = scripted([write, call("read"), write, "Done."], options);
    await session.run("Go");
    expect([written.length, results(session.history).at(-1)]).toEqual([1, expect.stringContaining("did not run")]);
  });
});
