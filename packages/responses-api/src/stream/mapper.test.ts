import { isWindlassError, textOf } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createEventMapper } from "../index.ts";
import { summarise } from "../requests.fixture.ts";
import { scriptedEvents } from "../testing/index.ts";

const eventsOf = (script) => JSON.parse(JSON.stringify(scriptedEvents(script, { body: {}, raw: "" }, 0)));
const completed = (output = [], fields = {}) => ({ type: "response.completed", response: { output, ...fields } });
const call = (fields) => ({ type: "function_call", call_id: "c", name: "f", arguments: "{}", ...fields });

function map(events, context = {}) {
  const mapper = createEventMapper({ url: "http://server/responses", origin: "here", ...context });
  const out = [];
  try {
    for (const event of events) mapper.map(event, out);
  } catch (error) {
    return { ...summarise(out), error };
  }
  return summarise(out);
}

/** Ways in which real servers bend the protocol. Each takes the events and returns new ones. */
const without = (pattern) => (events) => events.filter(({ type }) => !pattern.test(type));
const rewrite = (replacer) => (events) => JSON.parse(JSON.stringify(events, replacer));
let serial = 0;
const BENDS = {
  noAdded: without(/output_item\.added/),
  noDone: without(/output_item\.done/),
  noDeltas: without(/delta/),
  noPartEnds: without(/(text|arguments|input|part)\.done/),
  lastEventOnly: without(/^(?!response\.completed)/),
  emptyOutput: rewrite((key, value) => (key === "output" ? [] : value)),
  noIndexes: rewrite((key, value) => (key.endsWith("_index") ? undefined : value)),
  oneIndex: rewrite((key, value) => (key === "output_index" ? 0 : value)),
  rotatingIds: rewrite((key, value) => (key === "id" || key === "item_id" ? `id${serial++}` : value)),
  oneId: rewrite((key, value) => (key === "id" || key === "item_id" ? "same" : value)),
  doneTwice: (events) => events.flatMap((event) => (event.type.endsWith("item.done") ? [event, event] : event)),
  doneAtTheEnd: (events) => {
    const rank = ({ type }) => (type === "response.completed" ? 2 : +type.endsWith("item.done"));
    return events.toSorted((a, b) => rank(a) - rank(b));
  },
};

describe("a bent stream loses and doubles nothing", () => {
  const words = fc.string({ minLength: 1, unit: "grapheme" });
  const anyOutput = fc.array(
    fc.oneof(
      fc.record({ text: words }),
      fc.record({ reasoning: words }),
      fc.record({ name: fc.constant("f"), arguments: fc.record({ a: words }) }),
      fc.record({ name: fc.constant("g"), input: words }),
    ),
    { maxLength: 6 },
  );
  const essence = (item) => item.input ?? item.summary?.join("") ?? textOf(item.content);

  it.each([
    ...Object.keys(BENDS),
    "noDone emptyOutput",
    "noAdded emptyOutput",
    "rotatingIds emptyOutput",
    "rotatingIds noIndexes",
    "rotatingIds noDone",
    "rotatingIds oneIndex",
    "noIndexes doneAtTheEnd noPartEnds",
    "noDeltas noPartEnds noAdded",
    "oneId doneAtTheEnd",
  ])("%s", (bends) => {
    fc.assert(
      fc.property(anyOutput, (output) => {
        const { items, text, error } = map(
          bends.split(" ").reduce((all, name) => BENDS[name](all), eventsOf({ output })),
        );
        expect(error).toBeUndefined();
        expect(items.map(essence)).toEqual(
          output.map((item) => item.text ?? item.reasoning ?? item.input ?? JSON.stringify(item.arguments)),
        );
        expect(text).toBe(output.map((item) => item.text ?? "").join(""));
      }),
    );
  });
});

