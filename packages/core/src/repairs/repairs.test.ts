import { defineFreeformTool, type ModelEvent, type Tool, type ToolCall, toolOutput } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { call, eventsOf, ofType, results, scripted, texts, tool } from "../session.fixture.ts";

const parameters = {
  type: "object",
  additionalProperties: false,
  required: ["cmd"],
  properties: {
    cmd: { type: "string" },
    tty: { type: "boolean" },
    wait_ms: { type: "integer" },
    paths: { type: "array", items: { type: "string" } },
    note: { type: ["string", "null"] },
    either: { anyOf: [{ type: "string" }, { type: "number" }] },
    steps: { anyOf: [{ type: "array", items: { $ref: "#/$defs/step" } }, { type: "null" }] },
  },
  $defs: { step: { type: "object", properties: { done: { type: "boolean" } } } },
};

/** Runs a script with tools that, like those of an MCP server, have a JSON Schema and no zod schema. */
async function play(script: Parameters<typeof scripted>[0], more: Tool[] = []) {
  const ran: unknown[] = [];
  const make = (name: string, namespace?: { name: string; description: string }): Tool => ({
    spec: { kind: "function", name, namespace, description: "", parameters, strict: false },
    run: async (input) => toolOutput({ content: `Ran ${ran.push(input)}` }),
  });
  const patch = defineFreeformTool({ name: "patch", description: "", execute: (text) => ran.push(text) });
  const tools = [make("exec_command"), make("find", { name: "mcp__docs", description: "" }), patch, ...more];
  const { session, client } = scripted(script, { tools });
  const events = await eventsOf(session.run("Go"));
  const repairs = ofType(events, "repair").map(({ kind }) => kind);
  return { ran, events, repairs, end: events.at(-1), history: session.history, client };
}

const raw = (input: string, fields: Partial<ToolCall> = {}): ModelEvent[] => [
  { type: "item", item: { type: "tool_call", kind: "function", callId: "c", name: "exec_command", input, ...fields } },
  { type: "completed" },
];

const streamed = (pieces: string[]): ModelEvent[] => [
  ...pieces.map((text) => ({ type: "text.delta", text, index: 0 }) as const),
  { type: "item", item: { type: "assistant_message", content: [{ type: "text", text: pieces.join("") }] } },
  { type: "completed" },
];

const LS = '{"name":"exec_command","arguments":{"cmd":"ls"}}';

