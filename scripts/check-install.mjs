// Installs the built CLI with the README's command on each major version of npm, and runs its demo.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root, run, runDemo, scratchFolder } from "./workspace.mjs";

const MAX_MB = 10;
/** npm 12 does not support Node 20. */
const node = process.env.WINDLASS_NEWER_NODE ?? process.execPath;

const fromReadme = /^npm (install -g .*)$/m.exec(readFileSync(join(root, "README.md"), "utf8"))[1].split(" ");
// This one builds the committed tree. npm 12 refuses git URLs.
const fromGit = ["install", "-g", "--install-links", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`];

const tools = scratchFolder();
for (const [major, args] of [
  [10, fromReadme],
  [11, fromReadme],
  [12, fromReadme],
  [11, fromGit],
]) {
  const prefix = scratchFolder();
  run(tools, ["npm", "install", "--prefix", tools, "--no-audit", `npm@${major}`]);
  run(root, [node, join(tools, "node_modules/.bin/npm"), ...args, "--no-audit"], { npm_config_prefix: prefix });
  const megabytes = Number.parseInt(run(prefix, ["du", "-sk", "."]), 10) / 1024;
  assert.ok(megabytes <= MAX_MB, `The installed CLI takes ${megabytes.toFixed(1)} MB; the limit is ${MAX_MB}.`);
  runDemo(prefix);
  console.log(`npm ${major} installed ${args.at(-1)} in ${megabytes.toFixed(1)} MB, and the demo passed`);
}
