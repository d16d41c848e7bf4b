import type { ModelRequest, RequestTarget } from "@windlass/protocol";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { buildResponsesRequest } from "../index.ts";
import * as f from "../requests.fixture.ts";
import { closing, createRequestEncoder } from "./encoder.ts";
import { responsesWire } from "./wire.ts";

const encoderFor = (target: RequestTarget) => {
  const encode = createRequestEncoder(responsesWire);
  return (request: ModelRequest) => encode(request, target);
};

const lower = (input, target = f.OPENAI, fields = {}) =>
  buildResponsesRequest(f.request({ model: f.richModel, tools: f.ALL_TOOLS, input, ...fields }), target).body.input;
const thought = { type: "reasoning", id: "rs_1", origin: "here", summary: [], raw: [], encrypted: "sealed" };

describe("history", () => {
  it("goes back whole to the provider that made it", () => {
    expect(lower(f.richHistory("here"))).toMatchObject([
      { role: "developer" },
      { role: "user", content: [{ type: "input_image", detail: "original" }, { text: "Look" }] },
      { type: "reasoning", id: "rs_1", encrypted_content: "sealed", summary: [{ text: "Hm" }] },
      { type: "web_search_call", id: "ws_1" },
      { id: "msg_1", phase: "commentary", content: [{ annotations: [{ url: "https://example.com" }] }] },
      { type: "tool_search_call", id: "tsc_1", arguments: { query: "docs" } },
      { type: "custom_tool_call", id: "ctc_1", input: '*** "x"\n' },
      { type: "function_call", id: "fc_1", name: "look_up", namespace: "mcp__docs" },
      { type: "tool_search_output", tools: [{ type: "namespace", tools: [{ name: "more", defer_loading: true }] }] },
      { type: "custom_tool_call_output", output: [{ text: "shot" }, { type: "input_image" }] },
      { type: "function_call_output", call_id: "c3", output: "ok" },
      { role: "assistant", content: "No" },
      { role: "user" },
    ]);
  });

  it("is lowered for any other server, with images after all the results", () => {
    const image = { type: "input_image", image_url: f.IMAGE.url, detail: "high" };
    const text = (text) => ({ type: "input_text", text });
    expect(lower(f.richHistory("there"), f.PORTABLE)).toStrictEqual([
      { type: "message", role: "user", content: [text("Rules")] },
      { type: "message", role: "user", content: [image, text("Look")] },
      { type: "message", role: "assistant", content: "On it" },
      { type: "function_call", call_id: "c1", name: "tool_search", arguments: '{"query":"docs"}' },
      { type: "function_call", call_id: "c2", name: "apply_patch", arguments: '{"input":"*** \\"x\\"\\n"}' },
      { type: "function_call", call_id: "c3", name: "mcp__docs__look_up", arguments: '{"path":"a"}' },
      { type: "function_call_output", call_id: "c1", output: "Found: mcp__docs__more" },
      { type: "function_call_output", call_id: "c2", output: "shot\n[The images follow in the next user message.]" },
      { type: "function_call_output", call_id: "c3", output: "ok" },
      { type: "message", role: "user", content: [text("Images from the tool call c2:"), image] },
      { type: "message", role: "assistant", content: "No" },
      { type: "message", role: "user", content: [text("Again")] },
    ]);
  });

  it("never takes ids or encrypted content to another provider", () => {
    expect(JSON.stringify(lower(f.richHistory("there")))).not.toMatch(/"id"|sealed|phase|web_search/);
  });

  it("gives a text-only model a notice for each image", () => {
    const model = { ...f.richModel, input_modalities: ["text"] };
    const sent = JSON.stringify(lower(f.richHistory("here"), f.OPENAI, { model }));
    expect(sent).not.toContain("base64");
    expect(sent.match(/does not take images/g)).toHaveLength(2);
  });

  it("keeps reasoning and the ids that follow it together, or neither", () => {
    const own = f.call("c", { id: "fc_1", origin: "here" });
    const ids = (input, fields) => lower(input, f.OPENAI, fields).flatMap((item) => item.id ?? []);
    expect(ids([thought, own])).toEqual(["rs_1", "fc_1"]);
    expect(ids([own])).toEqual([]);
    expect(ids([thought, thought, f.user("Hi")])).toEqual([]);
    expect(ids([{ ...thought, encrypted: undefined }, own])).toEqual([]);
    const custom = f.call("c", { id: "ctc_1", origin: "here", kind: "freeform" });
    expect(ids([thought, custom], { model: f.plainModel })).toEqual([]);
  });

  it("gives a server its own reasoning back whole, unless it is known to refuse that", () => {
    const input = [
      { ...thought, encrypted: undefined, raw: ["Hm"], opaque: { signature: "s", format: "f" } },
      f.call("c", { origin: "here" }),
    ];
    const refusing = { ...f.PORTABLE, capabilities: { ...f.PORTABLE.capabilities, raw_reasoning: false } };
    expect(lower(input, f.PORTABLE)[0]).toMatchObject({
      content: [{ type: "reasoning_text", text: "Hm" }],
      signature: "s",
      format: "f",
    });
    expect(lower(input, refusing)).toHaveLength(1);
    expect(lower(input, { ...f.PORTABLE, origin: "there" })).toHaveLength(1);
  });

  it("makes repeated call ids unique, each result following its call", () => {
    const input = ["call_0", "call_0_2", "call_0", "x".repeat(99)].flatMap((id) => [f.call(id), f.result(id)]);
    const ids = lower(input).map((item) => item.call_id);
    expect(ids.slice(0, 6)).toEqual(["call_0", "call_0", "call_0_2", "call_0_2", "call_0_3", "call_0_3"]);
    expect([ids[6].length, ids[7]]).toEqual([40, ids[6]]);
  });
});

