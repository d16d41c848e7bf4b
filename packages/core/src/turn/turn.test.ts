import { setImmediate as tick } from "node:timers/promises";
import { type ModelEvent, NO_USAGE, PORTABLE_CAPABILITIES, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { createSession, ResponseAccumulator } from "../index.ts";
import { aborted, call, eventsOf, gate, ofType, results, scripted, texts, tool } from "../session.fixture.ts";

const say = (text: string): ModelEvent => ({
  type: "item",
  item: { type: "assistant_message", content: [{ type: "text", text }] },
});
const finishedCall: ModelEvent = {
  type: "item",
  item: { type: "tool_call", kind: "function", callId: "c", name: "work", input: "{}" },
};
const retry: ModelEvent = {
  type: "retry",
  attempt: 1,
  maxAttempts: 5,
  delayMs: 0,
  error: { code: "connection", message: "reset", retryable: true },
};

describe("a turn", () => {
  it("runs steps until the model answers, and adds up their usage", async () => {
    const { session, client } = scripted(
      [
        { ...call("work"), usage: { inputTokens: 10, outputTokens: 2 } },
        { reasoning: "Nearly there.", text: "All done.", usage: { inputTokens: 20, outputTokens: 3 } },
      ],
      { tools: [tool("work", () => ({ ok: true }))] },
    );
    const turn = session.run("Go");
    const events = await eventsOf(turn);
    expect(await turn).toMatchObject({ text: "All done.", steps: 2, usage: { inputTokens: 30, totalTokens: 35 } });
    expect(events.map((event) => event.type).join(" ")).toBe(
      "turn.started step.completed tool.started tool.completed reasoning.delta text.delta text.delta reasoning message step.completed turn.completed",
    );
    expect(JSON.parse(JSON.stringify(events))).toStrictEqual(events);
    expect(texts(client.requests[1]?.input)).toEqual(["Go", "{}", '{"ok":true}']);
  });

  it("answers with the final message, not the commentary, and goes on when the model has not ended its turn", async () => {
    const phase = (text: string, phase: "commentary" | "final_answer"): ModelEvent => ({
      type: "item",
      item: { type: "assistant_message", phase, content: [{ type: "text", text }] },
    });
    const { session } = scripted([
      [say("First."), { type: "completed", endTurn: false }],
      [phase("Looking.", "commentary"), phase("Found.", "final_answer"), { type: "completed" }],
    ]);
    expect(await session.run("Go")).toMatchObject({ text: "Found.", steps: 2 });
  });

  it("uses nothing of a response that did not complete", async () => {
    let runs = 0;
    const { session } = scripted([[say("Half"), finishedCall], "Fine."], { tools: [tool("work", () => runs++)] });
    await expect(session.run("Go")).rejects.toMatchObject({ code: "stream_interrupted" });
    expect(runs).toBe(0);
    expect(texts(session.history)).toEqual(["Go"]);
    expect((await session.run("Again")).text).toBe("Fine.");
  });

  it("keeps exactly the items since the last retry", () => {
    const event = fc.oneof(fc.string().map(say), fc.constant(retry));
    fc.assert(
      fc.property(fc.array(event), (events) => {
        const accumulator = new ResponseAccumulator();
        for (const one of events) accumulator.add(one);
        expect(() => accumulator.finish()).toThrow(WindlassError);
        accumulator.add({ type: "completed" });
        accumulator.add(say("too late"));
        const since = events.slice(events.lastIndexOf(retry) + 1);
        expect(accumulator.finish().items.map((item) => ({ type: "item", item }))).toEqual(since);
      }),
    );
  });

  it("ends its events with the failure, which is never an unhandled rejection", async () => {
    const { session } = scripted([new WindlassError("quota", "No credit", { hint: "Pay" })]);
    const events = await eventsOf(session.run("Go"));
    await tick();
    expect(events.at(-1)).toEqual({
      type: "turn.failed",
      error: { code: "quota", message: "No credit", retryable: false, hint: "Pay" },
      usage: NO_USAGE,
    });
  });

  it("refuses a second run, a second reader, an empty prompt and a closed session", async () => {
    const { session } = scripted(["One.", "Two."]);
    const turn = session.run("Go");
    expect(() => session.run("Too")).toThrow(expect.objectContaining({ code: "session_busy" }));
    for await (const event of turn) {
      expect(() => turn[Symbol.asyncIterator]()).toThrow("only once");
      if (event.type === "turn.completed") expect((await session.run("Next")).text).toBe("Two.");
    }
    expect(() => session.run(" \n")).toThrow("empty");
    await session.close();
    expect(() => session.run("Go")).toThrow(expect.objectContaining({ code: "session_closed" }));
  });

  it("is slowed by a slow reader, and is cancelled when the reader leaves", async () => {
    let produced = 0;
    let freed = false;
    const session = createSession({
      model: testModel(),
      client: {
        async *stream() {
          try {
            for (; produced < 10_000; produced++) yield { type: "text.delta", text: "x", index: 0 };
          } finally {
            freed = true;
          }
        },
      },
    });
    const turn = session.run("Go");
    let read = 0;
    for await (const _ of turn) {
      await tick();
      if (++read === 50) break;
    }
    expect(produced).toBeLessThan(100);
    expect(freed).toBe(true);
    await expect(turn).rejects.toMatchObject({ code: "cancelled" });
  });

  it("takes steering between steps and after an answer, and refuses it once over", async () => {
    const { session, client } = scripted(
      [
        call("work"),
        () => {
          turn.steer("And Z");
          return "Did Y.";
        },
        "Did Z.",
      ],
      { tools: [tool("work", () => String(turn.steer("Also Y")))] },
    );
    const turn = session.run("Do X");
    expect(ofType(await eventsOf(turn), "turn.steered").map((event) => event.text)).toEqual(["Also Y", "And Z"]);
    expect(texts(client.requests[2]?.input)).toEqual(["Do X", "{}", "true", "Also Y", "Did Y.", "And Z"]);
    expect(turn.steer("Late")).toBe(false);
  });
});

describe("cancelling", () => {
  it("gives every call a result, keeps steering, and leaves the session usable", async () => {
    const started = gate();
    let cleanedUp = false;
    const slow = tool(
      "slow",
      async (_, { signal }) => {
        started.open();
        await aborted(signal).catch(() => tick());
        cleanedUp = true;
        return "stopped";
      },
      { exclusive: true },
    );
    const { session } = scripted([{ calls: [{ name: "slow" }, { name: "slow" }] }, "Back."], { tools: [slow] });
    const turn = session.run("Go");
    await started.opened;
    turn.steer("Keep this");
    await turn.cancel();
    expect(cleanedUp).toBe(true);
    expect(results(session.history)).toEqual(["stopped", "The call was cancelled before it started."]);
    expect(texts(session.history).slice(-2)).toEqual(["Keep this", expect.stringContaining("<turn_aborted>")]);
    await expect(turn).rejects.toMatchObject({ code: "cancelled" });
    expect((await session.run("More")).text).toBe("Back.");
  });

  it("does not wait for ever on a tool, a model or an approver that ignores the signal", async () => {
    const never = () => new Promise<never>(() => {});
    const tools = [
      tool("deaf", never),
      tool("asks", (_, context) => context.requestApproval({ kind: "tool", name: "asks", input: {} })),
    ];
    const { session } = scripted([{ calls: [{ name: "deaf" }, { name: "asks" }] }, never], { tools, approve: never });
    await expect(session.run("Go", { timeoutMs: 100 })).rejects.toMatchObject({ code: "time_limit" });
    expect(results(session.history)).toEqual([
      expect.stringContaining("unknown"),
      expect.stringContaining('"approved":false'),
    ]);
    await expect(session.run("Go", { signal: AbortSignal.timeout(20) })).rejects.toMatchObject({ code: "cancelled" });
  });

  it("sends nothing when the signal has aborted already", async () => {
    const { session, client } = scripted([]);
    await expect(session.run("Go", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "cancelled" });
    expect(client.requests).toEqual([]);
  });
});

describe("limits", () => {
  const tools = [tool("work", () => "ok")];

  it("stops after 500 steps by default, with every call answered", async () => {
    const { session, client } = scripted(({ input }) => call("work", { at: input.length }), { tools });
    await expect(session.run("Go")).rejects.toMatchObject({ code: "step_limit" });
    expect([client.requests.length, results(session.history).length]).toEqual([500, 500]);
  });

  it("counts tokens, by estimate where the server gives no count", async () => {
    const counted = scripted(() => ({ ...call("work"), usage: { inputTokens: 400 } }), { tools });
    await expect(counted.session.run("Go", { maxTokens: 1000 })).rejects.toMatchObject({ code: "token_limit" });
    expect(counted.client.requests).toHaveLength(3);
    const uncounted = scripted(() => call("work"), { tools, limits: { maxTokens: 1000 } });
    await expect(uncounted.session.run("Go")).rejects.toMatchObject({ code: "token_limit" });
  });

  it("refuses a limit that is no positive number", () => {
    expect(() => scripted([]).session.run("Go", { maxSteps: Number.NaN })).toThrow("maxSteps");
  });
});

describe("structured output", () => {
  const output = z.object({ fixed: z.boolean() });

  it("is parsed, even from a code fence, and the schema is in the prompt only where the server ignores it", async () => {
    const portable = scripted(['Here:\n```json\n{"fixed":true}\n```']);
    expect((await portable.session.run("Fixed?", { output })).output).toEqual({ fixed: true });
    expect(texts(portable.client.requests[0]?.input)[0]).toContain('"required":["fixed"]');

    const capabilities = { ...PORTABLE_CAPABILITIES, structured_output: true };
    const strict = scripted(['{"fixed":false}'], { capabilities });
    await strict.session.run("Fixed?", { output });
    expect(strict.client.requests[0]).toMatchObject({ input: [{}], outputSchema: { additionalProperties: false } });
  });

  it("is asked for in the prompt alone when its root is not an object", async () => {
    const { session, client } = scripted(["```\n[1]\n```"], {
      capabilities: { ...PORTABLE_CAPABILITIES, structured_output: true },
    });
    expect(await session.run("List", { output: z.array(z.number()) })).toMatchObject({ text: "[1]", output: [1] });
    expect(client.requests[0]).toMatchObject({ outputSchema: undefined, input: [{ source: "notice" }, {}] });
  });

  it("refuses a broken JSON Schema before any request", async () => {
    const { session, client } = scripted([]);
    await expect(session.run("N?", { output: { type: "int" } })).rejects.toThrow("#/type must be");
    expect(client.requests).toEqual([]);
  });

  it("gives the model one chance to mend its answer", async () => {
    const { session, client } = scripted(['{"fixed":"yes"}', '{"fixed":true}', "no", "still no"]);
    expect((await session.run("Fixed?", { output })).output).toEqual({ fixed: true });
    expect(texts(client.requests[1]?.input).at(-1)).toContain("expected boolean");
    await expect(session.run("Sure?", { output })).rejects.toMatchObject({ code: "invalid_output" });
  });

  it("checks a JSON Schema too", async () => {
    const schema = {
      type: "object",
      properties: { n: { $ref: "#/$defs/n" } },
      $defs: { n: { type: "integer", minimum: 1 } },
    };
    const { session } = scripted(['{"n":0}', '{"n":0.5}', '{"n":2}']);
    await expect(session.run("N?", { output: schema })).rejects.toThrow("at n");
    expect((await session.run("N?", { output: schema })).output).toEqual({ n: 2 });
  });
});

describe("a response with no answer", () => {
  it("names reasoning as the cause, and keeps that reasoning out of history", async () => {
    const { session } = scripted(() => ({ reasoning: "Hmm" }));
    await expect(session.run("Go")).rejects.toMatchObject({
      code: "output_limit",
      hint: expect.stringContaining("model_max_output_tokens"),
    });
    expect(session.history.filter((item) => item.type === "reasoning")).toEqual([]);
  });

  it("is asked for again when the server swallowed the output", async () => {
    const { session } = scripted([{ usage: { inputTokens: 50, outputTokens: 40 } }, "Here."]);
    expect((await session.run("Go")).text).toBe("Here.");
  });
});
