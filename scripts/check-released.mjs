// Runs the examples and the README snippets of the last release, unchanged, on the packages as they are built now.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root, run, scratchFolder } from "./workspace.mjs";

const RELEASE = process.argv[2] ?? "cde5622";

/** Snippets that must still run, but whose types have changed. This one writes a `ToolContext`, which has grown. */
const TYPES_CHANGED = ["code-mode-0"];

/** The main README's snippet calls OpenAI and a `tracker` of the reader's. This stands in for both. */
const STAND_INS = `
import { startScriptedServer } from "@windlass/sdk/testing";
declare global {
  var tracker: { get(id: number, options: { signal: AbortSignal }): Promise<unknown> };
}
globalThis.tracker = { get: async (id) => ({ id }) };
const script = { name: "exec", input: "text(await tools.issue({ id: 42 }))" };
const server = await startScriptedServer([{ calls: [script] }, "Fixed.", '{"fixed":true}']);
Object.assign(process.env, { OPENAI_BASE_URL: server.baseUrl, OPENAI_API_KEY: "made-up" });
await import("./windlass-0.mjs");
await server.close();
`;

// Under tests/, every package resolves.
const folder = mkdtempSync(join(root, "tests", "released-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
const files = run(root, ["git", "ls-tree", "-r", "--name-only", RELEASE]).split("\n");
const read = (file) => run(root, ["git", "show", `${RELEASE}:${file}`]);

// The release's own test says what each example must print.
for (const file of files.filter((name) => /^examples\/.*\.(mjs|ts|md)$/.test(name))) {
  writeFileSync(join(folder, basename(file)), read(file));
}
run(root, ["vitest", "run", basename(folder)]);

const snippets = files
  .filter((name) => /^(packages\/[^/]+\/)?README\.md$/.test(name))
  .flatMap((file) =>
    [...read(file).matchAll(/```ts\n(.*?)```/gs)].map(([, code], index) => {
      const name = `${file.split("/")[1] ?? "windlass"}-${index}`;
      writeFileSync(join(folder, `${name}.mts`), code);
      return name;
    }),
  );
writeFileSync(join(folder, "stand-ins.mts"), STAND_INS);
const options = ["--ignoreConfig", "--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
const compile = (names, ...more) =>
  run(folder, [
    "tsc",
    ...options,
    "--target",
    "es2023",
    "--lib",
    "esnext",
    ...more,
    ...names.map((name) => `${name}.mts`),
  ]);
compile([...snippets, "stand-ins"].filter((name) => !TYPES_CHANGED.includes(name)));
compile(TYPES_CHANGED, "--noCheck");

const home = scratchFolder();
for (const name of snippets) {
  const program = join(folder, `${name === "windlass-0" ? "stand-ins" : name}.mjs`);
  const printed = run(folder, [process.execPath, program], { HOME: home, CODEX_API_KEY: "" });
  assert.notEqual(printed, "", `The snippet ${name} printed nothing.`);
}
console.log(`The examples and ${snippets.length} README snippets of ${RELEASE} run unchanged`);
