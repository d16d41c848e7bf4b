import { setImmediate as tick } from "node:timers/promises";
import {
  defineFreeformTool,
  defineTool,
  type ModelEvent,
  type Tool,
  type ToolCall,
  textOf,
  toolOutput,
} from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { call, eventsOf, gate, ofType, results, scripted, texts, tool } from "../session.fixture.ts";

const raw = (...calls: Partial<ToolCall>[]): ModelEvent[] => [
  ...calls.map(
    (fields): ModelEvent => ({
      type: "item",
      item: { type: "tool_call", kind: "function", callId: "c", name: "add", input: "{}", ...fields },
    }),
  ),
  { type: "completed" },
];
const add = defineTool({
  name: "add",
  description: "Adds",
  parameters: z.object({ a: z.number(), b: z.number() }),
  execute: ({ a, b }) => a + b,
});

describe("calls of one response", () => {
  function tracing(options = {}) {
    const trace: string[] = [];
    const traced = (name: string, extra = {}) =>
      tool(
        name,
        async () => {
          trace.push(`+${name}`);
          await tick();
          trace.push(`-${name}`);
        },
        extra,
      );
    const tools = [traced("a"), traced("b"), traced("x", { exclusive: true }), traced("c")];
    const { session } = scripted([{ calls: tools.map(({ spec }) => ({ name: spec.name })) }, "Done."], {
      tools,
      ...options,
    });
    return session.run("Go").then(() => trace.join(" "));
  }

  it("run together, except for an exclusive one", async () => {
    expect(await tracing()).toBe("+a +b -a -b +x -x +c -c");
  });

  it.each([
    { model: testModel({ supports_parallel_tool_calls: false }) },
    { model: testModel({ use_responses_lite: true }) },
    { parallelToolCalls: false },
  ])("run one at a time where the model or the settings say so (%#)", async (options) => {
    expect(await tracing(options)).toBe("+a -a +b -b +x -x +c -c");
  });

  it("start in order and never beside an exclusive one, however long each takes", async () => {
    const kinds = fc.array(fc.record({ exclusive: fc.boolean(), ticks: fc.nat(3) }), { minLength: 1, maxLength: 12 });
    await fc.assert(
      fc.asyncProperty(kinds, async (calls) => {
        const running = new Set<number>();
        const starts: number[][] = [];
        const tools = calls.map(({ exclusive, ticks }, at) => {
          async function work() {
            starts.push([...running.add(at)]);
            for (let left = ticks; left > 0; left--) await tick();
            running.delete(at);
          }
          return tool(`t${at}`, work, { exclusive });
        });
        await scripted([{ calls: tools.map(({ spec }) => ({ name: spec.name })) }, "Done."], { tools }).session.run(
          "Go",
        );
        expect(starts.map((together) => together.at(-1))).toEqual([...calls.keys()]);
        expect(starts.filter((together) => together.length > 1 && together.some((at) => calls[at].exclusive))).toEqual(
          [],
        );
      }),
    );
  });

  it("give results in call order, whichever ends first", async () => {
    const second = gate();
    const tools = [
      tool("slow", () => second.opened.then(() => tick("slow"))),
      tool("fast", () => {
        second.open();
        return "fast";
      }),
    ];
    const { session } = scripted([{ calls: [{ name: "slow" }, { name: "fast" }] }, "Done."], { tools });
    const events = await eventsOf(session.run("Go"));
    expect(ofType(events, "tool.completed").map((event) => event.name)).toEqual(["fast", "slow"]);
    expect(results(session.history)).toEqual(["slow", "fast"]);
  });

  it("get distinct ids when the server repeats one", async () => {
    const { session } = scripted([raw({ input: '{"a":1,"b":1}' }, { input: '{"a":2,"b":2}' }), "Done."], {
      tools: [add],
    });
    await session.run("Go");
    expect(session.history.flatMap((item) => ("callId" in item ? item.callId : []))).toEqual(["c", "c_2", "c", "c_2"]);
  });
});

