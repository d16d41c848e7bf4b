import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "@windlass/protocol";
import { corpus, describeWith } from "@windlass/test-support/needs";
import fc from "fast-check";
import { expect, it } from "vitest";
import { request, run, serve } from "../requests.fixture.ts";

const folder = join(corpus, "streams");
const read = (file) => readFileSync(join(folder, file), "utf8");
const RUN = { function_call: "function", custom_tool_call: "freeform", tool_search_call: "tool_search" };

/** Streams a recording in pieces of these sizes, taken in turn. */
async function play(name, { sizes = [1 << 20], lineEnd = "\n", ...fields } = {}) {
  const lines = read(`${name}.jsonl`).trim().split("\n");
  const bytes = Buffer.from(lines.map((line) => `data: ${line}${lineEnd}${lineEnd}`).join(""));
  const raw = [];
  for (let at = 0; at < bytes.length; at += raw.at(-1).length) {
    raw.push(bytes.subarray(at, at + sizes[raw.length % sizes.length]));
  }
  const { client } = await serve([{ raw }], { maxRetries: 0 });
  return run(client, request(fields));
}

describeWith(["corpus"], "recorded streams", () => {
  const names = readdirSync(folder).flatMap((file) => /^(.*)\.jsonl$/.exec(file)?.[1] ?? []);
  const cuts = fc.record({
    sizes: fc.array(fc.oneof(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 900 }))),
    lineEnd: fc.constantFrom("\n", "\r\n"),
  });

  it("are all there", () => expect(names).toHaveLength(63));

  it.each(names)("%s gives its expected result however it is cut", async (name) => {
    const expected = JSON.parse(read(`${name}.expected.json`));
    const check = async ({ sizes, lineEnd }) => {
      const { text, items, completed, warnings, error } = await play(name, { sizes: [...sizes, 301], lineEnd });
      if (expected.terminal !== "completed") {
        const quota = name === "openai-failed-quota" || name === "derived-error-only";
        const code = quota ? "quota" : expected.terminal === "incomplete" ? "output_limit" : "stream_interrupted";
        expect([error.code, text, items, completed]).toEqual([code, expected.text, [], undefined]);
        return;
      }
      expect(error).toBeUndefined();
      const said = items.flatMap((item) => (item.type === "assistant_message" ? item.content : []));
      expect(textOf(said.filter((part) => part.type === "text"))).toBe(expected.text);
      // That recording was abridged, and most of its deltas are gone.
      if (name !== "openai-phase-two-messages") expect(text).toBe(textOf(said));
      const calls = items.filter((item) => item.type === "tool_call");
      expect(calls.map(({ kind, callId, name, input }) => [kind, callId, name, input])).toEqual(
        expected.calls
          .filter(({ type }) => RUN[type])
          .map((call) => [RUN[call.type], call.call_id, call.name ?? "tool_search", call.arguments]),
      );
      for (const { type } of expected.calls) expect(warnings.join().includes(` ${type} item`)).toBe(!RUN[type]);
      const { input_tokens, cached_tokens, output_tokens, reasoning_tokens } = expected.usage;
      expect(completed.usage).toMatchObject({
        inputTokens: input_tokens,
        cachedInputTokens: cached_tokens,
        outputTokens: output_tokens,
        reasoningTokens: reasoning_tokens,
      });
    };
    await fc.assert(fc.asyncProperty(cuts, check), { numRuns: 3, endOnFailure: true });
  });

  it.each(names.filter((name) => name.includes("output-cap")))(
    "%s is an output limit when we set one",
    async (name) => {
      const maxOutputTokens = JSON.parse(read(`${name}.expected.json`)).usage.output_tokens;
      expect(await play(name, { maxOutputTokens })).toMatchObject({ error: { code: "output_limit" }, items: [] });
    },
  );

  it("keep refusals, phases, citations and every form of reasoning", async () => {
    const items = async (name) => (await play(name)).items;
    expect((await items("openai-refusal"))[0].content[0].type).toBe("refusal");
    expect((await items("openai-phase-two-messages")).flatMap((item) => item.phase ?? [])).toEqual([
      "commentary",
      "final_answer",
    ]);
    expect((await items("openai-web-search-citations")).at(-1).content[0].citations[0].url).toMatch(/^https:/);
    expect((await items("openai-reasoning-summary-parts"))[0].summary.length).toBeGreaterThan(1);
    expect((await items("openai-reasoning-encrypted-call"))[0].encrypted).toMatch(/^gAAAA/);
    expect(await items("openrouter-raw-reasoning")).toMatchObject([{ raw: [expect.any(String)] }, { content: [{}] }]);
    expect((await items("openai-namespaced-call")).at(-1).namespace).toBeTypeOf("string");
    expect((await items("xai-web-search"))[0].query).toBe("what is xAI");
    expect((await items("ollama-reasoning-text-call")).map((item) => item.type)).toEqual([
      "reasoning",
      "assistant_message",
      "tool_call",
    ]);
  });

  it("name reasoning as what used up the limit", async () => {
    const { error } = await play("openai-incomplete-reasoning");
    expect(error.message).toMatch(/reasoning used up the default output limit of \d+ tokens/);
    expect(error.hint).toContain("model_max_output_tokens");
  });
});
