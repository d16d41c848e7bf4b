import { type ModelEvent, type ModelRequest, NO_USAGE, toolOutput, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { describe, expect, it } from "vitest";
import { call, eventsOf, ofType, results, scripted, texts, tool } from "../session.fixture.ts";
import type { ScriptedResponse } from "../testing/index.ts";

const refusal = (refused: "content" | "image") =>
  new WindlassError("invalid_request", "Refused.", { details: { refused } });
const tools = [tool("read", ({ word }) => `It says ${String(word).toUpperCase()}`)];

/** A server that refuses every request with BANNED in it. */
function filtering(replies: ScriptedResponse[]) {
  return (request: ModelRequest) =>
    JSON.stringify(request.input).includes("BANNED") ? refusal("content") : (replies.shift() ?? "Ok.");
}

describe("text that a content filter refuses", () => {
  it("leaves with its prompt, and costs no earlier history", async () => {
    const { session } = scripted(filtering(["One."]));
    await session.run("1");
    await expect(session.run("Say BANNED")).rejects.toMatchObject({ hint: expect.stringContaining("taken out") });
    expect((await session.run("2")).text).toBe("Ok.");
    expect(texts(session.history)).toEqual(["1", "One.", expect.stringContaining("removed"), "2", "Ok."]);
  });

  it("leaves with its result, and the turn goes on", async () => {
    const { session } = scripted(filtering([call("read", { word: "fine" }), call("read", { word: "banned" })]), {
      tools,
    });
    expect(await session.run("Go")).toMatchObject({ text: "Ok.", warnings: [expect.stringContaining("refused")] });
    expect(results(session.history)).toEqual(["It says FINE", expect.stringContaining("removed")]);
  });

  it("leaves with the model's own answer, for the next prompt and for a summary", async () => {
    for (const next of ["run", "compact"] as const) {
      const { session } = scripted(filtering(["One.", "BANNED", "Three."]));
      await session.run("1");
      await session.run("2");
      if (next === "compact") await session.compact();
      await session.run("3");
      expect(texts(session.history).join()).toMatch(/^1,.*2,.*removed.*,3,(Three|Ok)\.$/s);
    }
  });

  it("is left out of a summary of older history", async () => {
    const history = ["BANNED", "Fine"].flatMap((text) => [
      { type: "message", role: "user", content: [{ type: "text", text: "Go" }] },
      { type: "assistant_message", content: [{ type: "text", text }] },
    ]);
    const { session } = scripted(filtering(["Summary."]), { history: history as never });
    expect((await session.compact()).text).toBe("Summary.");
    expect((await session.run("More")).text).toBe("Ok.");
  });
});

it("replaces only the image that was refused, even if it is not the largest", async () => {
  const [good, bad] = ["data:good-and-large", "data:bad"].map((url) => ({ type: "image", url }) as const);
  const replies = [call("look"), "Seen."];
  const { session } = scripted(
    (request) => (JSON.stringify(request.input).includes(bad.url) ? refusal("image") : (replies.shift() ?? "")),
    {
      tools: [tool("look", () => toolOutput({ content: [good, bad] }))],
    },
  );
  expect((await session.run([good])).text).toBe("Seen.");
  expect(session.history).toMatchObject([{ content: [good] }, {}, { content: [good, { type: "text" }] }, {}]);
  expect(session.model.input_modalities).toContain("image");
});

it("compacts below a rate limit's size, without taking it as the window", async () => {
  const learnt: unknown[] = [];
  let [steps, refusals] = [0, 0];
  const { session } = scripted(
    (request) => {
      const promptTokens = Math.ceil(JSON.stringify(request.input).length / 4);
      if (promptTokens > 20_000) {
        refusals++;
        return new WindlassError("context_overflow", "Request too large", {
          details: { requestLimit: 20_000, promptTokens },
        });
      }
      if (request.toolChoice || request.tools.length === 0) return "Summary.";
      return ++steps > 12 ? "Done." : call("read", { steps });
    },
    { tools: [tool("read", () => "word ".repeat(4000))], onContextWindow: (...args) => learnt.push(args) },
  );
  expect((await session.run("Go")).text).toBe("Done.");
  expect([refusals, learnt, session.model.context_window]).toEqual([1, [], testModel().context_window]);
});

it("asks for a summary again without tools when a server ignores toolChoice", async () => {
  const { session, client } = scripted(["One.", { text: "Let me look.", ...call("read") }, "Summary."], { tools });
  await session.run("1");
  expect([(await session.compact()).text, client.requests[2].tools, results(session.history)]).toEqual([
    "Summary.",
    [],
    [],
  ]);
});

describe("billed tokens", () => {
  const usage = (totalTokens: number) => ({ ...NO_USAGE, inputTokens: totalTokens, totalTokens });
  const failed = (tokens: number) => new WindlassError("incomplete", "Cut off", { details: { usage: usage(tokens) } });
  const retry: ModelEvent = { type: "retry", attempt: 1, maxAttempts: 5, delayMs: 0, error: failed(5000).toJSON() };

  it("of retried, failed and summarising responses are counted, and each has an event", async () => {
    const { session } = scripted([
      [retry, { type: "completed", usage: usage(1) }],
      failed(300),
      { text: "Summary.", usage: usage(20) },
    ]);
    const events = [];
    session.subscribe((event) => events.push(event));
    expect((await session.run("1")).usage.totalTokens).toBe(5001);
    expect((await eventsOf(session.run("2"))).at(-1)).toMatchObject({ type: "turn.failed", usage: usage(300) });
    expect((await session.compact()).usage.totalTokens).toBe(20);
    expect(ofType(events, "usage").map((event) => `${event.source} ${event.usage.totalTokens}`)).toEqual([
      "discarded 5000",
      "discarded 300",
      "compaction 20",
    ]);
    expect(session.usage.totalTokens).toBe(5321);
  });

  it("count towards the limits on tokens and cost", async () => {
    const { session } = scripted([[retry, { type: "completed", endTurn: false }]]);
    await expect(session.run("Go", { maxTokens: 4000 })).rejects.toMatchObject({ code: "token_limit" });
    const priced = scripted(
      ({ input }) => ({ ...call("read", { word: input.length }), usage: { inputTokens: 1, cost: 0.4 } }),
      { tools },
    );
    await expect(priced.session.run("Go", { maxCost: 1 })).rejects.toMatchObject({ code: "cost_limit" });
    expect(priced.client.requests).toHaveLength(3);
    const unpriced = scripted([call("read")], { tools }).session;
    await expect(unpriced.run("Go", { maxCost: 1 })).rejects.toThrow("no price is known");
    expect(results(unpriced.history)).toEqual([expect.stringContaining("did not run")]);
  });
});
