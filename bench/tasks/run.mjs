// Gives each agent the same coding tasks on one model, and grades by the tasks' tests. docs/performance.md has the flags.
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { AGENTS } from "./agents.mjs";
import { countFailures } from "./failures.mjs";
import { openGateway } from "./gateway.mjs";
import { humanEvalFix } from "./humanevalfix.mjs";
import { report } from "./report.mjs";
import { createRepository, passes, startConfined } from "./repository.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const corpus = process.env.WINDLASS_CORPUS;
const string = (fallback) => ({ type: "string", ...(fallback !== undefined && { default: String(fallback) }) });
const { values } = parseArgs({
  options: {
    "base-url": string(),
    model: { type: "string", short: "m" },
    agents: string("windlass,codex,pi"),
    out: string(join(here, "results")),
    humanevalfix: string(corpus && join(corpus, "tasks")),
    count: string(14),
    offset: string(0),
    projects: string(join(here, "projects.mjs")),
    only: string(),
    "max-steps": string(10),
    "max-output-tokens": string(4096),
    context: string(32768),
    timeout: string(900),
    temperature: string(),
    "server-pid": string(),
    cli: string(),
    label: string("windlass"),
    config: { type: "string", short: "c", multiple: true, default: [] },
  },
});

function fail(message) {
  console.error(message);
  process.exit(2);
}

function number(flag) {
  const value = Number(values[flag]);
  return value >= 0 ? value : fail(`--${flag} must be a number of 0 or more, not ${values[flag]}.`);
}

if (!values["base-url"] || !values.model) fail("Usage: npm run bench:tasks -- --base-url URL -m MODEL");
const agents = values.agents.split(",");
for (const agent of agents) if (!Object.hasOwn(AGENTS, agent)) fail(`There is no agent named ${agent}.`);
if (!values.humanevalfix) console.error("Without --humanevalfix FOLDER, only the benchmark's own tasks run.");
const tasks = [
  ...(values.humanevalfix ? humanEvalFix(values.humanevalfix, number("count"), number("offset")) : []),
  ...(await import(pathToFileURL(values.projects).href)).PROJECTS,
].filter(({ id }) => values.only?.split(",").includes(id) ?? true);
const fields = {
  max_output_tokens: number("max-output-tokens"),
  ...(values.temperature !== undefined && { temperature: number("temperature") }),
};
const limits = { maxSteps: number("max-steps"), context: number("context"), timeout: number("timeout") };
const method = JSON.stringify({ model: values.model, ...fields, ...limits });

// Every task has the same path, so that an agent's prompt cache can last from one task to the next.
const scratch = mkdtempSync(join(tmpdir(), "tasks-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
const [cwd, home] = [join(scratch, "project"), join(scratch, "home")];
const out = resolve(values.out);

/** The CPU time that the model's server has used. Unlike the clock, it does not count waiting for a busy machine. */
function serverSeconds() {
  if (!values["server-pid"]) return undefined;
  const stat = readFileSync(`/proc/${number("server-pid")}/stat`, "utf8");
  const [user, system] = stat.slice(stat.lastIndexOf(")")).split(" ").slice(12);
  return (Number(user) + Number(system)) / 100;
}

async function attempt(agent, task, folder) {
  for (const path of [cwd, home]) rmSync(path, { recursive: true, force: true });
  createRepository(cwd, task);
  const stop = new AbortController();
  const apiKey = process.env.WINDLASS_API_KEY;
  const gateway = await openGateway({
    ...limits,
    baseUrl: values["base-url"],
    apiKey,
    fields,
    onLimit: () => stop.abort(),
  });
  const prompt = `${task.request} The tests must pass unchanged: \`${task.command}\` runs them.`;
  const recording = join(home, "recording.jsonl");
  const cli = values.cli && resolve(values.cli);
  const { args, env } = AGENTS[agent]({ ...values, ...limits, baseUrl: gateway.baseUrl, home, prompt, recording, cli });

  const [started, serverStarted] = [performance.now(), serverSeconds()];
  const child = startConfined([process.execPath, ...args], {
    cwd,
    writable: scratch,
    hidden: [here, out, ...(values.humanevalfix ? [resolve(values.humanevalfix)] : [])],
    env: { HOME: home, SHELL: "/bin/bash", ...env },
    stdio: ["ignore", "pipe", "pipe"],
    timeout: limits.timeout * 1000,
  });
  stop.signal.addEventListener("abort", () => child.kill("SIGKILL"));
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  const seconds = (performance.now() - started) / 1000;
  const exchanges = await gateway.close();
  if (!exchanges.some(({ usage }) => usage)) fail(`${agent} got no response from the model:\n${stderr}`);

  writeFileSync(join(folder, "output.txt"), stderr + stdout);
  writeFileSync(join(folder, "exchanges.jsonl"), exchanges.map((exchange) => `${JSON.stringify(exchange)}\n`).join(""));
  if (existsSync(recording)) cpSync(recording, join(folder, "recording.jsonl"));
  const tokens = (pick) => exchanges.reduce((total, { usage }) => total + ((usage && pick(usage)) ?? 0), 0);
  return {
    seconds,
    serverSeconds: serverStarted === undefined ? undefined : serverSeconds() - serverStarted,
    solved: await passes(cwd, task),
    steps: exchanges.length,
    promptTokens: tokens((usage) => usage.input_tokens),
    cachedTokens: tokens((usage) => usage.input_tokens_details?.cached_tokens),
    outputTokens: tokens((usage) => usage.output_tokens),
    failures: {
      ...countFailures(exchanges, fields.max_output_tokens),
      ...(stop.signal.aborted && { "step limit": 1 }),
    },
  };
}

// A result that is already in the folder is kept, so a run can be continued or joined by another agent.
mkdirSync(out, { recursive: true });
const methodFile = join(out, "method.json");
if (!existsSync(methodFile)) writeFileSync(methodFile, method);
if (readFileSync(methodFile, "utf8") !== method) fail(`${out} has results for another model or limits. Pass --out.`);
for (const agent of agents) {
  const label = agent === "windlass" ? values.label : agent;
  for (const task of tasks) {
    const folder = join(out, label, task.id);
    if (existsSync(join(folder, "result.json"))) continue;
    mkdirSync(folder, { recursive: true });
    const result = { agent: label, task: task.id, ...(await attempt(agent, task, folder)) };
    writeFileSync(join(folder, "result.json"), JSON.stringify(result));
    const verdict = result.solved ? "solved" : "not solved";
    console.error(`${label} ${task.id}: ${verdict} in ${result.steps} steps and ${result.seconds.toFixed(0)} s`);
  }
}
const files = readdirSync(out, { recursive: true }).filter((path) => path.endsWith("result.json"));
console.log(report(files.sort().map((path) => JSON.parse(readFileSync(join(out, path), "utf8")))));
