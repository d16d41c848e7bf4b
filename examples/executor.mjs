// The workspace tools in a second process. An executor's arguments and results are plain JSON, so any channel can carry
// them: here it is the IPC of `fork`, and for a container it could be HTTP or the stdio of `docker exec`.
import { fork } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createLocalExecutor, openSession, textOf, WindlassError } from "@windlass/sdk";
import { createScriptedClient } from "@windlass/sdk/testing";

/** The side that has the files. */
function serve() {
  const root = mkdtempSync(join(tmpdir(), "windlass-example-"));
  const cwd = mkdtempSync(join(root, "project-"));
  writeFileSync(join(cwd, "AGENTS.md"), "Greet in French.");
  const executor = createLocalExecutor({ env: { ...process.env, TMPDIR: root } });
  process.on("message", ({ id, operation, args }) =>
    executor[operation](...args).then(
      (result) => process.send({ id, result }),
      ({ code, message, hint }) => process.send({ id, error: { code, message, hint } }),
    ),
  );
  process.on("disconnect", () => rmSync(root, { recursive: true }));
  process.send({ cwd });
}

/** An executor that sends each operation to the other side. */
function connect(child) {
  const waiting = new Map();
  let nextId = 0;
  child.on("message", ({ id, result, error }) => {
    if (error) waiting.get(id).reject(new WindlassError(error.code, error.message, { hint: error.hint }));
    else waiting.get(id).resolve(result);
    waiting.delete(id);
  });
  child.on("exit", () => {
    for (const { reject } of waiting.values()) reject(new WindlassError("connection", "The executor has exited."));
  });
  const send = (operation, args) =>
    new Promise((resolve, reject) => {
      waiting.set(++nextId, { resolve, reject });
      child.send({ id: nextId, operation, args }, (error) => error && reject(error));
    });
  const operations = Object.keys(createLocalExecutor({ env: {} }));
  return Object.fromEntries(operations.map((operation) => [operation, (...args) => send(operation, args)]));
}

/** The side that has the model and the conversation. */
async function converse() {
  const child = fork(import.meta.filename, ["serve"]);
  const { cwd } = await new Promise((resolve) => child.once("message", resolve));
  const client = createScriptedClient([
    { calls: [{ name: "apply_patch", input: "*** Begin Patch\n*** Add File: hello.txt\n+Bonjour\n*** End Patch" }] },
    { calls: [{ name: "exec_command", input: { cmd: "cat hello.txt" } }] },
    "Done.",
  ]);
  // A container would be the sandbox here. The other modes work too, and the executor enforces them.
  const session = await openSession({ client, cwd, executor: connect(child), sandbox: "danger-full-access" });
  try {
    for await (const event of session.run("Write a greeting.")) {
      if (event.type === "command.completed") console.log(`The other process printed: ${event.output.trim()}`);
    }
    const instructions = session.history.find((item) => item.key === "agents_md");
    console.log(`Its AGENTS.md said: ${textOf(instructions.content).split("\n").at(-2)}`);
  } finally {
    await session.close();
    child.disconnect();
  }
}

if (process.argv[2] === "serve") serve();
else await converse();
