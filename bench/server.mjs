// The model of the benchmarks. It is kept as cheap as it can be, so that it is the contender that is timed: replies
// are encoded once, and requests are only checked after the run.
// A run's base URL is /WORKLOAD/TOOL/RUN/v1, and GET /check/RUN says whether it did all of its work.
import { createServer } from "node:http";
import { answerDeltas, lookup, WORKLOADS } from "./workloads.mjs";

const CHUNK_BYTES = 16 * 1024;
const usage = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 10,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 110,
};

function encode(id, opened, middle, item) {
  const response = { id, object: "response", created_at: 1, model: "gpt-5.5", status: "in_progress", output: [] };
  const events = [
    { type: "response.created", response },
    { type: "response.output_item.added", output_index: 0, item: { ...item, ...opened, status: "in_progress" } },
    ...middle.map((event) => ({ ...event, item_id: item.id, output_index: 0 })),
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response: { ...response, status: "completed", output: [item], usage } },
  ];
  const frames = events.map(
    (event, at) => `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number: at })}\n\n`,
  );
  return Buffer.from(frames.join(""));
}

function answer(count) {
  const deltas = answerDeltas(count);
  const part = { type: "output_text", text: deltas.join(""), annotations: [] };
  const middle = [
    { type: "response.content_part.added", content_index: 0, part: { ...part, text: "" } },
    ...deltas.map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta })),
    { type: "response.output_text.done", content_index: 0, text: part.text },
    { type: "response.content_part.done", content_index: 0, part },
  ];
  const item = { type: "message", id: "msg_1", role: "assistant", status: "completed", content: [part] };
  return encode("resp_answer", { content: [] }, middle, item);
}

function call(name, n) {
  // The shell has to work the number out, so an echo of the command itself would not pass the check.
  const command = `echo result-$((${n} + 1000))-`;
  const input = JSON.stringify({ lookup: { n }, exec_command: { cmd: command }, bash: { command } }[name]);
  const middle = [
    { type: "response.function_call_arguments.delta", delta: input },
    { type: "response.function_call_arguments.done", arguments: input },
  ];
  const item = {
    type: "function_call",
    id: `fc_${n}`,
    call_id: `call_${n}`,
    name,
    arguments: input,
    status: "completed",
  };
  return encode(`resp_${n}`, { arguments: "" }, middle, item);
}

const scripts = new Map();
for (const [name, { steps, deltas }] of Object.entries({ ...WORKLOADS, warmup: { steps: 0, deltas: 5 } })) {
  const last = answer(deltas);
  for (const tool of ["lookup", "exec_command", "bash"]) {
    scripts.set(`${name}/${tool}`, [...Array.from({ length: steps }, (_, n) => call(tool, n)), last]);
  }
}

/** By run, then by session: how many requests came, and the body of the last. */
const runs = new Map();

function problemOf(run) {
  const conversations = [...(runs.get(run)?.values() ?? [])];
  runs.delete(run);
  const { sessions, steps, kind } = WORKLOADS[conversations[0]?.workload] ?? {};
  if (conversations.length !== sessions) return `${conversations.length} conversations`;
  for (const { requests, body } of conversations) {
    if (requests !== steps + 1) return `${requests} requests`;
    const outputs = JSON.parse(Buffer.concat(body)).input.filter((item) => item.type === "function_call_output");
    for (let n = 0; n < steps; n++) {
      const output = JSON.stringify(outputs[n]?.output ?? "");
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
    const session = WORKLOADS[workload]?.sessions > 1 ? taskOf(body) : "";
    if (!runs.has(run)) runs.set(run, new Map());
    const step = runs.get(run).get(session)?.requests ?? 0;
    const script = scripts.get(`${workload}/${tool}`);
    if (workload !== "warmup")
      runs.get(run).set(session, { workload, requests: step + 1, body: step === script.length - 1 ? body : [] });
    const reply = script[step] ?? Buffer.alloc(0);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (let at = 0; at < reply.length; at += CHUNK_BYTES) response.write(reply.subarray(at, at + CHUNK_BYTES));
    response.end();
  });
});
server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }, () => process.send(server.address().port));
process.on("disconnect", () => process.exit());
