import type { Worker } from "node:worker_threads";
import type { WorkerSettings } from "./messages.ts";

const MAX_IDLE_WORKERS = 2;
const IDLE_MS = 60_000;
/** Far more than QuickJS needs to reach its own stack limit, which a script can catch. */
const NATIVE_STACK_MB = 64;

/** Shared by all sessions of the process: a worker keeps nothing of the script that it ran. */
const idle = new Map<Worker, { readonly memoryLimitMb: number; readonly timer: NodeJS.Timeout }>();

function forget(worker: Worker): void {
  clearTimeout(idle.get(worker)?.timer);
  idle.delete(worker);
}

/** An idle worker, or a new one that runs `source`. */
export function acquireWorker(source: string, settings: WorkerSettings): Worker {
  for (const [worker, { memoryLimitMb }] of idle) {
    if (memoryLimitMb !== settings.memoryLimitMb) continue;
    forget(worker);
    worker.ref();
    return worker;
  }
  const worker = new (process.getBuiltinModule("node:worker_threads").Worker)(source, {
    eval: true,
    workerData: settings,
    env: {},
    execArgv: [],
    resourceLimits: { stackSizeMb: NATIVE_STACK_MB },
  });
  return worker.on("error", () => forget(worker));
}

/** Keeps a worker for the next script, for a while. It does not keep the process alive. */
export function releaseWorker(worker: Worker, { memoryLimitMb }: WorkerSettings): void {
  const retire = (old: Worker): void => {
    forget(old);
    void old.terminate();
  };
  worker.unref();
  idle.set(worker, { memoryLimitMb, timer: setTimeout(retire, IDLE_MS, worker).unref() });
  for (const old of [...idle.keys()].slice(0, -MAX_IDLE_WORKERS)) retire(old);
}