describe("the mapper", () => {
  it("merges the neighbouring deltas of one part, and keeps parts apart", () => {
    const output = [
      { reasoning: "a b" },
      { reasoning: "c" },
      { text: "d e" },
      { text: "f" },
      { name: "g", input: "h i" },
    ];
    expect(map(eventsOf({ output })).events.filter(({ type }) => type.endsWith("delta"))).toEqual([
      { type: "reasoning.delta", text: "a b", index: 0, kind: "summary" },
      { type: "reasoning.delta", text: "c", index: 1, kind: "summary" },
      { type: "text.delta", text: "d e", index: 2 },
      { type: "text.delta", text: "f", index: 3 },
      { type: "tool.input.delta", text: "h i", index: 4, name: "g" },
    ]);
  });

  it("maps the JSON of a long run of deltas as it maps the parsed events, in any order of fields", () => {
    const fields = ["type", "delta", "item_id", "output_index", "sequence_number", "obfuscation", "logprobs"];
    const order = fc.shuffledSubarray(fields, { minLength: fields.length });
    const piece = fc.record({ delta: fc.string({ unit: "binary" }), foreign: fc.boolean() });
    fc.assert(
      fc.property(order, fc.string(), fc.array(piece), (keys, id, pieces) => {
        const events = [...Array(100).fill({ delta: "a" }), { delta: '"\\\n' }, ...pieces].map(
          ({ delta, foreign }, at) => ({
            type: "response.output_text.delta",
            delta,
            item_id: foreign ? `${id}x` : `${id}.`,
            output_index: foreign ? 1 : 0,
            sequence_number: at,
            obfuscation: "x".repeat(at % 5),
            logprobs: [],
          }),
        );
        let shortcuts = 0;
        const [slow, quick] = [false, true].map((shortcut) => {
          const [mapper, out] = [createEventMapper({ url: "http://localhost" }), []];
          for (const json of events.map((event) => JSON.stringify(event, keys))) {
            if (shortcut && mapper.mapText(json, out)) shortcuts++;
            else mapper.map(JSON.parse(json), out);
          }
          mapper.map({ type: "response.completed" }, out);
          return out;
        });
        expect(quick).toEqual(slow);
        expect(shortcuts).toBeGreaterThan(0);
      }),
    );
  });

  it("never changes a delta that it has handed out", () => {
    const mapper = createEventMapper({ url: "" });
    const batches = [[], []];
    for (const out of batches) mapper.map({ type: "response.output_text.delta", delta: "a" }, out);
    expect(batches).toMatchObject([[{ text: "a" }], [{ text: "a" }]]);
  });

  it("completes once, with whatever usage there is", () => {
    const last = completed([], { id: "r", end_turn: false, usage: { input_tokens: 3, output_tokens: 4 } });
    const usage = { inputTokens: 3, outputTokens: 4, totalTokens: 7, cachedInputTokens: 0, reasoningTokens: 0 };
    expect(map([{ type: "response.new_thing" }, last, last, { type: "error" }])).toMatchObject({
      events: [{ type: "completed", responseId: "r", endTurn: false, usage }],
    });
  });

  it.each([
    ["an incomplete item", [completed([call({ status: "incomplete" })])], "incomplete"],
    ["an incomplete status", [completed([call()], { status: "incomplete" })], "incomplete"],
    ["a content filter", eventsOf({ calls: [{ name: "f" }], incomplete: "content_filter" }), "incomplete"],
    ["a failed status", [completed([call()], { status: "failed", error: { message: "x" } })], "server_error"],
    ["a nameless call", [completed([call({ name: 1 })])], "malformed_stream"],
    [
      "an unfinished call",
      [...eventsOf({ calls: [{ name: "g", input: "rm -r a b" }] }).slice(0, 4), completed()],
      "malformed_stream",
    ],
  ])("gives no item for %s", (_, events, code) => {
    expect(map(events)).toMatchObject({ error: { code }, items: [], completed: undefined });
  });

  it("treats a completed response that used the whole limit as cut off", () => {
    const events = eventsOf({ text: "so far", usage: { outputTokens: 50 } });
    expect(map(events, { maxOutputTokens: 50 })).toMatchObject({ error: { code: "output_limit" }, text: "so far" });
    expect(map(events, { maxOutputTokens: 51 }).items).toHaveLength(1);
  });

  it("warns of an unhandled item, and keeps the reasoning before it from being replayed", () => {
    const output = [{ reasoning: "a" }, { item: { type: "shell_call" } }, { reasoning: "b" }, { text: "c" }];
    const { items, warnings } = map(eventsOf({ output }));
    expect(items.map((item) => item.origin)).toEqual([undefined, "here", "here"]);
    expect(warnings).toEqual([expect.stringContaining("shell_call")]);
  });

  it("gives each call of a response its own id, and JSON text for arguments", () => {
    const { items } = map([
      completed([call({ arguments: "" }), call({ arguments: { a: 1 } }), call({ call_id: null })]),
    ]);
    expect(new Set(items.map((item) => item.callId)).size).toBe(3);
    expect(items.map((item) => item.input)).toEqual(["{}", '{"a":1}', "{}"]);
  });

  it("meets any damage to any field with a typed error or by skipping", () => {
    const sound = eventsOf({ reasoning: "a", text: "b c", calls: [{ name: "f" }, { toolSearch: { query: "q" } }] });
    const damage = fc.array(fc.tuple(fc.nat(220), fc.jsonValue({ maxDepth: 1 })), { minLength: 5 });
    fc.assert(
      fc.property(damage, (changes) => {
        const values = new Map(changes);
        let at = 0;
        const { error, items } = map(
          sound.map((event) => rewrite((_, value) => (values.has(++at) ? values.get(at) : value))(event)),
        );
        expect(error === undefined || isWindlassError(error)).toBe(true);
        for (const item of items.filter(({ type }) => type === "tool_call")) {
          expect([item.callId, item.name, item.input].map((field) => typeof field)).toEqual(Array(3).fill("string"));
        }
      }),
      { numRuns: 500 },
    );
  });
});
