import { setTimeout as sleep } from "node:timers/promises";
import { textOf, WindlassError } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { createFileRolloutStore, forkSession, nextAction, resumeSession, type SessionOptions } from "../index.ts";
import { aborted, call, eventsOf, gate, ofType, results, scripted, texts, tool } from "../session.fixture.ts";
import { createScriptedClient } from "../testing/index.ts";

const suspended = { code: "suspended" };

function setUp() {
  const ran: string[] = [];
  const store = createFileRolloutStore({ dir: tempDir() });
  const tools = [
    tool("deploy", async (input, { requestApproval }) => {
      const outcome = await requestApproval({ kind: "tool", name: "deploy", input });
      if (outcome.approved) ran.push("deploy");
      return outcome.approved ? "deployed" : outcome.reason;
    }),
    tool("build", () => String(ran.push("build")), { exclusive: true }),
    tool("script", async ({ steps }, { callTool }) => {
      const outputs = [];
      for (const name of steps) outputs.push(textOf((await callTool(name, {})).content));
      return outputs.join("\n");
    }),
  ];
  const start = (script, options: Partial<SessionOptions> = {}) =>
    scripted(script, { store, tools, approve: () => "defer", ...options });
  async function resume(id: string, script, options: Partial<SessionOptions> = {}, open = resumeSession) {
    const client = createScriptedClient(script);
    const session = await open(id, { client, model: testModel(), store, tools, ...options });
    onTestFinished(() => session.close());
    return { client, session };
  }
  return { ran, store, start, resume };
}

describe("a deferred approval", () => {
  it("can be answered elsewhere while its session is still open, and the call runs once", async () => {
    const { ran, start, resume } = setUp();
    const { session } = start([call("deploy", {}), "Again."]);
    await expect(session.run("Deploy")).rejects.toMatchObject(suspended);
    const approvals = { [session.pending[0].id]: "once" } as const;
    const later = await resume(session.id, ["Deployed."]);
    expect((await later.session.continue({ approvals })).text).toBe("Deployed.");
    await expect(session.continue({ approvals })).rejects.toMatchObject({ code: "rollout_locked" });
    await later.session.close();
    await expect(session.continue({ approvals })).rejects.toThrow("no unfinished turn");
    expect([texts(session.history).at(-1), ran]).toEqual(["Deployed.", ["deploy"]]);
  });

  it("suspends the turn before later calls, and is answered by a session that has no approver", async () => {
    const { ran, store, start, resume } = setUp();
    const policies: string[] = [];
    const toolkits = [{ startTurn: ({ approvalPolicy }) => policies.push(approvalPolicy) && {} }];
    const { session } = start([{ calls: [{ name: "deploy" }, { name: "build" }], usage: { inputTokens: 9 } }], {
      toolkits,
    });
    const turn = session.run("Deploy");
    const events = await eventsOf(turn);
    await expect(turn).rejects.toMatchObject(suspended);
    const { pending } = session;
    expect(pending).toMatchObject([{ callId: "call_1_1", request: { name: "deploy" } }]);
    expect([events.at(-1), ofType(events, "tool.completed"), ran]).toMatchObject([
      { type: "turn.suspended", pending },
      [],
      [],
    ]);
    await session.close();
    expect(nextAction(await store.read(session.id))).toEqual({ type: "approvals", pending });

    const { session: later } = await resume(session.id, ["Done."], { toolkits });
    await expect(later.continue()).rejects.toMatchObject(suspended);
    await expect(later.continue({ approvals: { typo: "once" } })).rejects.toThrow("typo");
    await expect(later.continue({ approvals: { [pending[0].id]: "yes" as never } })).rejects.toThrow("must be");
    const result = await later.continue({ approvals: { [pending[0].id]: "once" } });
    expect(result).toMatchObject({ text: "Done.", steps: 2, usage: { inputTokens: 9 } });
    expect([ran, later.pending, new Set(policies).size]).toEqual([["deploy", "build"], [], 1]);
    await expect(later.continue()).rejects.toThrow("no unfinished turn");
  });

  it("can be answered in part, with a reason, and allows only the one call", async () => {
    const { ran, start } = setUp();
    const both = { calls: [1, 2].map((n) => ({ name: "deploy", input: { n } })) };
    const { session } = start([both, call("deploy", { n: 2 })]);
    await expect(session.run("Deploy")).rejects.toMatchObject(suspended);
    const [first, second] = session.pending;
    await expect(session.continue({ approvals: { [second.id]: true } })).rejects.toMatchObject(suspended);
    expect([ran, session.pending]).toEqual([["deploy"], [first]]);
    const denial = { decision: "deny", reason: "Not on a Friday." } as const;
    await expect(session.continue({ approvals: { [first.id]: denial } })).rejects.toMatchObject(suspended);
    expect([ran, results(session.history)]).toEqual([["deploy"], [expect.stringContaining("Friday"), "deployed"]]);
  });

  it("starts a script again only if it has done nothing yet", async () => {
    const { ran, start } = setUp();
    const { session, client } = start([
      call("script", { steps: ["deploy", "build"] }),
      call("script", { steps: ["build", "deploy"] }),
      call("deploy"),
      "Done.",
    ]);
    const allow = () => session.continue({ approvals: { [session.pending[0].id]: "once" } });
    await expect(session.run("Go")).rejects.toMatchObject(suspended);
    expect(ran).toEqual([]);
    await expect(allow()).rejects.toMatchObject(suspended);
    expect((await allow()).text).toBe("Done.");
    expect(ran).toEqual(["deploy", "build", "build", "deploy"]);
    expect(texts(client.requests[2].input).at(-1)).toContain("approved");
  });

  it("is dropped by a new prompt, and its call is reported as not run", async () => {
    const { start } = setUp();
    const { session } = start([call("deploy"), "Fine."]);
    await expect(session.run("Deploy")).rejects.toMatchObject(suspended);
    await expect(session.compact()).rejects.toMatchObject({ code: "session_busy" });
    await session.run("Never mind");
    expect([results(session.history), session.pending]).toEqual([[expect.stringContaining("did not run")], []]);
    expect(session.turns.map(({ status }) => status)).toEqual(["failed", "completed"]);
  });
});

