import { NO_USAGE } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DisplayReducer } from "../display/reducer.ts";
import { createEventMapper } from "./event-mapper.ts";

const DONE = { usage: NO_USAGE };

const call = (callId, description = { kind: "other", subject: "" }) => ({ type: "tool.started", callId, description });

/** An event with no `callId` belongs to a call that is running. */
function mapAll(events, options = {}, outcome = DONE) {
  const mapper = createEventMapper(options);
  const reducer = new DisplayReducer(options.reasoning);
  const mapped = [call("host"), ...events].flatMap((event) => {
    const update = reducer.reduce({ callId: "host", ...event });
    return update ? mapper.map(update) : [];
  });
  return JSON.parse(JSON.stringify([...mapped, ...mapper.end(outcome)]));
}

const completed = (events, options) =>
  mapAll(events, options).flatMap((event) => (event.type === "item.completed" ? event.item : []));

const started = (commandId) => ({ type: "command.started", commandId, argv: ["/bin/bash", "-lc", "echo 'a'"] });
const exited = (commandId, exitCode) => ({ type: "command.completed", commandId, exitCode, output: "a\n" });
const plan = (status) => ({ type: "plan.updated", plan: [{ step: "Fix", status }] });
const mcp = (callId) => ({ ...call(callId), input: { a: 1 }, mcp: { server: "my-srv", tool: "do.it" } });
const result = (callId, more) => ({
  type: "tool.completed",
  callId,
  content: [{ type: "text", text: "No." }],
  ...more,
});
const retry = { type: "retry", attempt: 1, maxAttempts: 5, delayMs: 200, error: { message: "Cut." } };

describe("the --json mapper", () => {
  it("gives a command one item, with its quoted argv", () => {
    const item = { id: "item_0", type: "command_execution", command: "/bin/bash -lc 'echo '\\''a'\\'''" };
    expect(mapAll([started(7), exited(7, 0)]).slice(0, 2)).toEqual([
      { type: "item.started", item: { ...item, aggregated_output: "", exit_code: null, status: "in_progress" } },
      { type: "item.completed", item: { ...item, aggregated_output: "a\n", exit_code: 0, status: "completed" } },
    ]);
  });

  it.each([2, -1, null])("marks a command that ends with %s as failed", (code) => {
    expect(completed([started(1), exited(1, code)])).toMatchObject([{ exit_code: code, status: "failed" }]);
  });

  it("closes a command that is still running, with up to 1 MiB of its output", () => {
    const output = { type: "command.output", commandId: 1, text: "x".repeat(700_000) };
    const [item] = completed([started(1), output, output, output]);
    expect(item).toMatchObject({ exit_code: null, status: "failed" });
    expect(item.aggregated_output).toHaveLength(2 ** 20);
  });

  it("reports a move as an update of the old path", () => {
    const changes = [{ path: "/a", kind: "update", movedTo: "/b" }];
    const events = [
      { type: "patch.started", changes },
      { type: "patch.completed", changes, applied: false },
    ];
    expect(completed(events)).toEqual([
      {
        id: "item_0",
        type: "file_change",
        changes: [{ path: "/a", kind: "update", moved_to: "/b" }],
        status: "failed",
      },
    ]);
  });

  it("keeps one to-do list for the turn", () => {
    expect(mapAll([plan("in_progress"), plan("completed")]).slice(0, 3)).toMatchObject([
      { type: "item.started", item: { id: "item_0", items: [{ text: "Fix", completed: false }] } },
      { type: "item.updated", item: { id: "item_0", items: [{ text: "Fix", completed: true }] } },
      { type: "item.completed", item: { id: "item_0", items: [{ text: "Fix", completed: true }] } },
    ]);
  });

  it("tells an MCP server's result from a call that got none", () => {
    const value = { content: [{ type: "text", text: "2" }], structuredContent: { sum: 2 } };
    const items = completed([mcp("a"), mcp("b"), result("b", { isError: true }), result("a", { value })]);
    expect(items).toMatchObject([
      { id: "item_1", result: null, error: { message: "No." }, status: "failed" },
      { id: "item_0", server: "my-srv", tool: "do.it", arguments: { a: 1 }, error: null, status: "completed" },
    ]);
    expect(items[1].result).toEqual({ content: value.content, structured_content: { sum: 2 } });
  });

  it("reports a call to a subagent", () => {
    const spawn = call("a", { kind: "agent", agentAction: "spawn", subject: "Read it" });
    const state = { type: "agents.updated", callId: "a", agents: [{ id: "child", status: "running" }] };
    expect(completed([{ type: "turn.started", sessionId: "parent" }, spawn, state, result("a")])).toEqual([
      {
        id: "item_0",
        type: "collab_tool_call",
        tool: "spawn_agent",
        sender_thread_id: "parent",
        receiver_thread_ids: ["child"],
        prompt: "Read it",
        agents_states: { child: { status: "running", message: null } },
        status: "completed",
      },
    ]);
  });

  it("gives the cost only when it is known", () => {
    expect(mapAll([])[0].usage).not.toHaveProperty("cost_usd");
    const [{ usage }] = mapAll([], {}, { usage: { ...NO_USAGE, cost: 0.5 } });
    expect(usage).toMatchObject({ cost_usd: 0.5, cost_estimated: false });
  });

  it("has no item for other tools", () => {
    expect(completed([call("c"), result("c")])).toEqual([]);
  });

  it("reports a search, a warning and the reasoning that settings allow", () => {
    const thought = { type: "reasoning", summary: "Short", raw: "Long" };
    const search = { type: "web_search", id: "ws", query: "q", action: { type: "search" } };
    expect(completed([search, { type: "warning", message: "Odd." }, thought, { ...thought, summary: "" }])).toEqual([
      { id: "item_0", type: "web_search", call_id: "ws", query: "q", action: { type: "search" } },
      { id: "item_1", type: "error", message: "Odd." },
      { id: "item_2", type: "reasoning", text: "Short" },
    ]);
    expect(completed([thought], { reasoning: ["summary", "raw"] })).toMatchObject([{ text: "Short\n\nLong" }]);
    expect(completed([thought], { reasoning: [] })).toEqual([]);
  });

  it("passes on deltas only when asked, and resets them on a retry", () => {
    const events = [{ type: "text.delta", index: 0, text: "Hal" }, retry];
    const notice = { type: "error", message: "Retry 1/5 in 0.2 s: Cut." };
    expect(mapAll(events).slice(0, -1)).toEqual([notice]);
    expect(mapAll(events, { deltas: true }).slice(0, -1)).toEqual([events[0], notice, { type: "delta.reset" }]);
  });

  it("ends a failure with an error and the same text", () => {
    expect(mapAll([], {}, { ...DONE, error: { code: "auth", message: "No key.", hint: "Set one." } })).toMatchObject([
      { type: "error", message: "No key.\nSet one." },
      { type: "turn.failed", error: { message: "No key.\nSet one.", code: "auth" } },
    ]);
  });

  it("completes each item exactly once, wherever the turn stops", () => {
    const pool = [started(1), started(2), exited(1, 0), exited(2, 1), mcp("a"), result("a"), plan("pending"), retry];
    fc.assert(
      fc.property(fc.shuffledSubarray(pool), (events) => {
        const mapped = mapAll(events);
        const ids = (type) => mapped.flatMap((event) => (event.type === type ? event.item.id : [])).sort();
        expect(ids("item.completed")).toEqual(ids("item.started"));
        expect(mapped.findIndex(({ type }) => type === "turn.completed")).toBe(mapped.length - 1);
      }),
    );
  });
});