describe("a bad call", () => {
  it.each([
    [{ input: '{"a":"1' }, "could not be parsed", { input: "{}" }],
    [{ input: "[1]" }, "must be a JSON object", { input: "{}" }],
    [{ input: "" }, "expected number", { input: "{}" }],
    [{ input: '{"a":1}' }, "at b", { input: '{"a":1}' }],
    [{ name: "functions.sum" }, "The tools are: add.", { name: "functions_sum" }],
    [{ name: "sum", kind: "freeform" as const, input: "1+1" }, "no tool named", { input: "1+1" }],
  ])("%j is answered, has events, and is replayed in a valid form", async (fields, message, replayed) => {
    const { session, client } = scripted([raw(fields), "Sorry."], { tools: [add] });
    const events = await eventsOf(session.run("Go"));
    expect(client.requests[1]?.input.slice(1)).toMatchObject([replayed, { callId: "c", isError: true }]);
    expect(results(session.history)[0]).toContain(message);
    expect(events.filter((event) => event.type.startsWith("tool."))).toMatchObject([
      { callId: "c" },
      { isError: true },
    ]);
  });

  it("ends the turn by its eighth time, even with other calls in between", async () => {
    let step = 0;
    const { session } = scripted(() => (step++ % 2 ? call("add", { a: step, b: 1 }) : call("ghost", { step })), {
      tools: [add],
    });
    await expect(session.run("Go")).rejects.toMatchObject({ code: "tool_loop" });
    expect(step).toBe(15);
  });

  it("does not end the turn before the model has been told", async () => {
    const batch = { calls: Array.from({ length: 9 }, (_, file) => ({ name: "ghost", input: { file } })) };
    expect((await scripted([batch, "Sorry."]).session.run("Go")).text).toBe("Sorry.");
    await expect(scripted([batch, batch]).session.run("Go")).rejects.toMatchObject({ code: "tool_loop" });
  });

  it("may fail more often while the model makes progress in between", async () => {
    const tools = [add, tool("test", () => Promise.reject(new Error("1 failing")))];
    const tries = Array.from({ length: 12 }, (_, a) => [call("test"), call("add", { a, b: 1 })]).flat();
    expect((await scripted([...tries, "Gave up."], { tools }).session.run("Go")).text).toBe("Gave up.");
    const stuck = scripted(() => call("test"), { tools });
    await expect(stuck.session.run("Go")).rejects.toMatchObject({ code: "tool_loop" });
    expect(results(stuck.session.history)).toEqual(Array(8).fill("1 failing"));
  });
});

it("gives a freeform tool its text in either form", async () => {
  const tools = [defineFreeformTool({ name: "shout", description: "", execute: (text) => text.toUpperCase() })];
  const { session } = scripted([call("shout", "a"), call("shout", { input: "b" }), "Done."], { tools });
  await session.run("Go");
  expect(results(session.history)).toEqual(["A", "B"]);
});

describe("a result", () => {
  const secret = "sk-made-up-0123456789";

  it("is masked before it is cut, in history and in events, like the prompt and the context", async () => {
    const leak = tool("leak", async (_, { emit }) => {
      await emit({ type: "tool.progress", text: secret });
      return toolOutput({ content: `${"a".repeat(50)}${secret}${"b".repeat(500)}`, value: { [secret]: [secret] } });
    });
    const { session, client } = scripted([{ calls: [{ name: "leak" }, { name: "fail" }] }, "Done."], {
      tools: [leak, tool("fail", () => Promise.reject(new Error(secret)))],
      secrets: [secret],
      developerInstructions: secret,
      model: testModel({ truncation_policy: { mode: "bytes", limit: 100 } }),
    });
    const events = await eventsOf(session.run(`Use ${secret}`));
    expect(JSON.stringify([events, client.requests])).not.toContain("sk-made");
    expect(results(session.history)[0]).toBe(`${"a".repeat(50)}[secret]bb…438 chars truncated…${"b".repeat(60)}`);
  });

  it.each([
    [() => ({ content: [{ type: "text", text: "no promise" }] }), "no promise"],
    [async () => ({ content: "bare text" }), "not a list of"],
    [async () => ({ content: [{ type: "image", data: "AAAA" }] }), "not a list of"],
    [async () => undefined, "not a list of"],
    [() => Promise.reject({ message: "No such row" }), "No such row"],
    [() => Promise.reject(Object.create(null)), "no message"],
  ])("is one that history can hold, whatever the tool does (%#)", async (run, text) => {
    const { session } = scripted([call("add"), "Done."], { tools: [{ ...add, run: run as Tool["run"] }] });
    expect((await session.run("Go")).text).toBe("Done.");
    expect(results(session.history)).toEqual([expect.stringContaining(text)]);
  });

  it("never holds half of a surrogate pair", async () => {
    const { session } = scripted([call("cut"), "Done."], { tools: [tool("cut", () => "🙂".slice(0, 1))] });
    await session.run("Go");
    expect(results(session.history)).toEqual(["\ufffd"]);
  });
});

