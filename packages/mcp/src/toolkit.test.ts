import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, vi } from "vitest";
import { isRunning, ODD_ANSWERS, oddServer, openToolkit } from "./toolkit.fixture.ts";

const ACT = "mcp__odd__act";

describe("starting", () => {
  it("starts servers together, and orders tools by server and name", async () => {
    const [a, b] = ["a", "b"].map((name) => join(tempDir(), name));
    const { names } = openToolkit({
      b: oddServer({ tools: ["z", "y"], touch: b, waitFor: a }),
      a: oddServer({ touch: a, waitFor: b }),
    });
    expect(await names()).toEqual(["mcp__a__act", "mcp__b__y", "mcp__b__z"]);
  });

  it("warns of a server that fails, and keeps the others", async () => {
    const crash = { command: process.execPath, args: ["-e", "console.error('no database'); process.exit(3)"] };
    const servers = { odd: oddServer(), crash, gone: { command: "npx -y x" }, off: { ...crash, enabled: false } };
    const { names, warnings, toolkit } = openToolkit({ ...servers, empty: {} });
    expect(await names()).toEqual([ACT]);
    expect(warnings).toHaveLength(3);
    expect(await toolkit.status()).toMatchObject([
      { id: "crash", state: "failed", error: "It exited with code 3. Its last output: no database", tools: [] },
      { id: "empty", state: "failed", error: "It must have either command or url." },
      { id: "gone", state: "failed", error: expect.stringContaining("Arguments belong in args") },
      { id: "odd", state: "ready" },
      { id: "off", state: "disabled" },
    ]);
  });

  it("fails the turn for a required server", async () => {
    const { turn } = openToolkit({ db: { command: "/no/such/program", required: true } });
    await expect(turn()).rejects.toMatchObject({ code: "mcp_failed", message: expect.stringContaining('"db"') });
  });

  it("gives up on a slow server, and takes it in once it starts in time", async () => {
    const ready = join(tempDir(), "ready");
    const { names, warnings } = openToolkit({ odd: oddServer({ waitFor: ready }, { startup_timeout_sec: 3 }) });
    expect(await names()).toEqual([]);
    expect(warnings[0]).toContain("not ready within 3 seconds (startup_timeout_sec)");
    writeFileSync(ready, "");
    expect(await names()).toEqual([]);
    await vi.waitFor(async () => expect(await names()).toEqual([ACT]), 50_000);
  });

  it("can be cancelled and closed while a server starts", async () => {
    const touch = join(tempDir(), "pid");
    const { turn, toolkit } = openToolkit({ odd: oddServer({ touch, waitFor: `${touch}.never` }) });
    const controller = new AbortController();
    const starting = turn(controller.signal);
    await vi.waitFor(() => expect(existsSync(touch) && readFileSync(touch, "utf8")).toBeTruthy(), 30_000);
    controller.abort();
    await expect(starting).rejects.toMatchObject({ code: "cancelled" });
    await toolkit.close();
    expect(isRunning(Number(readFileSync(touch, "utf8")))).toBe(false);
    await expect(turn()).rejects.toMatchObject({ code: "session_closed" });
  });

  it("talks to a server that has only the 2026 protocol", async () => {
    const { call } = openToolkit({ odd: oddServer({ modern: true }) });
    expect((await call(ACT, { x: 1 })).facts.args).toEqual({ x: 1 });
  });
});

describe("tool lists", () => {
  it("reads every page", async () => {
    expect(await openToolkit({ odd: oddServer({ count: 200, pageSize: 7 }) }).names()).toHaveLength(200);
  });

  it("stops at a cursor that repeats", async () => {
    expect(await openToolkit({ odd: oddServer({ cursor: "0" }) }).names()).toEqual([ACT]);
  });

  it.each([
    [{ endless: true }, "past 1,000 pages"],
    [{ count: 10_001, pageSize: 5000 }, "10,000 tools"],
  ])("refuses the list of %j", async (options, problem) => {
    const { names, warnings } = openToolkit({ odd: oddServer(options) });
    expect(await names()).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining(problem)]);
  });

  it("leaves out only the entries that cannot be read", async () => {
    const deep = { name: "deep", inputSchema: JSON.parse(`${'{"not":'.repeat(500)}{}${"}".repeat(500)}`) };
    const tools = [{ name: "bare" }, { name: 7 }, null, deep, "act", "act"];
    const { names, warnings } = openToolkit({ odd: oddServer({ tools }) });
    expect(await names()).toEqual([ACT, "mcp__odd__bare"]);
    expect(warnings).toEqual([expect.stringContaining("left out: 3")]);
  });

  it("filters by the server's own names", async () => {
    const config = { enabled_tools: ["a-1", "b"], disabled_tools: ["b"] };
    const { names } = openToolkit({ odd: oddServer({ tools: ["a-1", "b", "c"] }, config) });
    expect(await names()).toEqual(["mcp__odd__a_1"]);
  });

  it("takes in a changed list at the next step, and keeps unchanged tools as they were", async () => {
    const { toolkit, turn, call } = openToolkit({ odd: oddServer() });
    const [act] = await turn();
    expect(await toolkit.startStep({})).toBeUndefined();
    await call(ACT, { add: "fresh" });
    const { tools } = await toolkit.startStep({});
    expect(tools.map(({ spec }) => spec.name)).toEqual(["act", "fresh"]);
    expect(tools[0]).toBe(act);
  });
});

