import { randomUUID } from "node:crypto";
import { hostname } from "node:os";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { heartbeat } from "@temporalio/activity";
import { type NativeConnection, Runtime, Worker, type WorkerOptions } from "@temporalio/worker";
import { type RolloutStore, WindlassError } from "@windlass/protocol";
import { errorMessage, MAX_TIMER_MS } from "@windlass/protocol/internal";
import type { Session } from "@windlass/sdk";
import { type Activities, type ConversationRef, DEFAULT_TASK_QUEUE, diskQueueOf, type Holder } from "./contract.ts";
import { HeldConversation, type HeldSessionOptions, type Host } from "./held-conversation.ts";

/** What {@link createWorker} takes. */
export interface ConversationWorkerOptions {
  /** Temporal lets only one worker of a task queue use a connection. */
  readonly connection: NativeConnection;
  readonly namespace?: string;
  /** The default is `windlass`. */
  readonly taskQueue?: string;
  /** Gives a tenant's store. Every worker and client must reach the same one. */
  store(tenant: string): RolloutStore;
  /** Opens a conversation's session with `options`, and with the tenant's key, checkout and tools. */
  openSession(options: HeldSessionOptions, conversation: ConversationRef): Session | Promise<Session>;
  /** Names the files that this worker sees. A conversation moves only within one name. The default is the host's. */
  readonly disk?: string;
  /** An activity ends at the first step after this long. With 0, each step is an activity. The default is 10,000. */
  readonly sliceMs?: number;
  /** How long this worker may be silent before its conversations move. The default is 10,000. */
  readonly timeoutMs?: number;
  /** How long a session stays in memory with nothing to do. The default is 300,000. */
  readonly idleMs?: number;
  /** More options for Temporal's workers, such as `workflowBundle`, `dataConverter` or `interceptors`. */
  readonly temporal?: Omit<WorkerOptions, "connection" | "namespace" | "taskQueue">;
}

/** A process's share of the conversations. */
export interface ConversationWorker {
  /** The task queue that only this worker polls. */
  readonly queue: string;
  /** Works until `shutdown`, or until a signal on which Temporal's runtime shuts down, such as SIGTERM. */
  run(): Promise<void>;
  /** Lets running requests and calls finish, and hands their turns to other workers. `run` then settles. */
  shutdown(): void;
}

/** The file of the workflow, for Temporal's `bundleWorkflowCode`. */
export const workflowsPath: string = fileURLToPath(new URL(`workflow${extname(import.meta.url)}`, import.meta.url));

/** A running turn takes a slot and mostly waits, so Temporal's default of 100 would be too few. */
const ACTIVITY_SLOTS = 2000;

function duration(name: string, ms: number, least: number): number {
  const most = Math.floor(MAX_TIMER_MS / 2);
  if (Number.isFinite(ms) && ms >= least && ms <= most) return ms;
  throw new WindlassError("invalid_argument", `${name} must be a number of milliseconds from ${least} to ${most}.`);
}

/** Makes a worker that runs conversations. */
export async function createWorker(options: ConversationWorkerOptions): Promise<ConversationWorker> {
  const { connection, namespace, taskQueue = DEFAULT_TASK_QUEUE, disk = hostname(), temporal = {} } = options;
  const host: Host = {
    sliceMs: duration("sliceMs", options.sliceMs ?? 10_000, 0),
    timeoutMs: duration("timeoutMs", options.timeoutMs ?? 10_000, 1000),
    idleMs: duration("idleMs", options.idleMs ?? 300_000, 0),
    store: (tenant) => options.store(tenant),
    openSession: (given, conversation) => options.openSession(given, conversation),
    report: (conversation, error) => Runtime.instance().logger.warn(errorMessage(error), { ...conversation }),
  };
  const holder: Holder = {
    queue: `${taskQueue}/worker/${randomUUID()}`,
    diskQueue: diskQueueOf(taskQueue, disk),
    timeoutMs: host.timeoutMs,
  };
  const held = new Map<string, HeldConversation>();
  const leaving = new Set<Promise<void>>();
  let isStopping = false;
  const keyOf = ({ tenant, id }: ConversationRef): string => `${id}/${tenant}`;

  async function giveUp(key: string): Promise<void> {
    const left = held.get(key)?.leave();
    if (!left) return;
    held.delete(key);
    leaving.add(left);
    await left;
    leaving.delete(left);
  }

  function hold(conversation: ConversationRef): HeldConversation {
    const key = keyOf(conversation);
    const found = held.get(key) ?? new HeldConversation(host, conversation, () => void giveUp(key));
    held.set(key, found);
    return found;
  }

  /** Sends heartbeats during the work, and gives `failed` in place of an error, whose text Temporal would keep. */
  async function attend<T>(conversation: ConversationRef, failed: T, work: () => Promise<T>): Promise<T> {
    const timer = setInterval(heartbeat, host.timeoutMs / 4);
    try {
      return await work();
    } catch (error) {
      host.report(conversation, error);
      return failed;
    } finally {
      clearInterval(timer);
    }
  }

  const activities: Activities = {
    windlassClaim: async () => holder,
    windlassAdvance: async (conversation, orders) =>
      isStopping
        ? { type: "leaving" }
        : attend(conversation, { type: "blocked" }, () => hold(conversation).advance(orders)),
    windlassNotify: (conversation, orders) =>
      attend(conversation, false, async () => {
        if (!isStopping) await hold(conversation).notify(orders);
        return !isStopping;
      }),
    windlassClose: (conversation) => attend(conversation, undefined, () => giveUp(keyOf(conversation))),
  };

  const { workflowBundle, workflowsPath: ownPath = workflowsPath, ...rest } = temporal;
  const common = {
    maxHeartbeatThrottleInterval: host.timeoutMs / 4,
    ...(!rest.tuner && { maxConcurrentActivityTaskExecutions: ACTIVITY_SLOTS }),
    ...rest,
    connection,
    namespace,
    activities: { ...rest.activities, ...activities },
  };
  const workflows = workflowBundle ? { workflowBundle } : { workflowsPath: ownPath };
  const workers = [
    await Worker.create({ stickyQueueScheduleToStartTimeout: host.timeoutMs / 2, ...common, ...workflows, taskQueue }),
    await Worker.create({ ...common, taskQueue: holder.diskQueue }),
    await Worker.create({ ...common, taskQueue: holder.queue }),
  ];

  function shutdown(): void {
    isStopping = true;
    for (const worker of workers) if (worker.getState() === "RUNNING") worker.shutdown();
    for (const key of [...held.keys()]) void giveUp(key);
  }

  return {
    queue: holder.queue,
    shutdown,
    async run() {
      // When one of them stops, on a signal or a failure, the turns are handed over and the others stop too.
      const running = workers.map((worker) => worker.run().finally(shutdown));
      if (isStopping) shutdown();
      const outcomes = await Promise.allSettled(running);
      await Promise.all(leaving);
      for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    },
  };
}