describe("nested calls", () => {
  it("go through the same dispatch without waiting on their parent, and stay out of history", async () => {
    const inner = tool("inner", () => "x".repeat(100_000), { exclusive: true });
    const outer = tool(
      "outer",
      async (_, { callTool }) => {
        const [found, missing] = await Promise.all([callTool("inner", {}), callTool("ghost", {})]);
        return `${textOf(found.content).length} ${missing.isError}`;
      },
      { exclusive: true },
    );
    const { session } = scripted([call("outer"), "Done."], { tools: [outer, inner] });
    const started = ofType(await eventsOf(session.run("Go")), "tool.started");
    expect(started.map((event) => event.parentCallId)).toEqual([undefined, "call_1_1", "call_1_1"]);
    expect(texts(session.history)).toEqual(["Go", "{}", "100000 true", "Done."]);
  });

  it("cannot recurse without end", async () => {
    const { session } = scripted([call("self"), "Done."], {
      tools: [tool("self", async (_, { callTool }) => textOf((await callTool("self", {})).content))],
    });
    await session.run("Go");
    expect(results(session.history)).toEqual(["Calls may nest at most 8 deep."]);
  });
});

describe("approvals", () => {
  const run = tool("run", async (input, context) => {
    const { command } = input as { command: string };
    const outcome = await context.requestApproval({ kind: "command", command, cwd: "/", reason: context.callId });
    return outcome.approved ? "ran" : outcome.reason;
  });
  const script = (...commands: string[]) => [
    { calls: commands.map((command) => ({ name: "run", input: { command } })) },
    "Done.",
  ];

  it("remembers the exact request for the session, and no other", async () => {
    const answers = ["session", true, false, "yes"];
    const { session } = scripted(script("a", "a", "b", "b", "a "), {
      tools: [run],
      approve: () => answers.shift() as boolean,
    });
    const events = await eventsOf(session.run("Go"));
    expect(results(session.history)).toEqual(["ran", "ran", "ran", "The user declined.", "The user declined."]);
    expect(ofType(events, "approval.resolved").map((event) => event.decision)).toEqual([
      "session",
      "once",
      "deny",
      "deny",
    ]);
  });

  it("goes on asking after a request that is not JSON", async () => {
    const odd = tool("odd", (_, context) => context.requestApproval({ kind: "tool", name: "odd", input: 1n }));
    const { session } = scripted([call("odd"), ...script("a")], { tools: [odd, run], approve: () => true });
    await session.run("Go");
    expect(results(session.history)).toEqual([expect.stringContaining("BigInt"), "ran"]);
  });

  it.each([
    [{}, "no one to ask"],
    [{ approvalPolicy: "never" as const, approve: () => true }, "policy is never"],
    [{ approve: () => Promise.reject(new Error("no screen")) }, "no screen"],
  ])("says no, and why (%#)", async (options, reason) => {
    const { session } = scripted(script("a"), { tools: [run], ...options });
    await session.run("Go");
    expect(results(session.history)[0]).toContain(reason);
  });
});
