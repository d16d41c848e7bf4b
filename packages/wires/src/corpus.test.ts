import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@windlass/protocol";
import { corpus, describeWith } from "@windlass/test-support/needs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { chatWire, messagesWire } from "./index.ts";
import { f, play } from "./wires.fixture.ts";

const cuts = fc.record({
  sizes: fc.array(fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 900 }))),
  lineEnd: fc.constantFrom("\n", "\r\n"),
});

/** A recording's bytes, in pieces of these sizes, taken in turn. */
function pieces(frames: string[], { sizes, lineEnd }) {
  const bytes = Buffer.from(
    frames
      .map((frame) => `${frame}\n\n`)
      .join("")
      .replaceAll("\n", lineEnd),
  );
  const raw = [];
  const all = [...sizes, Math.ceil(bytes.length / 20)];
  for (let at = 0; at < bytes.length; at += raw.at(-1).length)
    raw.push(bytes.subarray(at, at + all[raw.length % all.length]));
  return raw;
}

function check({ events, text, items, completed, error, next }, expected) {
  expect(text).toBe(expected.text + (expected.refusal ?? ""));
  expect(events.map((event) => (event.type === "reasoning.delta" ? event.text : "")).join("")).toBe(expected.reasoning);
  const usage = completed?.usage ?? error?.details.usage;
  expect(
    usage && {
      input_tokens: usage.inputTokens,
      cached_tokens: usage.cachedInputTokens,
      cache_write_tokens: usage.cacheWriteInputTokens,
      output_tokens: usage.outputTokens,
      reasoning_tokens: usage.reasoningTokens,
    },
  ).toEqual(expected.usage ?? undefined);
  if (expected.terminal !== "completed") {
    expect([items, completed]).toEqual([[], undefined]);
    if (expected.terminal === "error") expect(error.message).toMatch(/reported a failure|answered \d+/);
    else expect(error.code).toBe(expected.terminal === "none" ? "stream_interrupted" : "output_limit");
    return;
  }
  expect(error).toBeUndefined();
  const messages = items.filter((item) => item.type === "assistant_message");
  expect(textOf(messages.flatMap((item) => item.content).filter((part) => part.type === "text"))).toBe(expected.text);
  expect(
    items.filter((item) => item.type === "tool_call").map(({ callId, name, input }) => [callId, name, input]),
  ).toEqual(expected.calls.map((call) => [call.call_id, call.name, call.arguments.replace(/^(null)?$/, "{}")]));
  const sentBack = JSON.stringify(next());
  for (const signature of expected.signatures) expect(sentBack).toContain(JSON.stringify(signature));
  if (items.some((item) => item.type !== "reasoning")) {
    expect(sentBack).toContain(JSON.stringify(expected.reasoning).slice(1, -1));
  }
}

for (const wire of [chatWire, messagesWire]) {
  describeWith(["corpus"], `recorded ${wire.name} streams`, () => {
    const folder = join(corpus, `streams-${wire.name}`);
    const read = (file) => readFileSync(join(folder, file), "utf8");
    const names = readdirSync(folder).flatMap((file) => /^(.*)\.jsonl$/.exec(file)?.[1] ?? []);

    it("are there", () => expect(names.length).toBeGreaterThan(15));

    it.each(names)("%s gives its expected result however it is cut", async (name) => {
      const expected = JSON.parse(read(`${name}.expected.json`));
      const frames = read(`${name}.jsonl`)
        .trim()
        .split("\n")
        .map((line) => `${wire === messagesWire ? `event: ${JSON.parse(line).type}\n` : ""}data: ${line}`);
      if (wire === chatWire && expected.done !== false) frames.push("data: [DONE]");
      const model = { ...f.plainModel, context_window: 1_000_000 };
      const property = fc.asyncProperty(cuts, async (cut) =>
        check(await play(wire, { raw: pieces(frames, cut) }, { model }), expected),
      );
      await fc.assert(property, { numRuns: 3, endOnFailure: true });
    });
  });
}
