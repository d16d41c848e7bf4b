// What snapshots add to a turn in a large repository: node bench/features/undo.mjs [FILES] [MODEL MS] [RUNS]
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { openSession } from "../../packages/sdk/dist/index.js";
import { createScriptedClient } from "../../packages/sdk/dist/testing/index.js";
import { median } from "../median.mjs";

const [files = 20_000, modelMs = 1000, runs = 5] = process.argv.slice(2).map(Number);
const root = mkdtempSync(join(tmpdir(), "windlass-bench-"));
const cwd = join(root, "project");
for (let n = 0; n < files; n++) {
  const folder = join(cwd, `package${Math.floor(n / 400)}`, `folder${Math.floor(n / 20)}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `file${n}.js`), `export const value${n} = ${n};\n`.repeat(60));
}
execFileSync("git", ["init", "-q"], { cwd });
// Git reads a file again and again while it is as new as the index.
await delay(2500);

let count = 0;
const command = (cmd) => ({ name: "exec_command", input: { cmd } });
const read = () => command("cat package0/folder0/file0.js");
const patch = () => ({
  name: "apply_patch",
  input: `*** Begin Patch\n*** Add File: ${++count}.txt\n+1\n*** End Patch`,
});
const write = () => command(`echo ${++count} >> package0/folder0/file1.js`);
const TURNS = {
  "Reads a file": [read],
  "Applies a patch": [patch],
  "Runs a command that writes": [write],
  "Reads, patches and runs a command": [read, patch, write],
};

async function time(calls, snapshots, wait = modelMs) {
  const replies = [...calls.map((call) => ({ calls: [call()] })), "Done."];
  const client = createScriptedClient(replies.map((reply) => () => delay(wait, reply)));
  const session = await openSession({ client, cwd, snapshots, sandbox: "workspace-write" });
  const started = performance.now();
  await session.run("Go");
  const elapsed = performance.now() - started;
  if (session.history.some((item) => item.isError)) throw new Error("A call failed.");
  await session.close();
  return elapsed;
}

const snapshots = join(root, "snapshots");
console.log(`The first snapshot of ${files} files: ${Math.round(await time([write], snapshots, 0))} ms\n`);
console.log("| A turn that | Without: ms | With: ms | Added |\n|---|--:|--:|--:|");
for (const [title, calls] of Object.entries(TURNS)) {
  const [off, on] = [[], []];
  for (let run = 0; run < runs; run++) {
    off.push(await time(calls, false));
    on.push(await time(calls, snapshots));
  }
  const [a, b] = [median(off), median(on)];
  console.log(`| ${title} | ${Math.round(a)} | ${Math.round(b)} | ${(100 * (b / a - 1)).toFixed(1)}% |`);
}
rmSync(root, { recursive: true });