describe("a call written as text", () => {
  it.each([
    `<tool_call>${LS}</tool_call>`,
    `\n<tool_call>\n${LS}\n`,
    `<think>List them.</think>\n<tool_call>${LS}</tool_call>`,
    "<function=exec_command><parameter=cmd>ls</parameter></function>",
    "<tool_call>\n<function=exec_command>\n<parameter=cmd>\nls\n</parameter>\n</function>\n</tool_call>",
    '<function=exec_command>{"cmd":"ls"}</function>',
    `[TOOL_CALLS][${LS}]`,
    '[TOOL_CALLS]exec_command[ARGS]{"cmd":"ls"}',
    '<|python_tag|>{"type":"function","name":"exec_command","parameters":{"cmd":"ls"}}',
    LS,
  ])("runs: %j", async (text) => {
    const { ran, repairs, history, events } = await play([text, "Done."]);
    expect(ran).toEqual([{ cmd: "ls" }]);
    expect(repairs).toContain("text_call");
    expect(texts(history).slice(-3)).toEqual(['{"cmd":"ls"}', "Ran 1", "Done."]);
    if (text !== LS) expect(ofType(events, "text.delta").map((delta) => delta.text)).toEqual(["Done."]);
  });

  it("runs with the others of its message, and its parameters get their types", async () => {
    const second = "<function=exec_command><parameter=cmd>5</parameter><parameter=wait_ms>5</parameter></function>";
    const { ran } = await play([`<tool_call>${LS}</tool_call>\n${second}`, "Done."]);
    expect(ran).toEqual([{ cmd: "ls" }, { cmd: "5", wait_ms: 5 }]);
  });

  it.each([
    '<tool_call>{"name":"exec_command","arguments":{"cmd":"rm -r build/tm',
    "<function=exec_command><parameter=cmd>rm -r build/tm",
    "<function=exec_command><parameter=cmd>a</parameter><parameter=cmd>b</parameter></function>",
    `It looks like this:\n<tool_call>${LS}</tool_call>`,
    `I will list them. <tool_call>${LS}</tool_call>`,
    `I will list them.\n${LS}`,
    `<tool_call>${LS}</tool_call>\nThere are three files.`,
    `\`\`\`json\n${LS}\n\`\`\``,
    "<｜tool▁calls▁begin｜>exec_command",
    '<|start|>assistant<|channel|>commentary to=functions.exec_command<|message|>{"cmd":"ls"}',
    "<|channel|>analysis<|message|>Look.<|end|><|start|>assistant to=functions.exec_command<|message|>{}<|call|>",
  ])("is asked for again, and never passes as the answer: %j", async (text) => {
    const { ran, history, end } = await play([text, text]);
    expect(ran).toEqual([]);
    expect(texts(history)[2]).toContain("written as text");
    expect(end).toMatchObject({ type: "turn.failed", error: { code: "invalid_output" } });
  });

  it.each([
    `Write \`<tool_call>${LS}</tool_call>\` to call it.`,
    `The form is:\n\`\`\`\n<tool_call>${LS}</tool_call>\n\`\`\``,
    `\`\`\`json\n${LS}\n\`\`\`\nAnd the same again:\n\`\`\`\n${LS}\n\`\`\``,
    `The log has <tool_call>${LS}</tool_call> in line 3.`,
    '{"name":"Ada","arguments":{"for":"tea"}}',
  ])("is the answer when it is only quoted: %j", async (text) => {
    expect(await play([text])).toMatchObject({ ran: [], end: { type: "turn.completed", text } });
  });

  it("does not run beside a real call, or in place of an answer that has a schema", async () => {
    const both = { text: `<tool_call>${LS}</tool_call>`, ...call("exec_command", { cmd: "ls" }) };
    expect((await play([both, "Done."])).ran).toHaveLength(1);
    const { session } = scripted([LS], { tools: [tool("exec_command", () => "Ran")] });
    expect((await session.run("Go", { output: z.looseObject({}) })).output).toEqual(JSON.parse(LS));
  });
});