it("says that a call whose result cannot be read may have taken effect", async () => {
  const { call } = openToolkit({ odd: oddServer() });
  await expect(call(ACT, { result: { content: [{ type: "video" }] } })).rejects.toThrow("may have taken effect");
});

it.each(ODD_ANSWERS)("reads the answer %s at once", async (raw, expected) => {
  const answer = openToolkit({ odd: oddServer() }).call(ACT, { raw });
  expect(await answer.then(({ text }) => text, String)).toContain(expected);
});

it.each([
  ["^[a-z]+$", "A1", true],
  ["^[a-z]+$", "fine", false],
  ["(?P<only>python)", "unchecked", false],
  ["^(a+)+$", `${"a".repeat(60)}b`, false],
])("checks arguments against the pattern %s where it can", async (pattern, word, refused) => {
  const inputSchema = { type: "object", properties: { word: { type: "string", pattern } } };
  const { call } = openToolkit({
    odd: oddServer({ tools: [{ name: "act", inputSchema, annotations: { readOnlyHint: true } }] }),
  });
  expect((await call(ACT, { word })).text).toContain(refused ? "Invalid arguments" : `"word":"${word}"`);
});

it("waits for as long as a call reports progress", async () => {
  const { call } = openToolkit({ odd: oddServer({}, { tool_timeout_sec: 1.5 }) });
  expect((await call(ACT, { slowSteps: 20 })).facts.name).toBe("act");
});

it("gives a server's instructions as context, which every provider gets", async () => {
  const { toolkit } = openToolkit({ odd: oddServer({ instructions: "Call act first." }) });
  const { context } = await toolkit.startTurn({ warn() {} });
  expect(context).toEqual([{ key: "mcp__odd", role: "user", text: expect.stringMatching(/"odd".*Call act first/s) }]);
});

describe("approval", () => {
  const tools = ["read", { name: "write" }, { name: "vague", annotations: { readOnlyHint: "true" } }];

  it.each([
    [undefined, ["vague", "write"]],
    ["writes", ["vague", "write"]],
    ["prompt", ["read", "vague", "write"]],
    ["approve", []],
  ])("in mode %s is needed for %j", async (mode, expected) => {
    const { call } = openToolkit({ odd: oddServer({ tools }, { default_tools_approval_mode: mode }) });
    const asked = [];
    const requestApproval = async (request) => ({ approved: asked.push(request) > 0 });
    for (const name of ["read", "vague", "write"]) await call(`mcp__odd__${name}`, { n: 1 }, { requestApproval });
    expect(asked).toEqual(expected.map((name) => ({ kind: "tool", name: `mcp__odd__${name}`, input: { n: 1 } })));
  });

  it("can be set for one tool", async () => {
    const config = { tools: { write: { approval_mode: "approve" }, read: { approval_mode: "prompt" } } };
    const [status] = await openToolkit({ odd: oddServer({ tools }, config) }).toolkit.status();
    expect(status.tools.filter((tool) => tool.needsApproval).map(({ name }) => name)).toEqual(["read", "vague"]);
  });

  it("sends nothing when it is denied", async () => {
    const touch = join(tempDir(), "ran");
    const { call } = openToolkit({ odd: oddServer({ tools }) });
    const denied = await call("mcp__odd__write", { touch });
    expect([denied.isError, denied.text, denied.value]).toEqual([true, "The user declined.", undefined]);
    await call("mcp__odd__read");
    expect(existsSync(touch)).toBe(false);
  });
});

describe("calls", () => {
  it("refuses arguments that are not an object", async () => {
    const { call } = openToolkit({ odd: oddServer() });
    expect(await call(ACT, [1])).toMatchObject({ isError: true, text: expect.stringContaining("JSON object") });
  });

  it("times out, and tells the server", async () => {
    const { call } = openToolkit({ odd: oddServer({}, { tool_timeout_sec: 3 }) });
    await expect(call(ACT, { hang: true })).rejects.toThrow("no progress for 3 seconds");
    expect((await call(ACT)).facts.cancelled).toHaveLength(1);
  });

  it("gives the server's own words for a refusal", async () => {
    const { call } = openToolkit({ odd: oddServer() });
    await expect(call(ACT, { fail: "The table is locked" })).rejects.toThrow("The table is locked");
  });

  it("keeps progress that arrives with the answer", async () => {
    const { call } = openToolkit({ odd: oddServer() });
    const { events } = await call(ACT, { progress: { progress: 3, message: "\u001b[2JCopying" } });
    expect(events).toEqual([{ type: "tool.progress", text: "Copying (3)" }]);
  });

  it("keeps a result that differs from the tool's output schema", async () => {
    const tool = { name: "act", outputSchema: { type: "object", required: ["absent"] } };
    const { call } = openToolkit({ odd: oddServer({ tools: [tool] }, { default_tools_approval_mode: "approve" }) });
    expect((await call(ACT)).facts.name).toBe("act");
  });

  it("reports a death, and restarts the server at the next turn", async () => {
    const { call, turn, warnings } = openToolkit({ odd: oddServer() });
    const [before] = await turn();
    await expect(call(ACT, { exit: 7 })).rejects.toThrow("exited with code 7");
    await expect(call(ACT)).rejects.toThrow("exited with code 7");
    expect((await turn())[0]).toBe(before);
    expect(warnings).toEqual([expect.stringMatching(/"odd" stopped.*code 7/)]);
    expect((await call(ACT)).facts.name).toBe("act");
  });
});
