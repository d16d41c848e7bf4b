import { type HistoryItem, type ModelRequest, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { describe, expect, it } from "vitest";
import { call, eventsOf, ofType, results, scripted, texts, tool } from "../session.fixture.ts";
import type { ScriptedResponse } from "../testing/index.ts";

const bytesOf = (request: ModelRequest) =>
  Buffer.byteLength(
    request.instructions + JSON.stringify(request.tools) + texts(request.input).join("0123456789abcdef"),
  );
const isSummaryRequest = (request: ModelRequest) => request.toolChoice === "none" || request.tools.length === 0;
const overflow = (details = {}) => new WindlassError("context_overflow", "Too long", { details });

/** A server with a real window, whose model reads a large file `steps` times. */
function server({ window = 8192, bytesPerToken = 4, steps = 30, summary = "Summary.", states = true }) {
  const seen = { refusals: 0, summaries: 0, steps: 0 };
  function reply(request: ModelRequest): ScriptedResponse {
    const inputTokens = Math.ceil(bytesOf(request) / bytesPerToken);
    if (inputTokens > window) {
      seen.refusals++;
      return overflow(states ? { contextWindow: window, promptTokens: inputTokens } : {});
    }
    const usage = { inputTokens, outputTokens: 7 };
    if (isSummaryRequest(request)) {
      seen.summaries++;
      return { text: summary, usage };
    }
    return seen.steps < steps
      ? { ...call("read", { step: ++seen.steps }), reasoning: "Next.", usage }
      : { text: "Done.", usage };
  }
  return { seen, reply };
}
const tools = [tool("read", (input) => `${JSON.stringify(input)} ${"lorem ipsum ".repeat(5000)}`)];

function expectWhole(items: readonly HistoryItem[]) {
  for (const [at, item] of items.entries()) {
    if (item.type === "reasoning") expect(items[at + 1]?.type).toBe("tool_call");
    if (item.type === "tool_call")
      expect([items[at - 1]?.type, items[at + 1]?.type]).toEqual(["reasoning", "tool_result"]);
    if (item.type === "tool_result") expect(items[at - 1]).toMatchObject({ callId: item.callId });
  }
}

describe("a small window", () => {
  it.each([4, 2, 1])(
    "lets a 30-step task finish with no request refused, at %i bytes a token",
    async (bytesPerToken) => {
      const { seen, reply } = server({ bytesPerToken });
      const { session, client } = scripted(reply, { tools, model: testModel({ context_window: 8192 }) });
      expect((await session.run("Read it all")).text).toBe("Done.");
      expect(seen).toMatchObject({ refusals: 0, steps: 30 });
      expect(seen.summaries).toBeGreaterThan(0);
      expect(seen.summaries).toBeLessThan(15);
      for (const [step, { input }] of client.requests.filter((request) => !isSummaryRequest(request)).entries()) {
        expectWhole(input);
        expect(texts(input)).toContain("Read it all");
        if (step > 0) expect(texts(input).at(-1)).toContain(`{"step":${step}} lorem`);
      }
    },
  );

  it("trims a summary that would fill it again", async () => {
    const { seen, reply } = server({ summary: "blah ".repeat(20_000) });
    await scripted(reply, { tools, model: testModel({ context_window: 8192 }) }).session.run("Read it all");
    expect(seen).toMatchObject({ refusals: 0, steps: 30 });
  });

  it("fails with the cause, instead of looping, when the prompt leaves no room for one step", async () => {
    const { seen, reply } = server({ window: 4096, bytesPerToken: 1 });
    const { session } = scripted(reply, {
      tools,
      instructions: "x".repeat(3400),
      model: testModel({ context_window: 4096 }),
    });
    await expect(session.run("Read it all")).rejects.toThrow("no room to work in");
    expect(seen.steps).toBe(1);
  });

  it("takes a prompt that fits, after a count that was mostly the chat template's", async () => {
    const { session } = scripted([{ text: "Hello.", usage: { inputTokens: 75 } }, "Read."], {
      model: testModel({ context_window: 32_768 }),
    });
    await session.run("Hi");
    expect((await session.run("word ".repeat(8000))).text).toBe("Read.");
  });

  it("refuses a prompt that cannot fit, before sending or keeping it", async () => {
    const { session } = scripted(["Hello."], { model: testModel({ context_window: 4096 }) });
    await expect(session.run("x".repeat(20_000))).rejects.toMatchObject({ code: "context_overflow" });
    await session.run("Hi");
    expect(texts(session.history)).toEqual(["Hi", "Hello."]);
  });
});

describe("a refusal for length", () => {
  it("teaches the real window, once", async () => {
    const { seen, reply } = server({ window: 24_000 });
    const learnt: unknown[] = [];
    const { session } = scripted(reply, { tools, onContextWindow: (...args) => learnt.push(args) });
    const events = await eventsOf(session.run("Read it all"));
    expect(events.at(-1)).toMatchObject({ text: "Done." });
    expect([seen.refusals, session.model.context_window, learnt]).toEqual([1, 24_000, [["test-model", 24_000]]]);
    expect(ofType(events, "compaction.started")[0]?.reason).toBe("overflow");
  });

  it("is survived when it names no limit", async () => {
    const { seen, reply } = server({ window: 24_000, states: false });
    expect((await scripted(reply, { tools }).session.run("Read it all")).text).toBe("Done.");
    expect(seen.refusals).toBeLessThan(8);
  });

  it("that an image's bytes caused costs the image, and not the window", async () => {
    const { session } = scripted(({ input }) => (JSON.stringify(input).length > 100_000 ? overflow() : "Fine."));
    const image = { type: "image", url: "A".repeat(100_000) } as const;
    await expect(session.run([image])).rejects.toMatchObject({ code: "context_overflow" });
    expect((await session.run("Never mind")).text).toBe("Fine.");
    expect(session.tokenStatus().compactLimit).toBe(244_800);
  });

  it("of the summary request leads to a summary in pieces, which covers the start and the end", async () => {
    const big = server({ window: 200_000, steps: 12 });
    let { reply } = big;
    const { session, client } = scripted((request) => reply(request), { tools });
    await session.run("Task X");
    const before = client.requests.length;
    const small = server({ window: 3000, steps: 0 });
    reply = small.reply;
    expect((await session.run("Task Y")).text).toBe("Done.");
    const pieces = client.requests
      .slice(before)
      .filter(isSummaryRequest)
      .map((request) => texts(request.input).join());
    expect(small.seen.refusals).toBe(1);
    expect(pieces[0]).toContain("user: Task X");
    expect(pieces.at(-1)).toMatch(/<summary_so_far>\nSummary\..*"step":12/s);
  });

  it("of a summary that was sized for a far larger window is survived", async () => {
    let { reply } = server({ window: 200_000, steps: 3 });
    const { session } = scripted((request) => reply(request), { tools });
    await session.run("Task X");
    reply = server({ window: 4096, steps: 0 }).reply;
    expect((await session.compact()).text).toBe("Summary.");
  });

  it("fails with the cause, and keeps history, when nothing helps", async () => {
    const { session, client } = scripted((_) => (client.requests.length === 1 ? call("read") : overflow()), { tools });
    await expect(session.run("Go")).rejects.toMatchObject({ code: "context_overflow" });
    expect(client.requests.length).toBeLessThan(16);
    expect(session.history).toHaveLength(3);
  });

  it.each([
    ["cuts the prompt", { inputTokens: 4096, outputTokens: 9 }],
    ["drops messages", { inputTokens: 900, outputTokens: 9 }],
    ["cuts the answer", { inputTokens: 4046, outputTokens: 50 }],
  ])("is recognised when the server %s and reports success", async (_, usage) => {
    const first = { ...call("read"), usage: { inputTokens: 2000, outputTokens: 9 } };
    const steps = [first, { text: "Garbled", usage }, "Done."];
    const { session } = scripted((request) => (isSummaryRequest(request) ? "Summary." : (steps.shift() ?? "")), {
      tools,
      instructions: "x".repeat(8000),
      model: testModel({ context_window: 4096 }),
    });
    expect((await session.run("Go")).text).toBe("Done.");
    expect(texts(session.history)).not.toContain("Garbled");
  });
});

describe("compaction", () => {
  const small = [tool("read", (input) => `read ${JSON.stringify(input)}`)];

  it("keeps the open request and the latest step word for word, and counts its own usage", async () => {
    const { session, client } = scripted(
      [
        call("read", { x: 1 }),
        "X is done.",
        { ...call("read", { y: 1 }), usage: { inputTokens: 245_000 } },
        { text: "Summary.", usage: { inputTokens: 5 } },
        "Y is done.",
      ],
      { tools: small, developerInstructions: "Be brief.", compaction: { prompt: "Sum up." } },
    );
    await session.run("Task X");
    expect((await session.run("Task Y")).usage.inputTokens).toBe(245_005);
    const [previous, summary] = client.requests.slice(2);
    expect(summary).toEqual({ ...previous, toolChoice: "none", input: [...previous.input, expect.anything()] });
    expect(texts(summary.input).at(-1)).toBe("Sum up.");
    const after = texts(client.requests[4]?.input);
    expect(after.slice(0, 2)).toEqual(["Be brief.", "Task X"]);
    expect(after.slice(-3)).toEqual(["Task Y", '{"y":1}', 'read {"y":1}']);
    expect(after.filter((text) => text.endsWith("\n\nSummary."))).toHaveLength(1);
  });

  it("runs before a turn, not after an answer, and leaves the new prompt last", async () => {
    const { session, client } = scripted([{ text: "One.", usage: { inputTokens: 250_000 } }, "Summary.", "Two."]);
    await session.run("First");
    expect(client.requests).toHaveLength(1);
    await session.run("Second");
    expect(texts(client.requests[1]?.input)).not.toContain("Second");
    expect(texts(client.requests[2]?.input).at(-1)).toBe("Second");
  });

  it("runs after a turn where the settings ask", async () => {
    const { session, client } = scripted([{ text: "One.", usage: { inputTokens: 140_000 } }, "Summary."], {
      compaction: { afterTurnPercent: 50 },
    });
    expect((await session.run("First")).text).toBe("One.");
    client.assertDone();
  });

  it("runs on request, and a summary that fails costs nothing", async () => {
    const { session } = scripted([call("read"), "X is done.", "", "", "Summary."], { tools: small });
    const empty = session.compact();
    expect([empty.steer("No step would read this"), (await empty).text]).toEqual([false, ""]);
    await session.run("Task X");
    const before = session.history;
    await expect(session.compact()).rejects.toThrow("no summary");
    expect(session.history).toEqual(before);
    expect((await session.compact()).text).toBe("Summary.");
    expect(texts(session.history)).toEqual(["Task X", expect.stringContaining("Summary."), "X is done."]);
  });

  it("asks for no longer a summary than the output limit allows", async () => {
    const { session, client } = scripted(["One.", "Summary."], { maxOutputTokens: 400 });
    await session.run("First");
    await session.compact();
    expect(texts(client.requests[1]?.input).at(-1)).toContain("at most 200 words");
  });

  it("does not run on every step when the limit is lower than it can get", async () => {
    const { seen, reply } = server({ window: 272_000 });
    const { session } = scripted(reply, {
      tools: small,
      instructions: "x".repeat(8000),
      model: testModel({ auto_compact_token_limit: 100 }),
    });
    await session.run("Go");
    expect([seen.summaries, results(session.history).length]).toEqual([1, 30]);
  });
});

describe("a change of model", () => {
  const [a, b, c] = [
    ["a", "1"],
    ["b", "1"],
    ["c", "2"],
  ].map(([slug, comp_hash]) => testModel({ slug, comp_hash }));

  it("is compacted by the previous model only when comp_hash differs", async () => {
    const { session, client } = scripted(["One.", { reasoning: "Hmm", text: "Two." }, "Summary.", "Three."], {
      model: a,
    });
    await session.run("1");
    session.update({ model: b });
    await session.run("2");
    session.update({ model: c });
    await session.run("3");
    expect(client.requests.map((request) => request.model.slug)).toEqual(["a", "b", "b", "c"]);
    expect(texts(client.requests[3]?.input)).toEqual(["1", expect.stringContaining("Summary."), "2", "Two.", "3"]);
  });

  it("is compacted by a previous model whose window is small", async () => {
    const { session, client } = scripted(["One.", "Summary.", "Two."], {
      model: testModel({ slug: "small", comp_hash: "1", context_window: 4096 }),
    });
    await session.run("1");
    session.update({ model: c });
    await session.run("2");
    expect(client.requests.map((request) => request.model.slug)).toEqual(["small", "small", "c"]);
  });

  it("is compacted by the new model when the previous one is gone", async () => {
    const { session, client } = scripted(["One.", new WindlassError("not_found", "Retired"), "Summary.", "Two."], {
      model: a,
    });
    await session.run("1");
    session.update({ model: c });
    expect((await session.run("2")).text).toBe("Two.");
    expect(client.requests.map((request) => request.model.slug)).toEqual(["a", "a", "c", "c"]);
  });
});
