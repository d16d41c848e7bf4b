// The entry of the thread that runs scripts, one at a time. `build.mjs` turns it into a string.
import { parentPort, workerData } from "node:worker_threads";
import { createEngine } from "./guest/engine.ts";
import { ScriptRun } from "./guest/script-run.ts";
import type { HostMessage, WorkerMessage, WorkerSettings } from "./messages.ts";

const { memoryLimitMb } = workerData as WorkerSettings;
let nextEngine = createEngine(memoryLimitMb);
let running: ScriptRun | undefined;

function post(message: WorkerMessage): void {
  parentPort?.postMessage(message);
  if (message.type !== "done") return;
  running = undefined;
  // Made while the model reads the result, so that the next script does not wait for it.
  if (message.reusable) nextEngine = createEngine(memoryLimitMb);
}

async function handle(message: HostMessage): Promise<void> {
  if (message.type !== "run") return running?.receive(message);
  running = new ScriptRun(await nextEngine, message.script, post);
  running.start();
}

// Messages keep their order while an engine loads. A failure is left unhandled, which hands it to the host.
let handled = Promise.resolve();
parentPort?.on("message", (message: HostMessage) => {
  handled = handled.then(() => handle(message));
});