describe("a turn that goes on", () => {
  it("after suspend() has its open question, steering, limits and schema", async () => {
    const { start, resume } = setUp();
    const asked = gate();
    const approve = (_, { signal }) => {
      asked.open();
      return aborted(signal);
    };
    const { session } = start([call("deploy")], { approve });
    const turn = session.run("Go", { output: z.object({ n: z.number() }), maxSteps: 2 });
    await asked.opened;
    turn.steer("Also this", { id: "m1" });
    await turn.suspend();
    await session.close();

    const { session: later, client } = await resume(session.id, ['{"n":"one"}', '{"n":1}'], { approve: () => true });
    const again = later.continue();
    again.steer("Also this", { id: "m1" });
    await expect(again).rejects.toMatchObject({ code: "step_limit" });
    expect(texts(client.requests[0].input).slice(-2)).toEqual(["deployed", "Also this"]);
    expect((await later.continue()).output).toEqual({ n: 1 });
    expect(later.turns).toHaveLength(1);
  });

  it("can be driven one action at a time by workers that read only what they lack", async () => {
    const { ran, store, start, resume } = setUp();
    const script = ({ input }) => (input.length < 7 ? call("build", { at: input.length }) : "Done.");
    const read: number[] = [];
    const open = async (id, options) => {
      const opened = await store.open(id, options);
      if (options) read.push(opened.records.length);
      return opened;
    };
    const actions: string[] = [];
    const once = () => {
      let left = 1;
      return { turnId: "t1", beforeAction: ({ type }) => left-- > 0 && actions.push(type) > 0 };
    };
    const first = start(script, { store: { ...store, open } }).session;
    await expect(first.run("Go", once())).rejects.toMatchObject(suspended);
    await first.release();
    const workers = [(await resume(first.id, script, { store: { ...store, open } })).session, first];
    let text: string | undefined;
    for (let at = 0; text === undefined; at++) {
      const worker = workers[at % 2];
      const outcome = await worker.run("Go", once()).catch((error) => error);
      expect(outcome.code ?? "suspended").toBe("suspended");
      text = outcome.text;
      await worker.release();
    }
    expect([actions.join(" "), ran.length]).toEqual(["step calls step calls step calls step", 3]);
    expect(Math.max(...read)).toBeLessThanOrEqual(3);
    for (const worker of workers) {
      expect((await worker.continue({ turnId: "t1" })).text).toBe("Done.");
      await worker.release();
    }
    expect(workers[0].history).toEqual(workers[1].history);
  });

  it("after a failure is the same turn", async () => {
    const { session } = scripted([new WindlassError("quota", "No credit"), "Paid."]);
    await expect(session.run("Go")).rejects.toMatchObject({ code: "quota" });
    expect(session.turns).toMatchObject([{ prompt: "Go", status: "failed", error: { code: "quota" } }]);
    expect([(await session.continue()).text, texts(session.history)]).toEqual(["Paid.", ["Go", "Paid."]]);
  });
});

