// Times each feature through the library and the CLI, at two sizes: node bench/features/run.mjs [WORD OF A TITLE]
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { scriptedEvents, sseFrame, startScriptedServer } from "../../packages/responses-api/dist/testing/index.js";
import { median } from "../median.mjs";
import { LAST_WORD, SCENARIOS } from "./scenarios.mjs";

const RUNS = 5;
const [filter] = process.argv.slice(2);
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const node = (args, options) => promisify(execFile)(process.execPath, args, { maxBuffer: 2 ** 28, ...options });
const scratch = mkdtempSync(join(tmpdir(), "windlass-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Each gives what was printed, and how long the work took. */
const INTERFACES = {
  async library({ list, resume }, options) {
    const { stdout, stderr } = await node([here("library.mjs"), JSON.stringify({ list, resume })], options);
    return { stdout, ms: Number(stderr) };
  },
  async cli({ list, resume }, options) {
    const args = list
      ? ["conversations", "--json", "-n", "100000"]
      : ["exec", ...(resume ? ["resume", resume] : []), "Go"];
    const started = performance.now();
    const running = node([here("../../apps/cli/dist/main.js"), ...args], options);
    running.child.stdin.end();
    return { stdout: (await running).stdout, ms: performance.now() - started };
  },
  async terminal(_, { cwd, env }) {
    const variables = {
      ...env,
      TERM: "xterm-256color",
      NODE: process.execPath,
      CLI: here("../../apps/cli/dist/main.js"),
    };
    const started = performance.now();
    const child = spawn("script", ["-qec", 'stty cols 100 rows 40; exec "$NODE" "$CLI" Go', "/dev/null"], {
      cwd,
      env: variables,
    });
    const chunks = [];
    for await (const chunk of child.stdout.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      if (chunks.slice(-2).join("").includes(LAST_WORD)) break;
    }
    const ms = performance.now() - started;
    child.stdout.resume();
    child.kill();
    await once(child, "close");
    return { stdout: Buffer.concat(chunks).toString(), ms };
  },
};

async function time(scenario, size, face) {
  const replies = [...scenario.replies(size), { text: `${scenario.answer?.(size) ?? ""}\n${LAST_WORD}` }];
  const encoded = [];
  const samples = [];
  // The first run encodes the replies and fills the compile cache, and is not counted.
  const home = mkdtempSync(join(scratch, "home-"));
  for (let run = 0; run <= RUNS; run++) {
    const server = await startScriptedServer((request, index) => {
      encoded[index] ??= Buffer.from(scriptedEvents(replies[index], request, index).map(sseFrame).join(""));
      return { raw: encoded[index] };
    });
    const cwd = mkdtempSync(join(scratch, "project-"));
    mkdirSync(join(cwd, ".git"));
    writeFileSync(join(cwd, ".git/HEAD"), "ref: refs/heads/main\n");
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
    const { stdout, ms } = await INTERFACES[face](scenario, {
      cwd,
      env: { PATH: process.env.PATH, HOME: scratch, WINDLASS_HOME: home },
    });
    await server.close();
    if (!scenario.done(size, { stdout, cwd, requests: server.requests }))
      throw new Error(`${scenario.title}: the work was not done`);
    if (run > 0) samples.push(ms);
  }
  return median(samples);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Medians of ${RUNS}, in ms.\n`);
console.log("| Feature | Sizes | Library | CLI |\n|---|---|--:|--:|");
for (const scenario of SCENARIOS.filter(({ title }) => title.includes(filter ?? ""))) {
  const cell = async (face) =>
    `${(await time(scenario, scenario.sizes[0], face)).toFixed(0)} / ${(await time(scenario, scenario.sizes[1], face)).toFixed(0)}`;
  const sizes = `${scenario.sizes.map((size) => size.toLocaleString("en")).join(" / ")} ${scenario.unit}`;
  console.log(`| ${scenario.title} | ${sizes} | ${await cell("library")} | ${await cell("cli")} |`);
  if (scenario.terminal) console.log(`| The same, rendered in a terminal | ${sizes} | | ${await cell("terminal")} |`);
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