describe("the encoder", () => {
  const copy = (items) => items.map((item) => ({ ...item }));
  const anyItems = fc.array(fc.constantFrom(...f.richHistory("here"), ...f.richHistory("there"), f.user("é🙂\ud800")));
  const anyTarget = fc.constantFrom(f.OPENAI, f.PORTABLE);

  it("writes the JSON of the compiled body, however histories grow, shrink and fork", () => {
    const edits = fc.array(
      fc.record({
        from: fc.nat(),
        drop: fc.nat(2),
        added: anyItems,
        tools: fc.nat(5),
        inFlight: fc.boolean(),
        cacheKey: fc.constantFrom("a", undefined),
      }),
    );
    fc.assert(
      fc.property(anyTarget, edits, (target, steps) => {
        const encode = encoderFor(target);
        const histories = [[]];
        const sent = steps.flatMap(({ from, drop, added, tools, inFlight, cacheKey }) => {
          const before = histories[from % histories.length];
          const input = [...before.slice(0, Math.max(0, before.length - drop)), ...copy(added)];
          histories.push(input);
          const request = f.request({ model: f.richModel, input, cacheKey, ...(tools && { tools: f.ALL_TOOLS }) });
          const [encoded, expected] = [encode(request), JSON.stringify(buildResponsesRequest(request, target).body)];
          if (inFlight) return [[encoded, expected]];
          expect(encoded.body.toString()).toBe(expected);
          encoded.release();
          return [];
        });
        for (const [encoded, expected] of sent) expect(encoded.body.toString()).toBe(expected);
      }),
    );
  });

  it("starts each request with the previous one's instructions, tools and items", () => {
    fc.assert(
      fc.property(anyTarget, fc.array(anyItems), (target, turns) => {
        const input = [];
        let previous = "";
        for (const turn of turns) {
          input.push(...turn, f.user("Next"));
          const request = f.request({ model: f.richModel, tools: f.ALL_TOOLS, input });
          const { body, fields } = encoderFor(target)(request);
          const prefix = body.toString().slice(0, -closing(fields).length);
          expect(prefix.slice(0, previous.length)).toBe(previous);
          previous = prefix;
        }
      }),
    );
  });

  it("reads an item's content only in the step that adds it", () => {
    let reads = 0;
    const content = [f.say("Hi")];
    const counted = Object.defineProperty({ ...f.user("") }, "content", { get: () => ++reads && content });
    const encode = encoderFor(f.PORTABLE);
    const input = [counted];
    for (let step = 0; step < 5; step++) {
      encode(f.request({ input })).release();
      expect(reads > 0).toBe(step === 0);
      reads = 0;
      input.push(f.call(`c${step}`), f.result(`c${step}`));
    }
  });
});
