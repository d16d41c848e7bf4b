// The model of the benchmarks. It is kept as cheap as it can be, so that it is the contender that is timed: replies
// are encoded once, and requests are only checked after the run.
// A run's base URL is /WORKLOAD/TOOL/RUN/v1, and GET /check/RUN says whether it did all of its work.
import { createServer } from "node:http";
import * as chat from "./wires/chat.mjs";
import * as messages from "./wires/messages.mjs";
import * as responses from "./wires/responses.mjs";
import { answerDeltas, lookup, WORKLOADS } from "./workloads.mjs";

const CHUNK_BYTES = 16 * 1024;
const WIRES = { responses, chat, messages };

function argumentsOf(tool, n) {
  // The shell has to work the number out, so an echo of the command itself would not pass the check.
  const command = `echo result-$((${n} + 1000))-`;
  return JSON.stringify({ lookup: { n }, exec_command: { cmd: command }, bash: { command } }[tool]);
}

const warmups = Object.fromEntries(Object.entries(WIRES).map(([name, wire]) => [name, wire.answer(answerDeltas(5))]));
const scripts = new Map();
for (const [name, { steps, deltas, wire = "responses" }] of Object.entries(WORKLOADS)) {
  const { answer, call } = WIRES[wire];
  const last = answer(answerDeltas(deltas));
  for (const tool of ["lookup", "exec_command", "bash"]) {
    scripts.set(`${name}/${tool}`, [
      ...Array.from({ length: steps }, (_, n) => call(tool, argumentsOf(tool, n), n)),
      last,
    ]);
  }
}

/** By run, then by session: how many requests came, and the body of the last. */
const runs = new Map();

function problemOf(run) {
  const conversations = [...(runs.get(run)?.values() ?? [])];
  runs.delete(run);
  const { sessions, steps, kind, wire = "responses" } = WORKLOADS[conversations[0]?.workload] ?? {};
  if (conversations.length !== sessions) return `${conversations.length} conversations`;
  for (const { requests, body } of conversations) {
    if (requests !== steps + 1) return `${requests} requests`;
    const outputs = WIRES[wire].results(JSON.parse(Buffer.concat(body)));
    for (let n = 0; n < steps; n++) {
      const output = JSON.stringify(outputs[n] ?? "");
      if (!output.includes(kind === "cli" ? `result-${n + 1000}-` : lookup(n))) return `result ${n} is ${output}`;
    }
  }
  return "";
}

/** Tells the conversations of one run apart by their prompts. */
function taskOf(chunks) {
  const body = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
  const start = body.indexOf("Task-");
  return body.toString("latin1", start, body.indexOf(".", start));
}

/** By run: the parent's request, which is answered once every subagent has had its last reply. */
const waitingParents = new Map();

function send(response, reply) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  for (let at = 0; at < reply.length; at += CHUNK_BYTES) response.write(reply.subarray(at, at + CHUNK_BYTES));
  response.end();
}

function releaseParent(run, workload) {
  const { sessions, steps } = WORKLOADS[workload];
  const finished = [...(runs.get(run)?.values() ?? [])].filter(({ requests }) => requests > steps);
  if (finished.length < sessions || !waitingParents.has(run)) return;
  send(waitingParents.get(run), scripts.get(`${workload}/exec_command`).at(-1));
  waitingParents.delete(run);
}

/** Answers the parent of subagents, and says whether the request was the parent's. */
function servesParent(body, response, run, workload) {
  if (body.includes("call_spawn_0")) {
    waitingParents.set(run, response);
    releaseParent(run, workload);
  } else if (body.includes("Task-")) return false;
  else send(response, responses.spawn(WORKLOADS[workload].sessions));
  return true;
}

const server = createServer((request, response) => {
  const [, workload, tool, run] = request.url.split("/");
  if (workload === "check") return void response.end(problemOf(tool));
  if (request.method === "GET") {
    response.writeHead(/\/v1\/models(\?|$)/.test(request.url) ? 200 : 404, { "content-type": "application/json" });
    return void response.end('{"object":"list","data":[{"id":"gpt-5.5","object":"model"}]}');
  }
  const body = [];
  request.on("data", (chunk) => body.push(chunk));
  request.on("end", () => {
    const { spawns } = WORKLOADS[workload] ?? {};
    if (spawns && servesParent(Buffer.concat(body), response, run, workload)) return;
    const session = WORKLOADS[workload]?.sessions > 1 ? taskOf(body) : "";
    if (!runs.has(run)) runs.set(run, new Map());
    const step = runs.get(run).get(session)?.requests ?? 0;
    const script = scripts.get(`${workload}/${tool}`) ?? [warmups[request.url.split("/")[5]]];
    if (workload !== "warmup")
      runs.get(run).set(session, { workload, requests: step + 1, body: step === script.length - 1 ? body : [] });
    send(response, script[step] ?? Buffer.alloc(0));
    if (spawns) releaseParent(run, workload);
  });
});
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => process.send(server.address().port));
process.on("disconnect", () => process.exit());
