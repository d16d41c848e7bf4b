// The cost of a durable step, beside Temporal's OpenAI Agents integration: node run.mjs [CONVERSATIONS] [RUNS] [NAME]
// It needs `temporal`, `postgres` and `initdb` on PATH.
import assert from "node:assert/strict";
import { fork } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { createViteServer } from "vitest/node";
import { median } from "../median.mjs";
import { answer, call, results } from "../wires/responses.mjs";
import { lookup } from "../workloads.mjs";

const [conversations = 20, runs = 3] = process.argv.slice(2, 4).map(Number);
const only = new RegExp(process.argv[4] ?? "");
const STEPS = 10;
const CONTENDERS = {
  Windlass: { module: "windlass" },
  "Windlass, `sliceMs: 0`": { module: "windlass", options: { sliceMs: 0 } },
  "OpenAI Agents": { module: "openai-agents" },
  "OpenAI Agents, `useLocalActivity`": { module: "openai-agents", options: { useLocalActivity: true } },
};
process.env.OPENAI_AGENTS_DISABLE_TRACING = "1";

/** Calls `lookup` nine times, and then says whether every result came back. */
async function reply(request, response) {
  if (request.method !== "POST") return void response.writeHead(404).end();
  const body = await json(request);
  const outputs = results(body);
  const step = outputs.length;
  const isWhole = () => outputs.every((output, n) => JSON.stringify(output).includes(lookup(n)));
  const stream = step < STEPS - 1 ? call("lookup", `{"n":${step}}`, step) : answer([isWhole() ? "Done." : "Wrong."]);
  response.writeHead(200, { "content-type": body.stream ? "text/event-stream" : "application/json" });
  response.end(body.stream ? stream : JSON.stringify(JSON.parse(String(stream).split("data: ").at(-1)).response));
}

async function measure(settings) {
  const workers = [];
  async function addWorker() {
    const child = fork(new URL("worker.mjs", import.meta.url), [JSON.stringify(settings)], { silent: true });
    workers.push(child);
    let log = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (log = log.slice(-4000) + text));
    const [first] = await Promise.race([once(child, "message"), once(child, "exit")]);
    assert.equal(first, "ready", log);
  }
  async function cpuMs() {
    workers[0].send("cpu");
    return (await once(workers[0], "message"))[0];
  }
  const { client, converse, close } = await (await import(`./${settings.module}.mjs`)).connect(settings);
  let workflowId;
  /** Runs `count` conversations at once, and gives the milliseconds that they took. */
  async function time(count) {
    const start = performance.now();
    const outcomes = await Promise.all(Array.from({ length: count }, () => converse("Look them up.")));
    for (const { text } of outcomes) assert.equal(text, "Done.");
    workflowId = outcomes[0].workflowId;
    return performance.now() - start;
  }
  async function medianTime(count, times) {
    const all = [];
    while (all.length < times) all.push(await time(count));
    return median(all);
  }
  const rate = async () => (conversations * STEPS * 1000) / (await medianTime(conversations, runs));

  try {
    await addWorker();
    await time(Math.ceil(conversations / 4));
    const alone = (await medianTime(1, 2 * runs + 1)) / STEPS;
    const { historyLength, historySize } = await client.workflow.getHandle(workflowId).describe();
    const before = await cpuMs();
    const one = await rate();
    const cpu = ((await cpuMs()) - before) / (runs * conversations * STEPS);
    await addWorker();
    await time(Math.ceil(conversations / 2));
    return [
      alone.toFixed(1),
      cpu.toFixed(1),
      Math.round(one),
      Math.round(await rate()),
      historyLength,
      (historySize / 1024).toFixed(1),
    ];
  } finally {
    for (const child of workers) child.kill("SIGKILL");
    await close();
  }
}

// Node 20 cannot run TypeScript, so the test runner's compiler loads the helpers that start the servers.
const vite = await createViteServer({
  configFile: false,
  logLevel: "error",
  optimizeDeps: { noDiscovery: true },
  server: { middlewareMode: true, ws: false, watch: null },
});
const helper = (name) =>
  vite.ssrLoadModule(fileURLToPath(new URL(`../../test-support/src/${name}.ts`, import.meta.url)));
const [{ startPostgres }, { startTemporal }] = await Promise.all([helper("postgres"), helper("temporal")]);
await vite.close();

const [postgres, temporal] = await Promise.all([startPostgres(), startTemporal()]);
const bundles = mkdtempSync(join(tmpdir(), "windlass-bench-"));
const model = createServer(reply).listen(0, "127.0.0.1");
await once(model, "listening");
const servers = {
  address: temporal.address,
  database: postgres.url,
  baseUrl: `http://127.0.0.1:${model.address().port}/v1`,
};
try {
  console.log(
    "| | ms a step, alone | Worker CPU ms a step | Steps/s, one worker | Steps/s, two workers | History events | History KB |",
  );
  console.log("|---|---|---|---|---|---|---|");
  for (const [name, contender] of Object.entries(CONTENDERS)) {
    if (!only.test(name)) continue;
    const codePath = join(bundles, `${contender.module}.js`);
    console.log(
      `| ${[name, ...(await measure({ ...servers, ...contender, codePath, taskQueue: randomUUID() }))].join(" | ")} |`,
    );
  }
} finally {
  rmSync(bundles, { recursive: true });
  model.close().closeAllConnections();
  await Promise.all([postgres.stop(), temporal.stop()]);
}
