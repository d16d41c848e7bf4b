import type { Worker } from "node:worker_threads";
import type { ContentPart, Tool, ToolContext } from "@windlass/protocol";
import type { HostMessage, Script, StoreChanges, WorkerMessage, WorkerSettings } from "../messages.ts";
import { acquireWorker, releaseWorker } from "../worker-pool.ts";
import { nestedCall } from "./nested-call.ts";

const CPU_CHECK_MS = 100;

/** What a cell runs, and with what. */
export interface CellOptions {
  readonly script: Script;
  readonly tools: ReadonlyMap<string, Tool>;
  /** That of the `exec` call, which stays valid until the turn ends. */
  readonly context: ToolContext;
  readonly workerSource: string;
  readonly settings: WorkerSettings;
  readonly cpuLimitMs: number;
  onStore(changes: StoreChanges): void;
}

/** How a script ended. */
export type Outcome =
  { readonly status: "completed" | "terminated" } | { readonly status: "failed"; readonly error: string };

/** The output since the last report. Without an outcome, the script is still running. */
export interface CellReport {
  readonly parts: readonly ContentPart[];
  readonly outcome?: Outcome;
}

/** One script as the host sees it. It has a worker to itself, so that stopping it, at any point, harms no other. */
export class Cell {
  readonly #options: CellOptions;
  readonly #worker: Worker;
  readonly #calls = new Map<AbortController, Promise<void>>();
  readonly #waiters = new Set<() => void>();
  #parts: ContentPart[] = [];
  /** Calls whose results the script never got. One can settle here after the script has ended in its thread. */
  #openCalls = 0;
  #cpuTimer: NodeJS.Timeout | undefined;
  #ending: Promise<void> | undefined;
  #outcome: Outcome | undefined;

  constructor(options: CellOptions) {
    this.#options = options;
    this.#worker = acquireWorker(options.workerSource, options.settings)
      .on("message", this.#receive)
      .on("error", this.#crash);
    this.post({ type: "run", script: options.script });
    this.#watchCpu();
    options.context.signal.addEventListener("abort", this.terminate);
  }

  get running(): boolean {
    return !this.#ending;
  }

  post(message: HostMessage): void {
    if (this.running) this.#worker.postMessage(message);
  }

  /** Waits until the script ends or yields, or the time is up. */
  async report(waitMs: number): Promise<CellReport> {
    if (!this.#outcome) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.#waiters.delete(wake);
          resolve();
        };
        const timer = setTimeout(wake, waitMs);
        this.#waiters.add(wake);
      });
    }
    return { parts: this.#parts.splice(0), outcome: this.#outcome };
  }

  /** Settles once the thread has stopped and the script's calls have settled. */
  readonly terminate = (): Promise<void> => this.#end({ status: "terminated" });

  readonly #crash = (error: Error): void => {
    void this.#end({ status: "failed", error: `The script's engine failed: ${error.message}` });
  };

  readonly #receive = (message: WorkerMessage): void => {
    if (message.type === "output") this.#parts.push(message.part);
    else if (message.type === "store") this.#options.onStore(message.changes);
    else if (message.type === "yield") this.#wake();
    else if (message.type === "call") this.#call(message);
    else {
      const { error, openCalls, reusable } = message;
      this.#openCalls = openCalls;
      void this.#end(error === undefined ? { status: "completed" } : { status: "failed", error }, reusable);
    }
  };

  #call(call: Extract<WorkerMessage, { type: "call" }>): void {
    if (!this.running) return;
    // Each call has its own signal: a command that has returned a session id must outlive the script.
    const controller = new AbortController();
    const { tools, context } = this.#options;
    const settled = nestedCall(call, tools, context, controller.signal).then((settlement) => {
      this.#calls.delete(controller);
      this.post({ type: "settle", id: call.id, ...settlement });
    });
    this.#calls.set(controller, settled);
  }

  /** The time that the thread has spent running code. It stands still while the script waits. */
  #busyMs(): number {
    return this.#worker.performance.eventLoopUtilization().active;
  }

  #watchCpu(): void {
    const { cpuLimitMs } = this.#options;
    let seenMs = this.#busyMs();
    let spentMs = 0;
    this.#cpuTimer = setInterval(() => {
      const busyMs = this.#busyMs();
      // A long gap between two checks means that the process was suspended, and the script with it.
      spentMs += Math.min(busyMs - seenMs, CPU_CHECK_MS * 2);
      seenMs = busyMs;
      if (spentMs < cpuLimitMs) return;
      const error = `The script ran out of time: it may compute for ${cpuLimitMs / 1000} seconds. Is there an endless loop?`;
      void this.#end({ status: "failed", error });
    }, CPU_CHECK_MS);
  }

  #wake(): void {
    for (const wake of this.#waiters) wake();
  }

  #end(outcome: Outcome, reusable = false): Promise<void> {
    this.#ending ??= this.#cleanUp(outcome, reusable);
    return this.#ending;
  }

  async #cleanUp(outcome: Outcome, reusable: boolean): Promise<void> {
    clearInterval(this.#cpuTimer);
    this.#options.context.signal.removeEventListener("abort", this.terminate);
    const unfinished = Math.max(this.#calls.size, this.#openCalls);
    for (const controller of this.#calls.keys()) controller.abort();
    if (!reusable) await this.#worker.terminate();
    this.#worker.off("message", this.#receive).off("error", this.#crash);
    if (reusable) releaseWorker(this.#worker, this.#options.settings);
    await Promise.all(this.#calls.values());
    if (unfinished > 0 && outcome.status !== "terminated") {
      const text = `The script ended without waiting for some tool calls, which may have failed or been cancelled: ${unfinished}.`;
      this.#parts.push({ type: "text", text });
    }
    this.#outcome = outcome;
    this.#wake();
  }
}