describe("earlier turns", () => {
  const script = ["One.", "Two.", "Summary.", "Three."];
  async function threeTurns(session) {
    await session.run("1");
    await session.run("2");
    await session.compact();
    await session.run("3");
    return session.turns.map(({ id }) => id);
  }

  it("stay in the transcript, and come back by a rewind across a compaction, files first", async () => {
    const { start, resume } = setUp();
    const rewound: unknown[] = [];
    const rewind = async ({ turnIds }) => {
      if (rewound.push(turnIds) === 1) throw new Error("No snapshot");
      return { restored: ["a.ts"], skipped: [] };
    };
    const { session } = start(script, { toolkits: [{ startTurn: () => ({}), rewind }] });
    const ids = await threeTurns(session);
    expect(texts(await session.transcript())).toEqual(["1", "One.", "2", "Two.", "3", "Three."]);
    await expect(session.rewind({ turns: 4 })).rejects.toThrow("has 3");
    await expect(session.rewind()).rejects.toThrow("No snapshot");
    await session.rewind({ history: false });
    expect([session.turns.length, texts(session.history).at(-1)]).toEqual([3, expect.stringContaining("a.ts")]);
    expect(await session.rewind({ turns: 2 })).toMatchObject({ turns: [{ prompt: "2" }, {}], restored: ["a.ts"] });
    expect(rewound.at(-1)).toEqual(ids.slice(1));
    await session.close();
    const { session: later } = await resume(session.id, []);
    for (const one of [session, later]) {
      expect([texts(one.history), await one.transcript()]).toEqual([["1", "One."], one.history]);
    }
  });

  it("are read from the store for a rewind that goes further back than memory does", async () => {
    const { start, resume } = setUp();
    const [stored, unstored] = [start(() => "Ok."), start(() => "Ok.", { store: undefined })].map(
      ({ session }) => session,
    );
    for (const session of [stored, unstored]) {
      for (let turn = 1; turn <= 25; turn++) await session.run(String(turn));
      await session.compact();
    }
    await expect(unstored.rewind({ turns: 24 })).rejects.toThrow("Without a store");
    await unstored.rewind({ turns: 20 });
    await stored.rewind({ turns: 24 });
    await stored.close();
    const { history } = (await resume(stored.id, [])).session;
    expect([texts(history), unstored.history.length]).toEqual([["1", "Ok."], 10]);
  });

  it("can be forked at, and a fork never runs a call of its source", async () => {
    const { ran, start, resume } = setUp();
    const { session } = start([...script, call("deploy")]);
    const ids = await threeTurns(session);
    await expect(session.run("4")).rejects.toMatchObject(suspended);
    const fork = async (forkAt) => (await resume(session.id, ["Ok."], { forkAt } as never, forkSession)).session;
    expect(texts((await fork(ids[0])).history)).toEqual(["1", "One."]);
    await expect(fork("nope")).rejects.toMatchObject({ code: "not_found" });
    const whole = await fork(undefined);
    await whole.continue();
    expect([ran, whole.turns.length, session.pending.length]).toEqual([[], 4, 1]);
  });

  it("can be given as history", async () => {
    const { start, resume } = setUp();
    const source = start([call("build"), "Built."]).session;
    await source.run("Build");
    const { session, client } = start(["Ok."], { history: source.history });
    await session.run("More");
    await session.close();
    expect(client.requests[0].input.slice(0, -1)).toEqual(source.history);
    expect((await resume(session.id, [])).session.history).toEqual(session.history);
    expect(() => start([], { history: [{ role: "user", content: "Hi" }] as never })).toThrow("Item 0");
  });
});

it("does not count the wait for an approval as a call's time", async () => {
  const { session } = setUp().start([call("script", { steps: ["deploy"] }), "Done."], {
    approve: () => sleep(400, true),
  });
  const completed = ofType(await eventsOf(session.run("Go")), "tool.completed");
  expect(completed.map(({ durationMs }) => durationMs < 390)).toEqual([true, true]);
});
