import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import { createFileRolloutStore, defineTool, openSession, WindlassError } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { startTemporal, type TemporalServer } from "@windlass/test-support/temporal";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { createConversations } from "./index.ts";
import { createWorker, workflowsPath } from "./worker.ts";

const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 25 });
const call = (name, input = {}) => ({ calls: [{ name, input }] });
const abortion = (signal) => new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

async function all(events) {
  const seen = [];
  for await (const followed of events) seen.push(followed);
  return seen;
}

describeWith(["temporal"], "conversations on Temporal", () => {
  let server: TemporalServer;
  let client: Client;
  let workflowBundle: { code: string };
  beforeAll(async () => {
    const logger = new DefaultLogger("ERROR");
    Runtime.install({ logger, telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" } } } });
    [server, workflowBundle] = await Promise.all([startTemporal(), bundleWorkflowCode({ workflowsPath, logger })]);
    client = new Client({ connection: await Connection.connect({ address: server.address }) });
  });
  afterAll(async () => {
    await client?.connection.close();
    await server?.stop();
  });

  /** A task queue, stores and a model of the test's own. The tool `work` runs `hooks.work`, and `deploy` asks first. */
  async function setUp(script, { maxHistoryEvents, ...hooks } = {}) {
    const dir = tempDir();
    const taskQueue = randomUUID();
    const model = createScriptedClient(script);
    const store = (tenant) => createFileRolloutStore({ dir: `${dir}/${tenant}` });
    const ran = [];
    const tool = (name, execute) => defineTool({ name, description: name, parameters: { type: "object" }, execute });

    async function addWorker(name, options = {}) {
      const tools = [
        tool("work", async (_input, context) => {
          ran.push(name);
          return (await hooks.work?.(context)) ?? "PRIVATE result";
        }),
        tool("deploy", async (_input, { requestApproval }) => {
          const outcome = await requestApproval({ kind: "tool", name: "deploy", input: "PRIVATE request" });
          if (outcome.approved) ran.push(`deployed by ${name}`);
          return outcome.approved ? "deployed" : outcome.reason;
        }),
      ];
      const connection = await NativeConnection.connect({ address: server.address });
      const worker = await createWorker({
        connection,
        taskQueue,
        store,
        timeoutMs: 2000,
        temporal: { workflowBundle },
        openSession: (given) => openSession({ ...given, client: model, model: "gpt-5.5", workspace: false, tools }),
        ...options,
      });
      const running = worker.run().finally(() => connection.close());
      const stop = () => {
        worker.shutdown();
        return running;
      };
      onTestFinished(stop);
      return { queue: worker.queue, stop };
    }

    const conversations = createConversations({ client, taskQueue, store, maxHistoryEvents });
    const conversation = await conversations.start({ tenant: "acme" });
    const history = () => client.workflow.getHandle(conversation.workflowId).fetchHistory();
    const sent = () => JSON.stringify(model.requests.at(-1).input);
    return { conversations, conversation, addWorker, model, store, ran, history, sent };
  }

  it("runs turns in order on one worker, and lets a follower catch up from any cursor", async () => {
    const t = await setUp([call("work"), call("work"), "one two three", call("work"), '{"ok":true}']);
    await Promise.all([t.addWorker("a", { sliceMs: 0 }), t.addWorker("b", { sliceMs: 0 })]);
    const first = await t.conversation.send("First");
    const output = { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] };
    const second = await t.conversation.send("Second", { output });
    const live = await all(t.conversation.events(first));
    expect(live.map(({ cursor }) => cursor)).toEqual(live.map((_, at) => at + 1));
    expect(live.filter(({ event }) => event.type === "turn.started")).toHaveLength(1);
    expect(live.map(({ event }) => (event.type === "text.delta" ? event.text : "")).join("")).toBe("one two three");
    const elsewhere = t.conversations.get({ tenant: "acme", id: t.conversation.id });
    expect(await all(elsewhere.events(first, { after: 4 }))).toEqual(live.slice(4));
    expect(await all(elsewhere.events(first, { after: live.length }))).toEqual([]);

    expect((await t.conversation.result(second)).output).toEqual({ ok: true });
    expect([t.ran.length, new Set(t.ran).size]).toEqual([3, 1]);
    expect((await t.store("acme").list()).map(({ id }) => id)).toEqual([t.conversation.id]);
    await t.conversation.close();
    await client.workflow.getHandle(t.conversation.workflowId).result();
    await expect(t.conversation.send("Third")).rejects.toMatchObject({ code: "not_found" });
  });

  it("honours an answer after its worker has gone, and keeps all content out of a history that replays", async () => {
    const t = await setUp([call("work"), call("deploy"), call("deploy"), "PRIVATE answer"]);
    const a = await t.addWorker("a");
    const turnId = await t.conversation.send("PRIVATE prompt", { maxSteps: Infinity });
    await until(async () => expect((await t.conversation.status()).requestIds).toHaveLength(1));
    await a.stop();
    const [request] = await t.conversation.pending();
    expect(request.request).toMatchObject({ input: "PRIVATE request" });
    await t.conversation.steer("PRIVATE steering");
    await t.addWorker("b");
    await expect(t.conversation.approve("other", "once")).rejects.toMatchObject({ code: "not_found" });
    await expect(t.conversation.approve(request.id, "yes")).rejects.toMatchObject({ code: "invalid_argument" });
    await t.conversation.approve(request.id, "once");
    await expect(t.conversation.approve(request.id, "deny")).rejects.toThrow(/already|no open request/);

    // The second answer comes as soon as the request is seen, which may be before the workflow has heard of it.
    for await (const { event } of t.conversation.events(turnId)) {
      if (event.type !== "approval.requested" || event.id === request.id) continue;
      await t.conversation.approve(event.id, "deny", { reason: "PRIVATE reason" });
    }
    expect(t.ran).toEqual(["a", "deployed by b"]);
    expect(t.sent()).toMatch(/PRIVATE steering.*PRIVATE reason/);

    const history = await t.history();
    const decoded = (_key, value) => (value?.data ? Buffer.from(value.data, "base64").toString() : value);
    const text = JSON.stringify(JSON.parse(JSON.stringify(history), decoded));
    expect(text).toContain(turnId);
    expect(text).not.toContain("PRIVATE");
    await Worker.runReplayHistory({ workflowBundle }, history);
  });

  it("steers a running turn, and makes a turn of a message that came too late", async () => {
    const t = await setUp([call("work"), "steered", "late"], { work: ({ untilMessage }) => untilMessage() });
    await t.addWorker("a");
    const turnId = await t.conversation.send("Go");
    await until(() => expect(t.ran).toHaveLength(1));
    await t.conversation.steer("Use tabs");
    expect((await t.conversation.result(turnId)).text).toBe("steered");
    expect(t.sent().match(/Use tabs/g)).toHaveLength(1);
    expect((await t.conversation.result(await t.conversation.steer("And more"))).text).toBe("late");
    expect(t.model.requests).toHaveLength(3);
  });

  it("cancels a running call, a queued turn and a turn that waits for approval", async () => {
    const t = await setUp([call("work"), call("deploy"), "fine"], { work: ({ signal }) => abortion(signal) });
    await t.addWorker("a");
    const turns = [await t.conversation.send("Hang"), await t.conversation.send("Never sent")];
    await until(() => expect(t.ran).toHaveLength(1));
    await t.conversation.cancel();
    turns.push(await t.conversation.send("Deploy"));
    await until(async () => expect((await t.conversation.status()).requestIds).toHaveLength(1));
    await t.conversation.cancel(turns[2]);
    for (const id of turns) await expect(t.conversation.result(id)).rejects.toMatchObject({ code: "cancelled" });
    expect(await t.conversation.pending()).toEqual([]);
    expect((await t.conversation.result(await t.conversation.send("Again"))).text).toBe("fine");
    expect([t.ran, t.sent().includes("Never sent")]).toEqual([["a"], false]);
  });

  it("ends its turn in good order when the workflow itself is cancelled", async () => {
    const t = await setUp([call("work")], { work: ({ signal }) => abortion(signal) });
    await t.addWorker("a");
    const turnId = await t.conversation.send("Hang");
    await until(() => expect(t.ran).toHaveLength(1));
    const workflow = client.workflow.getHandle(t.conversation.workflowId);
    await workflow.cancel();
    await expect(t.conversation.result(turnId)).rejects.toMatchObject({ code: "cancelled" });
    await workflow.result();
  });

  it("continues as new in the middle of a turn", async () => {
    const steps = Array.from({ length: 8 }, (_, n) => call("work", { n }));
    const t = await setUp([...steps, call("deploy"), "done"], { maxHistoryEvents: 20 });
    await t.addWorker("a", { sliceMs: 0 });
    const turnId = await t.conversation.send("Go");
    await until(async () => expect(await t.conversation.pending()).toHaveLength(1));
    await t.conversation.approve((await t.conversation.pending())[0].id, "once");
    expect((await t.conversation.result(turnId)).text).toBe("done");
    expect(t.ran).toHaveLength(9);
    const { events } = await t.history();
    expect(events[0].workflowExecutionStartedEventAttributes.continuedExecutionRunId).toBeTruthy();
    expect(events.length).toBeLessThan(40);
  });

  it("finishes the running call at shutdown, and moves only to a worker with the same disk", async () => {
    let finish = () => {};
    const held = new Promise((resolve) => {
      finish = () => resolve("kept");
    });
    const t = await setUp([call("work"), call("work", { again: true }), "done"], { work: () => held });
    const a = await t.addWorker("a", { disk: "one" });
    onTestFinished(finish);
    const turnId = await t.conversation.send("Go");
    await until(() => expect(t.ran).toHaveLength(1));
    await t.addWorker("b", { disk: "two" });
    const stopped = a.stop();
    finish();
    await stopped;
    await until(async () => expect((await t.conversation.status()).worker).toBeUndefined());
    await delay(500);
    expect(t.model.requests).toHaveLength(1);
    await t.addWorker("c", { disk: "one" });
    await t.conversation.result(turnId);
    expect([t.ran, t.sent().match(/kept/g).length]).toEqual([["a", "c"], 2]);
  });

  it("retries neither a failed model nor a repeated send", async () => {
    const t = await setUp([new WindlassError("server_error", "Down.", { retryable: true }), "up"]);
    await t.addWorker("a");
    for (let times = 0; times < 2; times++) await t.conversation.send("Go", { turnId: "one" });
    await expect(t.conversation.result("one")).rejects.toMatchObject({ code: "server_error" });
    await t.conversation.send("Go", { turnId: "one" });
    await expect(t.conversation.send("Other", { turnId: "one" })).rejects.toThrow("used for another message");
    expect((await t.conversation.result(await t.conversation.send("Next"))).text).toBe("up");
    expect(t.model.requests).toHaveLength(2);
  });

  it("waits out a failing store without losing a call's result", async () => {
    let failures = 0;
    const t = await setUp([call("work"), "done"], {
      work() {
        failures = 6;
      },
    });
    const flaky = (tenant) => {
      const store = t.store(tenant);
      const open = async (id, options) => {
        const { records, writer } = await store.open(id, options);
        const append = (...args) => (failures-- > 0 ? Promise.reject(new Error("Down.")) : writer.append(...args));
        return { records, writer: { append, close: writer.close } };
      };
      return { ...store, open };
    };
    await t.addWorker("a", { store: flaky });
    expect((await t.conversation.result(await t.conversation.send("Go"))).text).toBe("done");
    expect([t.ran, failures < 0, t.sent().includes("PRIVATE result")]).toEqual([["a"], true, true]);
  });

  it("reports a session that cannot open, and keeps tenants apart", async () => {
    const t = await setUp([]);
    await t.addWorker("a", { openSession: () => Promise.reject(new Error("The tenant has no key.")) });
    const turnId = await t.conversation.send("Go");
    await expect(t.conversation.result(turnId)).rejects.toThrow("The tenant has no key.");

    const other = t.conversations.get({ tenant: "other", id: t.conversation.id });
    for (const attempt of [() => other.result(turnId), () => other.pending(), () => other.cancel()]) {
      await expect(attempt()).rejects.toMatchObject({ code: "not_found" });
    }
    await expect(other.send("Go")).rejects.toMatchObject({ code: "not_found" });
    expect(await t.store("other").list({ parentId: `${other.id}_temporal` })).toEqual([]);
    expect(await t.store("acme").list({ parentId: `${other.id}_temporal` })).toHaveLength(2);
    expect(() => t.conversations.get({ tenant: "acme", id: "../x" })).toThrow("letters, digits and hyphens");
    await expect(t.conversation.send(" ")).rejects.toMatchObject({ code: "invalid_argument" });
  });
});
