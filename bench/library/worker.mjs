// Runs one library contender on one workload, and prints the milliseconds that it took.
import assert from "node:assert/strict";
import { answerDeltas, WORKLOADS } from "../workloads.mjs";

const [contender, name, origin, run] = process.argv.slice(2);
const { sessions, deltas, cold, wire } = WORKLOADS[name];
const beforeImport = performance.now();
const { converse } = await import(`./${contender}.mjs`);

if (!cold) await converse(`${origin}/warmup/lookup/${run}/v1`, "Hello", wire);
const started = cold ? beforeImport : performance.now();
const texts = await Promise.all(
  Array.from({ length: sessions }, (_, at) => converse(`${origin}/${name}/lookup/${run}/v1`, `Task-${at}.`, wire)),
);
const elapsed = performance.now() - started;

const expected = answerDeltas(deltas).join("");
assert.ok(
  texts.every((text) => text === expected),
  "The deltas do not add up to the answer.",
);
process.stdout.write(String(elapsed), () => process.exit());
