// Times each feature through the library and the CLI, at two sizes: node bench/features/run.mjs [--runs N] [PATTERN FOR TITLES]
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { scriptedEvents, sseFrame, startScriptedServer } from "../../packages/responses-api/dist/testing/index.js";
import { median } from "../median.mjs";
import { here, INTERFACES, node } from "./interfaces.mjs";
import { LAST_WORD, SCENARIOS } from "./scenarios.mjs";
import { WORKSPACE_SCENARIOS } from "./workspace-scenarios.mjs";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: "string", default: "5" } },
});
const RUNS = Number(values.runs);
const [filter] = positionals;
const scratch = mkdtempSync(join(tmpdir(), "windlass-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

const largeProjects = new Map();

/** A new project, or the large one that the scenario shares between its runs. */
function projectFor({ project }, size) {
  const key = project && `${project.name} ${size}`;
  if (largeProjects.has(key)) return largeProjects.get(key);
  const cwd = mkdtempSync(join(scratch, "project-"));
  mkdirSync(join(cwd, ".git"));
  writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
  project?.(size, cwd);
  if (key) largeProjects.set(key, cwd);
  return cwd;
}

async function time(scenario, size, face) {
  const replies = [...scenario.replies(size), { text: scenario.answer?.(size) ?? LAST_WORD }];
  const encoded = [];
  const samples = [];
  // The first run encodes the replies and fills the compile cache, and is not counted.
  const home = mkdtempSync(join(scratch, "home-"));
  for (let run = 0; run <= RUNS; run++) {
    const server = await startScriptedServer((request, count) => {
      const index = scenario.sessions ? Number(request.raw.includes("function_call_output")) : count;
      encoded[index] ??= Buffer.from(scriptedEvents(replies[index], request, index).map(sseFrame).join(""));
      return { raw: encoded[index] };
    });
    const cwd = projectFor(scenario, size);
    rmSync(join(home, "sessions"), { recursive: true, force: true });
    scenario.setUp?.(size, { home, cwd });
    const { model = "gpt-5.5", config = "" } = scenario;
    const settings = [
      `model = "${model}"`,
      `openai_base_url = "${server.baseUrl}"`,
      'sandbox_mode = "workspace-write"',
    ];
    writeFileSync(
      join(home, "config.toml"),
      [...settings, typeof config === "string" ? config : config(size)].join("\n"),
    );
    const { stdout, ms } = await INTERFACES[face](
      scenario,
      {
        cwd,
        env: { PATH: process.env.PATH, HOME: scratch, WINDLASS_HOME: home, DATABASE_URL: process.env.DATABASE_URL },
      },
      size,
    );
    await server.close();
    if (!scenario.done(size, { stdout, cwd, requests: server.requests }))
      throw new Error(`${scenario.title}: the work was not done`);
    if (run > 0) samples.push(ms);
  }
  return median(samples);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians of ${RUNS}, in ms.\n`);
console.log("| Feature | Sizes | Library | `exec` | Terminal | ACP |\n|---|---|--:|--:|--:|--:|");
for (const scenario of [...SCENARIOS, ...WORKSPACE_SCENARIOS].filter(({ title }) => title.match(filter))) {
  const { title, sizes, unit, faces = ["library", "cli"], postgres } = scenario;
  if (postgres && !process.env.DATABASE_URL) {
    console.error(`${title}: left out, because DATABASE_URL names no database.`);
    continue;
  }
  const cells = [];
  for (const face of Object.keys(INTERFACES)) {
    const times = [];
    if (faces.includes(face)) for (const size of sizes) times.push((await time(scenario, size, face)).toFixed(0));
    cells.push(times.join(" / "));
  }
  console.log(
    `| ${title} | ${sizes.map((size) => size.toLocaleString("en")).join(" / ")} ${unit} | ${cells.join(" | ")} |`,
  );
}
if (!filter) {
  console.log("\n| Import | ms |\n|---|--:|");
  for (const name of readdirSync(here("../../packages"))) {
    const script = `const started = performance.now(); await import("./dist/index.js"); console.log(performance.now() - started);`;
    const samples = [];
    while (samples.length < RUNS)
      samples.push(
        Number((await node(["--input-type=module", "-e", script], { cwd: here(`../../packages/${name}`) })).stdout),
      );
    console.log(`| \`@windlass/${name}\` | ${median(samples).toFixed(0)} |`);
  }
  const { stdout } = await node(["--expose-gc", here("heap.mjs"), join(scratch, "heap")]);
  console.log(`\nHeap in MB after each 2,000 of 10,000 turns: ${stdout.trim()}`);
}
