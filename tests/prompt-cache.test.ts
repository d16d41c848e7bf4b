import { createHash } from "node:crypto";
import { createSession } from "@windlass/core";
import { defineTool } from "@windlass/protocol";
import { createProvider, responsesWire } from "@windlass/responses-api";
import { startScriptedServer } from "@windlass/responses-api/testing";
import { testModel } from "@windlass/test-support/model";
import { chatWire, messagesWire } from "@windlass/wires";
import { expect, it, onTestFinished } from "vitest";
import * as z from "zod";

const STEPS = 200;
/** How many blocks before a mark Claude looks for a prefix that it has stored. */
const LOOK_BACK = 20;

/** A message as the blocks that Claude would count: its content, then its calls. */
function blocksOf({ content, tool_calls = [], ...rest }) {
  return [rest, ...[content ?? []].flat(), ...tool_calls];
}

/**
 * A provider's prompt cache. It returns the bytes of a request, and how many of them it had stored. With `needsMarks`
 * it is Claude's: it stores and finds prefixes only at marks, and some settings are part of the key.
 */
function createCache(needsMarks: boolean) {
  const stored = new Set<string>();
  return (body) => {
    const settings = needsMarks ? [[body.tool_choice, body.thinking, body.output_config, body.reasoning_effort]] : [];
    const blocks = [
      body.tools,
      body.instructions,
      ...(body.system ?? []),
      ...settings,
      ...(body.input ?? body.messages).flatMap(blocksOf),
    ];
    const hash = createHash("sha1");
    let bytes = 0;
    const prefixes = blocks.map((block = null) => {
      const text = JSON.stringify(block, (key, value) => (key === "cache_control" ? undefined : value));
      bytes += text.length;
      return { key: hash.update(text).copy().digest("hex"), bytes, marked: !needsMarks || !!block?.cache_control };
    });
    const found = prefixes.findLast(
      ({ key }, at) => stored.has(key) && prefixes.slice(at, at + LOOK_BACK).some(({ marked }) => marked),
    );
    for (const { key, marked } of prefixes) if (marked) stored.add(key);
    return { bytes, cached: found?.bytes ?? 0 };
  };
}

it.each([
  ["Responses", responsesWire, false],
  ["Chat", chatWire, false],
  ["Chat, with Claude behind it", chatWire, true],
  ["Messages", messagesWire, true],
])("nine tenths of the input of 200 steps and two compactions are cached on %s", async (_, wire, needsMarks) => {
  const cache = createCache(needsMarks);
  const [all, summaries] = [[], []];
  let steps = 0;
  await using server = await startScriptedServer(
    ({ body, history }) => {
      all.push(cache(body));
      if (history.at(-1).text.startsWith("Summarise")) return `Summary ${summaries.push(all.at(-1))}.`;
      if (++steps === STEPS) return "Finished.";
      // Some steps add more blocks than Claude looks back over.
      const calls = Array.from({ length: steps % 20 ? 1 : 12 }, (_, at) => ({
        name: "page",
        arguments: { n: steps + at },
      }));
      return { reasoning: `Step ${steps} is next.`, text: "Reading on.", calls };
    },
    { record: false },
  );
  const { client, capabilities, close } = createProvider({
    baseUrl: server.baseUrl,
    wire,
    capabilities: { cache_control: needsMarks },
  });
  onTestFinished(close);
  const page = defineTool({
    name: "page",
    description: "Reads a page",
    parameters: z.object({ n: z.number() }),
    execute: ({ n }) => `Page ${n} says this. `.repeat(80),
  });
  const reasons = { default_reasoning_level: "low", supported_reasoning_levels: [{ effort: "low" }] };
  const model = testModel({ ...reasons, context_window: 70_000 });
  await using session = createSession({
    client,
    capabilities,
    model,
    tools: [page],
    compaction: { prompt: "Summarise." },
  });

  expect((await session.run("Read every page.")).text).toBe("Finished.");
  const share = (requests) =>
    requests.reduce((sum, { cached }) => sum + cached, 0) / requests.reduce((sum, { bytes }) => sum + bytes, 0);
  expect(summaries).toHaveLength(2);
  expect(share(all)).toBeGreaterThan(0.9);
  expect(share(summaries)).toBeGreaterThan(0.9);
});
