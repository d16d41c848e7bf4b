import { historyItemSchema, isWindlassError, WindlassError } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildRequest } from "../../responses-api/src/index.ts";
import { createRequestEncoder } from "../../responses-api/src/request/encoder.ts";
import { chatEvents } from "../../responses-api/src/testing/chat-events.ts";
import { messagesEvents } from "../../responses-api/src/testing/messages-events.ts";
import { chatWire, messagesWire } from "./index.ts";
import { compile, f, targetOf } from "./wires.fixture.ts";

const anyItems = fc.array(fc.constantFrom(...f.richHistory("here"), ...f.richHistory("there"), f.user("é🙂\ud800")));
const anyCapabilities = fc.record({
  cache_control: fc.boolean(),
  alternating_roles: fc.boolean(),
  short_call_ids: fc.boolean(),
});
const unmarked = (messages) => JSON.stringify(messages, (key, value) => (key === "cache_control" ? undefined : value));

describe.each([
  ["Chat", chatWire, chatEvents],
  ["Messages", messagesWire, messagesEvents],
])("%s", (_, wire, eventsOf) => {
  it("encodes step by step what it would in one go, and only adds to the previous request", () => {
    fc.assert(
      fc.property(anyCapabilities, fc.array(anyItems), (capabilities, steps) => {
        const [encode, target] = [createRequestEncoder(wire), targetOf(wire, capabilities)];
        let [input, previous] = [[], "["];
        for (const step of steps) {
          input = [...input, ...step.map((item) => ({ ...item })), f.user("Next")];
          const request = f.request({ model: f.richModel, tools: f.ALL_TOOLS, input });
          const encoded = encode(request, target);
          const { body } = buildRequest(wire, request, target);
          expect(encoded.body.toString()).toBe(JSON.stringify(body));
          expect(encoded.body.toString().split("cache_control").length - 1).toBeLessThanOrEqual(3);
          encoded.release();
          expect(unmarked(body.messages).slice(0, previous.length)).toBe(previous);
          previous = unmarked(body.messages).slice(0, -1);
        }
      }),
      { numRuns: 40 },
    );
  });

  it("explains every field truly", () => {
    const fields = { model: f.richModel, tools: f.ALL_TOOLS, maxOutputTokens: 9999, outputSchema: {}, cacheKey: "k" };
    for (const on of [false, true]) {
      const all = Object.fromEntries(Object.keys(targetOf(wire).capabilities).map((name) => [name, on]));
      const { body, decisions } = compile(wire, fields, all);
      expect(decisions.map(({ subject }) => subject.split(".")[0])).toEqual(expect.arrayContaining(Object.keys(body)));
      for (const { subject, sent, value } of decisions) {
        const found = subject.split(".").reduce((values, key) => values.flatMap((one) => one[key] ?? []), [body]);
        expect([subject, found.length > 0]).toEqual([subject, sent]);
        if (value !== undefined) expect(found).toEqual([value]);
      }
    }
  });

  it("reads plain deltas without parsing, to the same result", () => {
    const anyText = fc.oneof(fc.string({ unit: "binary" }), fc.string(), fc.constantFrom('"}}', "\\", '","x":"'));
    fc.assert(
      fc.property(fc.array(anyText, { minLength: 1 }), (text) => {
        let shortcuts = 0;
        const [slow, quick] = [false, true].map((shortcut) => {
          const [mapper, out] = [wire.createMapper({ url: "http://localhost" }, Error), []];
          for (const event of eventsOf({ text }, { body: { model: "m" }, raw: "" }, 0)) {
            if (shortcut && mapper.mapText(JSON.stringify(event), out)) shortcuts++;
            else mapper.map(event, out);
          }
          mapper.end?.("done", out);
          return out;
        });
        expect([quick, shortcuts]).toEqual([slow, text.length]);
      }),
    );
  });

  it("meets any damage to any field with a typed error, or gives items that can be stored", () => {
    const script = {
      reasoning: "Let me see",
      text: "On it",
      calls: [{ name: "a", arguments: { x: 1 } }, { name: "b" }],
    };
    const sound = eventsOf(script, { body: { model: "m" }, raw: "" }, 0);
    const paths = (value, path = []) =>
      typeof value === "object" && value
        ? Object.keys(value).flatMap((key) => [[...path, key], ...paths(value[key], [...path, key])])
        : [];
    const damage = fc.tuple(
      fc.constantFrom(...paths(sound)),
      fc.oneof(fc.constant(undefined), fc.jsonValue({ maxDepth: 2 })),
    );
    fc.assert(
      fc.property(damage, ([path, value]) => {
        const events = structuredClone(sound);
        path.slice(0, -1).reduce((inner, key) => inner[key], events)[path.at(-1)] = value;
        const mapper = wire.createMapper({ url: "http://localhost" }, () => new WindlassError("server_error", "No"));
        const out = [];
        try {
          for (const event of events) mapper.map(event, out);
          mapper.end?.("done", out);
        } catch (error) {
          expect(isWindlassError(error), String(error)).toBe(true);
          expect(out.filter(({ type }) => type === "item")).toEqual([]);
        }
        for (const { item } of out) if (item) expect(historyItemSchema.parse(item)).toEqual(item);
      }),
      { numRuns: 1000 },
    );
  });
});
