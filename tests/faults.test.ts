import { createHook } from "node:async_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { createFileRolloutStore, createSession, resumeSession } from "@windlass/core";
import { defineTool, type TurnEvent } from "@windlass/protocol";
import { createProvider, responsesWire } from "@windlass/responses-api";
import { type ScriptedReply, startScriptedServer } from "@windlass/responses-api/testing";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { chatWire, messagesWire } from "@windlass/wires";
import { expect, it, vi } from "vitest";
import * as z from "zod";
import { historyFault, seeded } from "./seeded.fixture.ts";

const CONVERSATIONS = 20;
const TURNS = 50;

/** Tracks the timers that the packages' own code starts, unreferenced ones too. */
function watchTimers() {
  const live = new Map<number, string>();
  let seen = 0;
  const hook = createHook({
    init(id, type) {
      const caller =
        type === "Timeout" && new Error().stack?.split("\n").find((line) => /packages\/[\w-]+\/src/.test(line));
      if (caller && !caller.includes("/testing/")) live.set(id, `${caller} (${++seen})`);
    },
    destroy: (id) => void live.delete(id),
  }).enable();
  return { live, seen: () => seen, stop: () => hook.disable() };
}

it.each([responsesWire, chatWire, messagesWire])(
  "1,000 turns through cuts, stalls, refusals, garbage and cancellations lose and repeat nothing on the $name wire",
  async (wire) => {
    const timers = watchTimers();
    const store = createFileRolloutStore({ dir: tempDir() });
    const runs: number[] = [];
    const neverCompleted = new Set<number>();
    const faults: string[] = [];
    const endings = new Map<string, number>();
    let nextCall = 0;

    async function converse(stream: number) {
      const [pick, user] = [seeded(stream), seeded(stream + CONVERSATIONS)];
      let healthy = false;

      function faulty(reply: Exclude<ScriptedReply, string>): ScriptedReply {
        const stopAfter = -1 - pick(6);
        const error = (status: number, code: string, message = "No") => ({
          status,
          body: { error: { code, message } },
        });
        const kinds: ScriptedReply[] = [
          { ...reply, stopAfter },
          { ...reply, stopAfter, ending: "cut" },
          { ...reply, stopAfter, ending: "hang" },
          { ...reply, chunkBytes: 61, stopAfter: pick(12), ending: "cut" },
          { ...reply, stopAfter: 0, ending: "hang" },
          { ...reply, incomplete: "max_output_tokens" },
          { ...reply, failed: { code: "server_error", message: "Oops" } },
          { raw: 'data: {"type":"response.output_item.done","item":{"type":"function_c\n\n' },
          { raw: Uint8Array.from({ length: 300 }, () => pick(256)) },
          {
            events: [
              null,
              7,
              { type: "response.output_item.done", item: [] },
              { type: "response.output_text.delta", delta: {} },
              { choices: [{ delta: { content: {}, tool_calls: [7, { function: { arguments: "{" } }] } }] },
              { type: "content_block_delta", delta: { type: "text_delta", text: [] } },
            ],
          },
          { status: 502, body: "<html>Bad gateway</html>" },
          { ...error(429, "rate_limit_exceeded"), headers: { "retry-after": "0" } },
          error(401, "invalid_api_key"),
          error(400, "context_length_exceeded", "Your input exceeds the context window of this model."),
          error(400, "invalid_encrypted_content", "The encrypted content could not be verified."),
        ];
        return kinds[pick(kinds.length)] ?? "";
      }

      const server = await startScriptedServer(
        ({ body, history }) => {
          const fault = historyFault(history);
          if (fault) faults.push(fault);
          if (healthy) return "Still here.";
          const numbers = Array.from({ length: body.tools?.length && pick(2) ? 1 + pick(3) : 0 }, () => nextCall++);
          const calls = numbers.map((n) => ({ name: "work", arguments: pick(10) ? { n } : `{"n":${n}` }));
          const reply = { reasoning: "Let me see.", text: "Here is a step.", calls };
          if (pick(3)) return { ...reply, chunkBytes: pick(8) ? undefined : 500 };
          for (const n of numbers) neverCompleted.add(n);
          return faulty(reply);
        },
        { record: false },
      );
      const provider = createProvider({
        baseUrl: server.baseUrl,
        builtIn: true,
        wire,
        maxRetries: 2,
        retryDelayMs: 1,
        idleTimeoutMs: 400,
      });
      const work = defineTool({
        name: "work",
        description: "Works",
        parameters: z.object({ n: z.number() }),
        async execute({ n }, { signal }) {
          runs.push(n);
          await sleep(n % 3, undefined, { signal });
          if (n % 7 === 0) throw new Error("It broke");
        },
      });
      const model = testModel({ default_reasoning_level: "low", supported_reasoning_levels: [{ effort: "low" }] });
      const options = { client: provider.client, capabilities: provider.capabilities, model, tools: [work], store };

      let session = createSession(options);
      for (let count = 0; count < TURNS; count++) {
        const turn = session.run(`Task ${count}`);
        const cancelAt = user(4) ? -1 : 1 + user(12);
        const events: TurnEvent[] = [];
        for await (const event of turn) if (events.push(event) === cancelAt) void turn.cancel();
        const ending = await turn.then(
          () => "completed",
          (error) => error.code,
        );
        endings.set(ending, (endings.get(ending) ?? 0) + 1);
        const total = (type: RegExp) => events.filter((event) => type.test(event.type)).length;
        expect([total(/^turn\.(completed|failed)/), total(/tool.started/)]).toEqual([1, total(/tool.completed/)]);

        const { history } = session;
        expect(history.filter((item) => item.type === "tool_call")).toHaveLength(
          history.filter((item) => item.type === "tool_result").length,
        );
        if (count % 10 < 9) continue;
        await session.close();
        session = await resumeSession(session.id, options);
        expect(session.history).toEqual(history);
      }
      healthy = true;
      const patient = createProvider({ baseUrl: server.baseUrl, builtIn: true, wire });
      session.update({ client: patient.client });
      expect((await session.run("Are you there?")).text).toBe("Still here.");
      await session.close();

      // Before anything closes them by force, at most the idle keep-alive connections are left.
      await vi.waitFor(() => expect(server.openSockets).toBeLessThanOrEqual(3), 10_000);
      provider.close();
      patient.close();
      await vi.waitFor(() => expect(server.openSockets).toBe(0), 10_000);
      await server.close();
    }

    await Promise.all(Array.from({ length: CONVERSATIONS }, (_, stream) => converse(stream)));
    expect(faults).toEqual([]);
    expect(new Set(runs).size).toBe(runs.length);
    expect(runs.filter((n) => neverCompleted.has(n))).toEqual([]);
    expect(
      [runs.length, neverCompleted.size, endings.get("completed") ?? 0, endings.get("cancelled") ?? 0].map(
        (n) => n > 50,
      ),
    ).toEqual(Array(4).fill(true));
    expect(endings.has("internal")).toBe(false);
    expect(timers.seen()).toBeGreaterThan(0);
    await vi.waitFor(() => expect([...timers.live.values()]).toEqual([]));
    timers.stop();
  },
  240_000,
);
