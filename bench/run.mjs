// Times Windlass and its peers side by side: node bench/run.mjs [--runs N] [--only NAME,…] [--baseline DIR] [WORKLOAD…]
import { execFileSync, fork, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { CONTENDERS } from "./contenders.mjs";
import { median } from "./median.mjs";
import { answerDeltas, WORKLOADS } from "./workloads.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "7" }, only: { type: "string" }, baseline: { type: "string" } },
});

const checkout = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "windlass-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const [cwd, home] = [join(scratch, "project"), join(scratch, "home")];
mkdirSync(home);
execFileSync("git", ["init", "--quiet", cwd]);

const server = fork(new URL("server.mjs", import.meta.url));
const origin = `http://127.0.0.1:${(await once(server, "message"))[0]}`;
let runCount = 0;

/** One run in a fresh process, under GNU time for its CPU time and peak memory. It throws unless all of the work was done. */
async function measure(contender, workload) {
  const run = String(++runCount);
  const { args, env } = contender.launch({ workload, origin, run, home, checkout: contender.checkout ?? checkout });
  const usageFile = join(scratch, "usage");
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(
    "time",
    ["-f", "%M %U %S", "-o", usageFile, process.execPath, ...args],
    {
      cwd,
      env: { PATH: process.env.PATH, HOME: home, SHELL: "/bin/bash", BENCH_KEY: "benchmark-key-0123456789", ...env },
      stdio: ["ignore", "pipe", "pipe"],
      encoding: "utf8",
      timeout: 120_000,
    },
  );
  const wall = performance.now() - started;
  if (status !== 0) throw new Error(error?.message ?? stderr.trim().split("\n").slice(-12).join("\n"));
  const { kind, deltas } = WORKLOADS[workload];
  const problem = await (await fetch(`${origin}/check/${run}`, { headers: { connection: "close" } })).text();
  if (problem) throw new Error(`It did not do the whole work: ${problem}`);
  if (kind === "cli" && stdout.trim() !== answerDeltas(deltas).join("").trim()) throw new Error(`It printed ${stdout}`);
  const [kb, user, system] = readFileSync(usageFile, "utf8").split(" ").map(Number);
  return { ms: kind === "cli" ? wall : Number(stdout), cpu: (user + system) * 1000, mb: kb / 1024 };
}

/** Adds the first contender again, from the built checkout that `--baseline` names. */
function withBaseline([ours, ...others]) {
  if (!values.baseline) return [ours, ...others];
  return [
    ours,
    { ...ours, name: `${ours.name}, baseline`, role: "peer", checkout: resolve(values.baseline) },
    ...others,
  ];
}

async function compare(workload) {
  const { title, kind, wire, spawns } = WORKLOADS[workload];
  const entries = withBaseline(CONTENDERS[wire ?? kind])
    .filter(({ lacksSubagents }) => !(spawns && lacksSubagents))
    .filter(({ name }) => values.only?.split(",").some((part) => name.includes(part)) ?? true)
    .map((contender) => ({ contender, samples: [], failure: undefined }));
  // Contenders take turns, so that a busy moment hits all alike. The first round only warms the disk's caches.
  for (let round = 0; round <= Number(values.runs); round++) {
    for (const entry of entries.filter(({ failure }) => !failure)) {
      try {
        const sample = await measure(entry.contender, workload);
        if (round > 0) entry.samples.push(sample);
      } catch (error) {
        entry.failure = error.message;
        console.error(`${entry.contender.name} failed on ${workload}:\n${error.message}`);
        if (entry.contender.role === "windlass") process.exitCode = 1;
      }
    }
  }
  const rows = entries
    .filter(({ failure }) => !failure)
    .map(({ contender, samples }) => ({
      ...contender,
      ms: median(samples.map((s) => s.ms)),
      cpu: median(samples.map((s) => s.cpu)),
      mb: median(samples.map((s) => s.mb)),
    }));
  const [ours] = rows;
  console.log(
    `\n### ${title}\n\n| Contender | ms | Time ratio | Peak MB | CPU ms of the whole process |\n|---|--:|--:|--:|--:|`,
  );
  for (const { name, ms, cpu, mb } of rows) {
    console.log(`| ${name} | ${ms.toFixed(0)} | ${(ms / ours.ms).toFixed(2)} | ${mb.toFixed(0)} | ${cpu.toFixed(0)} |`);
  }
}

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians of ${values.runs}; ratios are to the first row.`,
);
for (const workload of positionals.length > 0 ? positionals : Object.keys(WORKLOADS)) await compare(workload);
server.disconnect();