describe("think tags", () => {
  it("are reasoning however the deltas cut them", async () => {
    const whole = "\n<think>Nine? <b></think>\n\nEleven <think>.";
    const cuts = fc.uniqueArray(fc.nat(whole.length), { maxLength: 25 });
    const property = fc.asyncProperty(cuts, async (points) => {
      const edges = [0, ...points.sort((a, b) => a - b)];
      const { events, end, repairs } = await play([
        streamed(edges.map((from, at) => whole.slice(from, edges[at + 1]))),
      ]);
      const said = (type: "text.delta" | "reasoning.delta") =>
        ofType(events, type)
          .map(({ text }) => text)
          .join("");
      expect([said("reasoning.delta"), said("text.delta")]).toEqual(["Nine? <b>", "Eleven <think>."]);
      expect(ofType(events, "reasoning")).toMatchObject([{ raw: "Nine? <b>" }]);
      expect([end, repairs]).toMatchObject([{ text: "Eleven <think>." }, ["think_tags"]]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it("do not break an answer's schema, even without the opening tag", async () => {
    for (const text of ['<think>{"n":9}?</think>{"n":11}', 'Nine?\n</think>\n\n{"n":11}']) {
      const { session } = scripted([text]);
      expect((await session.run("Go", { output: z.object({ n: z.number() }) })).output).toEqual({ n: 11 });
    }
  });

  it("that never close are no answer", async () => {
    expect((await play(["<think>Nine", "<think>Ten"])).end).toMatchObject({ error: { code: "output_limit" } });
  });

  it.each(["<", " <thin", "<thinker>", "Use <think>a</think>.", "It ends with\n```\n</think>\n```"])(
    "leave %j alone",
    async (text) => {
      const { events, end } = await play([streamed([...text])]);
      expect(
        ofType(events, "text.delta")
          .map((delta) => delta.text)
          .join(""),
      ).toBe(text);
      expect(end).toMatchObject({ text });
    },
  );

  it("start afresh when the step is retried", async () => {
    const error = { code: "server", message: "", retryable: true } as const;
    const retry = { type: "retry", attempt: 1, maxAttempts: 1, delayMs: 0, error } as const;
    const { events } = await play([[{ type: "text.delta", text: "<think>a", index: 0 }, retry, ...streamed(["Hi"])]]);
    expect(ofType(events, "text.delta")).toMatchObject([{ text: "Hi" }]);
  });
});

describe("arguments", () => {
  it.each([
    ['{"cmd":"ls","tty":"False","wait_ms":"30"}', { cmd: "ls", tty: false, wait_ms: 30 }],
    ['{"cmd":"ls","paths":"[\\"a\\"]"}', { cmd: "ls", paths: ["a"] }],
    ['{"cmd":"ls","steps":["{\\"done\\":\\"true\\"}"]}', { cmd: "ls", steps: [{ done: true }] }],
    ['{"cmd":"ls","tty":null,"note":null}', { cmd: "ls", note: null }],
    [JSON.stringify('{"cmd":"ls"}'), { cmd: "ls" }],
    ['{"cmd":"a\n\tb,}",}', { cmd: "a\n\tb,}" }],
    ['```json\n{"cmd":"ls"}\n```', { cmd: "ls" }],
    ['{"command":"ls","waitMs":1}', { cmd: "ls", wait_ms: 1 }],
    ['{"arguments":{"cmd":"ls"}}', { cmd: "ls" }],
  ])("%j are repaired, in a direct call, in history and in a nested call", async (input, right) => {
    const nest = tool("nest", (_, { callTool }) => callTool("mcp__docs__find", input));
    const { ran, history, events } = await play([raw(input), call("nest"), "Done."], [nest]);
    expect(ran).toEqual([right, right]);
    expect(history[1]).toMatchObject({ input: JSON.stringify(right) });
    expect(new Set(ofType(events, "repair").map(({ callId }) => callId))).toEqual(new Set(["c", "call_2_1.1"]));
  });

  it.each([
    '{"cmd": "false", "either": "5", "note": "null"}',
    '{"cmd":"ls","command":"pwd"}',
    '{"cmd":"ls","wait_ms":"12345678901234567890","tty":"no","paths":"a, b"}',
    '{"cmd":"ls","wait_ms":"007"}',
  ])("%j reach the tool as they are", async (input) => {
    expect(await play([raw(input), "Done."])).toMatchObject({ ran: [JSON.parse(input)], repairs: [] });
  });

  it.each([
    ['{"cmd":"rm -r build/tm', 'The form is {"cmd": …}'],
    ['{"cmd":"grep \\d+\\.js"}', "could not be parsed"],
    ['{"cmd":"a \\\nb"}', "could not be parsed"],
    ['{"script":"ls"}', "needs cmd, and does not take script"],
    ['{"command":"ls","Cmd":"pwd"}', "needs cmd, and does not take command or Cmd"],
  ])("%j have no single meaning, and go back", async (input, message) => {
    const { ran, history } = await play([raw(input), "Sorry."]);
    expect(ran).toEqual([]);
    expect(results(history)[0]).toContain(message);
  });

  it("keep every character of a string with raw control characters", async () => {
    const unit = fc.constantFrom("\n", "\t", "\r", "\u007f", '"', "\\", ",", "}", "n", "`", "é", " ");
    const property = fc.asyncProperty(fc.string({ unit }), async (cmd) => {
      const input = `{"cmd":"${cmd.replace(/["\\]/g, "\\$&")}",}`;
      expect((await play([raw(input), "Done."])).ran).toEqual([{ cmd }]);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it.each(['{"patch":"*** x"}', "*** x"])("%j give a freeform tool its text", async (input) => {
    expect((await play([raw(input, { name: "patch" }), "Done."])).ran).toEqual(["*** x"]);
  });
});

it.each([
  ["exec_command<|channel|>commentary", { name: "exec_command" }],
  ["functions.exec_command", { name: "exec_command" }],
  ["ExecCommand", { name: "exec_command" }],
  ["mcp__docs.find", { name: "find", namespace: "mcp__docs" }],
])("the name %s finds its tool", async (name, kept) => {
  const { ran, repairs, history } = await play([raw('{"cmd":"ls"}', { name }), "Done."]);
  expect([ran, repairs, history[1]]).toMatchObject([[{ cmd: "ls" }], ["tool_name"], kept]);
});

it("does not guess between two tools, or at a name that is only close", async () => {
  const script = [raw("{}", { name: "ExecCommand" }), raw("{}", { name: "find" }), "Sorry."];
  const { ran, history } = await play(script, [tool("exec-command", () => "Ran")]);
  expect(ran).toEqual([]);
  expect(results(history)).toEqual([
    expect.stringMatching(/no tool named/),
    expect.stringMatching(/mean "mcp__docs__find/),
  ]);
});

describe("output that is nested 10,000 deep", () => {
  const deep = `${"[".repeat(10_000)}${"]".repeat(10_000)}`;

  it.each([
    ["a call", raw(`{"cmd":"ls","paths":${deep}}`)],
    ["a call that is encoded twice", raw(JSON.stringify(`{"cmd":${deep}}`))],
    ["a call to an unknown tool", raw(`{"a":${deep}}`, { name: "ghost" })],
    ["a call as text", `<tool_call>{"name":"exec_command","arguments":{"cmd":${deep}}}</tool_call>`],
    ["a nested call", call("nest")],
  ])("in %s runs nothing, and the turn goes on", async (_, response) => {
    const nest = tool("nest", (_, { callTool }) => callTool("exec_command", { cmd: JSON.parse(deep) }));
    const { ran, events, end } = await play([response, "Sorry."], [nest]);
    expect([ran, end]).toMatchObject([[], { text: "Sorry." }]);
    expect(JSON.stringify(events)).toContain("Sorry.");
  });

  it("in an answer does not fit the schema", async () => {
    const { session } = scripted([deep, deep]);
    await expect(session.run("Go", { output: { type: "array" } })).rejects.toThrow("nested more than 128");
  });
});

describe("a model that repeats itself", () => {
  const timed = tool("test", () => `Wall time: ${Math.random()} seconds\n3 passed in ${Math.random().toFixed(3)}s`);

  it("is told at the third time, and stopped at the 25th", async () => {
    const { end, client } = await play(() => call("test"), [timed]);
    const told = client.requests.findIndex(({ input }) => texts(input).at(-1)?.includes("the same result"));
    expect([told, client.requests.length, end]).toMatchObject([3, 25, { error: { code: "tool_loop" } }]);
  });

  it("is stopped in a cycle of several calls", async () => {
    let step = 0;
    expect((await play(() => call("test", { n: step++ % 3 }), [timed])).end).toMatchObject({
      error: { code: "tool_loop" },
    });
    expect(step).toBe(27);
  });

  it("is left alone while it polls a command, or its results change", async () => {
    for (const name of ["write_stdin", "exec_command"]) {
      const polls = Array(40).fill(call(name, { cmd: "ls" }));
      const { end, history } = await play([...polls, "Done."], [tool("write_stdin", () => "Still running")]);
      expect([end, history.length]).toMatchObject([{ text: "Done." }, 82]);
    }
  });
});
