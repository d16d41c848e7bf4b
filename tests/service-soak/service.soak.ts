// Many conversations on real PostgreSQL and Temporal, while workers are killed and both servers crash.
// `npm run test:soak` runs it. WINDLASS_SOAK_CONVERSATIONS sets its size, and WINDLASS_SEED the order of the kills.
import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as delay } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";
import { createPostgresStore, migratePostgres } from "@windlass/postgres";
import { textOf } from "@windlass/sdk";
import { createConversations } from "@windlass/temporal";
import { describeWith } from "@windlass/test-support/needs";
import { startPostgres } from "@windlass/test-support/postgres";
import { tempDir } from "@windlass/test-support/temp";
import { startTemporal } from "@windlass/test-support/temporal";
import pg from "pg";
import { expect, it, onTestFinished, vi } from "vitest";
import { answer, call } from "../../bench/wires/responses.mjs";
import { seeded } from "../seeded.fixture.ts";

const CONVERSATIONS = Number(process.env.WINDLASS_SOAK_CONVERSATIONS ?? 200);
/** Nine steps make a call each, and the tenth answers. */
const CALLS = 9;
const LIMIT_MS = 600_000;
const workflowsPath = join(import.meta.dirname, "../../packages/temporal/dist/workflow.js");

/** A model that goes by the results in each request, so that a lost or doubled result would derail it. */
async function startModel() {
  const model = { requests: 0, baseUrl: "" };
  const server = createServer(async (request, response) => {
    // A killed worker may leave a request unfinished.
    const body = request.method === "POST" && (await json(request).catch(() => undefined));
    if (!body) return void response.writeHead(404).end();
    model.requests++;
    const step = body.input.filter(({ type }) => type === "function_call_output").length;
    const ask = step === 1 && JSON.stringify(body.input).includes("Ask first.");
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(step < CALLS ? call("work", JSON.stringify({ step, ask }), step) : answer(["All ", "done."]));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  model.baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  return model;
}

/** Three worker processes. One makes an activity of each step, so that kills also land between activities. */
function createFleet(settings) {
  const children = [];
  const crashes = [];
  async function kill(at) {
    const child = children[at];
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }
  async function replace(at) {
    await kill(at);
    const given = JSON.stringify({ ...settings, sliceMs: [0, 500, 10_000][at] });
    const child = fork(join(import.meta.dirname, "worker.mjs"), [given], { execArgv: [] });
    children[at] = child;
    child.on("exit", (code, signal) => signal === "SIGKILL" || crashes.push(code ?? signal));
    await Promise.race([once(child, "message"), once(child, "exit")]);
  }
  const killAll = () => Promise.all([0, 1, 2].map(kill));
  onTestFinished(killAll);
  return {
    crashes,
    replace,
    killAll,
    start: () => Promise.all([0, 1, 2].map(replace)),
    pids: () => children.map(({ pid }) => pid),
  };
}

describeWith(["postgres", "temporal"], "a service under failures", () => {
  it(`finishes ${CONVERSATIONS} conversations, with every step and no call twice`, { timeout: LIMIT_MS }, async () => {
    const disk = tempDir();
    const [postgres, temporal, model, { code }] = await Promise.all([
      startPostgres(),
      startTemporal(),
      startModel(),
      bundleWorkflowCode({ workflowsPath, logger: new DefaultLogger("ERROR") }),
    ]);
    onTestFinished(() => Promise.all([postgres.stop(), temporal.stop()]));
    writeFileSync(join(disk, "workflow.js"), code);
    const pool = new pg.Pool({ connectionString: postgres.url });
    const connection = await Connection.connect({ address: temporal.address });
    onTestFinished(() => Promise.all([pool.end(), connection.close()]));
    await migratePostgres(pool);
    const store = (tenant) => createPostgresStore({ pool, tenant });
    const conversations = createConversations({ client: new Client({ connection }), store, maxHistoryEvents: 60 });
    const fleet = createFleet({ address: temporal.address, database: postgres.url, baseUrl: model.baseUrl, disk });
    await fleet.start();

    const until = (check) => vi.waitFor(check, { timeout: LIMIT_MS, interval: 50 });
    const random = seeded(1);
    const all = [];
    async function begin(count, asks) {
      const starting = Array.from({ length: count }, async (_, n) => {
        const conversation = await conversations.start({ tenant: `tenant-${n % 5}` });
        const turnId = await conversation.send(asks ? "Work. Ask first." : "Work.");
        // The follower reads on through every failure.
        const result = conversation.result(turnId).catch((error) => error);
        return { conversation, result, asks };
      });
      all.push(...(await Promise.all(starting)));
    }

    // A tenth of the conversations stop at a request for approval, which has to outlive every worker.
    const asking = Math.ceil(CONVERSATIONS / 10);
    await begin(asking, true);
    for (const { conversation } of all) await until(async () => expect(await conversation.pending()).toHaveLength(1));
    const firstWorkers = fleet.pids();

    // The others come in waves, and each failure strikes while a wave is at work.
    const killOne = () => fleet.replace(random(3));
    const failures = [
      killOne,
      killOne,
      () => postgres.restart(1000),
      killOne,
      killOne,
      () => temporal.restart(1000),
      killOne,
      () => fleet.killAll().then(fleet.start),
    ];
    for (const [at, fail] of failures.entries()) {
      const count = Math.ceil((CONVERSATIONS - all.length) / (failures.length - at));
      await begin(count, false);
      const wave = all.slice(all.length - count).map(({ conversation }) => join(disk, conversation.id));
      await until(() => expect(wave.filter((file) => existsSync(file)).length).toBeGreaterThanOrEqual(count / 2));
      await delay(random(1000));
      await fail();
    }
    await Promise.all(
      all.slice(0, asking).map(async ({ conversation }) => {
        await conversation.approve((await conversation.pending())[0].id, "once");
      }),
    );

    const steps = Array.from({ length: CALLS }, (_, step) => step);
    let unknown = 0;
    let moved = 0;
    for (const { conversation, result, asks } of all) {
      expect(await result).toMatchObject({ text: "All done." });
      const records = await store(conversation.tenant).read(conversation.id);
      const ofType = (type) => records.filter((record) => record.type === type);
      expect([ofType("turn").length, ofType("response").length, ofType("end").length]).toEqual([1, CALLS + 1, 1]);
      const results = ofType("result").map(({ item }) => item);
      expect(results.map(({ callId }) => callId)).toEqual(steps.map((step) => `call_${step}`));

      const lines = readFileSync(join(disk, conversation.id), "utf8").trim().split("\n");
      const runs = lines.map((line) => line.split(" ").map(Number));
      for (const step of steps) {
        const times = runs.filter(([ran]) => ran === step).length;
        const text = textOf(results[step].content);
        if (text.includes("outcome is unknown")) {
          unknown++;
          expect(times).toBeLessThanOrEqual(1);
        } else expect([text, times]).toEqual([`did ${step}`, 1]);
      }
      if (new Set(runs.map(([, pid]) => pid)).size > 1) moved++;
      if (!asks) continue;
      expect(ofType("decision").at(-1).decision).toBe("once");
      expect(textOf(results[1].content)).toBe("did 1");
      expect(firstWorkers).not.toContain(runs.find(([step]) => step === 1)[1]);
    }
    console.log(
      `${all.length} conversations: ${moved} changed worker, ${unknown} calls were cut short, ${model.requests} requests.`,
    );
    expect([all.length, fleet.crashes]).toEqual([CONVERSATIONS, []]);
    // Otherwise the kills hit nothing, and the run shows nothing.
    expect(moved).toBeGreaterThan(asking);
    expect(unknown).toBeGreaterThan(0);
  });
});
