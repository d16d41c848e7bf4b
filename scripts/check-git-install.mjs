// Installs the committed tree as the README says, from a git URL, and runs the demo.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { root, run, runDemo, scratchFolder } from "./workspace.mjs";

const MAX_MB = 10;

const prefix = scratchFolder();
run(prefix, ["npm", "install", "-g", "--install-links", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`], {
  npm_config_prefix: prefix,
});
const megabytes = Number.parseInt(run(prefix, ["du", "-sk", "."]), 10) / 1024;
assert.ok(megabytes <= MAX_MB, `The installed CLI takes ${megabytes.toFixed(1)} MB; the limit is ${MAX_MB}.`);
runDemo(prefix);
console.log(`Installed from git in ${megabytes.toFixed(1)} MB, and the demo passed`);
