import {
  type ApprovalVerdict,
  type Approve,
  NO_USAGE,
  type RolloutRecord,
  type RolloutStore,
  type TerminalEvent,
  textOf,
  WindlassError,
} from "@windlass/protocol";
import { createQueue, toWindlassError } from "@windlass/protocol/internal";
import type { NextAction, Session, Turn } from "@windlass/sdk";
import type { ConversationRef, Orders, Progress } from "./contract.ts";
import { type EventLog, openEventLog } from "./event-log.ts";
import { hasCode, readMessage } from "./side-rollouts.ts";

/** The options that tie a session to its workflow. Pass them on to the SDK's `openSession`. */
export interface HeldSessionOptions {
  readonly resume: string;
  readonly store: RolloutStore;
  /** Defers every request, so that a client can answer it. */
  readonly approve: Approve;
}

/** What a held conversation needs of its worker. */
export interface Host {
  readonly sliceMs: number;
  readonly timeoutMs: number;
  readonly idleMs: number;
  store(tenant: string): RolloutStore;
  openSession(options: HeldSessionOptions, conversation: ConversationRef): Session | Promise<Session>;
  /** Logs a failure on the worker, since its message must stay out of Temporal's history. */
  report(conversation: ConversationRef, error: unknown): void;
}

/** One stretch of a turn in this process. It outlasts activities, so that its background work does too. */
interface Run {
  readonly turnId: string;
  readonly cancellation: AbortController;
  /** The text of each steering message, by id. */
  readonly steering: Map<string, string>;
  readonly stopped: Promise<Progress>;
  turn?: Turn<unknown>;
  suspending?: boolean;
  /** Set while the turn waits for the next activity. */
  resume?: () => void;
}

/** A conversation on the worker that has claimed it. */
export class HeldConversation {
  readonly #host: Host;
  readonly #ref: ConversationRef;
  readonly #store: RolloutStore;
  readonly #onIdle: () => void;
  readonly #inOrder = createQueue();
  #session: Session | undefined;
  #log: EventLog | undefined;
  #run: Run | undefined;
  /** The latest orders from `notify`, kept because they can arrive before their turn's activity starts. */
  #notified: Orders | undefined;
  #slice = { endsAt: 0, steps: 0, end: (): void => undefined };
  #timer: NodeJS.Timeout | undefined;
  #isLeaving = false;

  constructor(host: Host, ref: ConversationRef, onIdle: () => void) {
    this.#host = host;
    this.#ref = ref;
    this.#store = host.store(ref.tenant);
    this.#onIdle = onIdle;
    this.#awaitWorkflow();
  }

  /** Lets the turn run until it ends, waits for approval, or comes to a step after the slice's time is up. */
  async advance(orders: Orders): Promise<Progress> {
    const { progress } = await this.#inOrder(async () => {
      if (this.#run && (this.#run.suspending || this.#run.turnId !== orders.turnId)) await this.#suspend();
      if (this.#isLeaving) return { progress: { type: "leaving" } as const };
      const notified = this.#notified?.turnId === orders.turnId ? [this.#notified] : [];
      const messages = await this.#readSteering([orders, ...notified]);
      clearTimeout(this.#timer);
      const sliceEnded = new Promise<Progress>((resolve) => {
        this.#slice.end();
        this.#slice = { endsAt: Date.now() + this.#host.sliceMs, steps: 0, end: () => resolve({ type: "running" }) };
      });
      this.#run ??= this.#start(orders);
      this.#obey(this.#run, messages, [orders, ...notified]);
      this.#run.resume?.();
      return { progress: Promise.race([this.#run.stopped, sliceEnded]) };
    });
    return progress;
  }

  /** Brings steering or a cancellation to the running turn. */
  notify(orders: Orders): Promise<void> {
    return this.#inOrder(async () => {
      this.#notified = orders;
      const messages = await this.#readSteering([orders]);
      if (this.#run?.turnId === orders.turnId) this.#obey(this.#run, messages, [orders]);
    });
  }

  /** Lets the running request and calls finish, and gives the conversation up. */
  leave(): Promise<void> {
    this.#isLeaving = true;
    return this.#inOrder(async () => {
      await this.#suspend();
      clearTimeout(this.#timer);
      await this.#drop();
    });
  }

  async #readSteering(all: readonly Orders[]): Promise<Map<string, string>> {
    const messages = new Map<string, string>();
    for (const id of new Set(all.flatMap(({ steering }) => steering))) {
      messages.set(id, this.#run?.steering.get(id) ?? (await this.#readText(id)));
    }
    return messages;
  }

  async #readText(id: string): Promise<string> {
    const { input } = await readMessage(this.#store, this.#ref.id, id);
    return typeof input === "string" ? input : textOf(input);
  }

  #obey(run: Run, messages: Map<string, string>, all: readonly Orders[]): void {
    for (const [id, text] of messages) {
      run.steering.set(id, text);
      run.turn?.steer(text, { id });
    }
    if (all.some(({ cancelled }) => cancelled)) run.cancellation.abort();
  }

  async #suspend(): Promise<void> {
    const run = this.#run;
    if (!run) return;
    run.suspending = true;
    void run.turn?.suspend();
    run.resume?.();
    await run.stopped;
  }

  #expireIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#onIdle, ms).unref();
  }

  /** Releases the conversation unless an activity comes soon, since the workflow may have chosen another worker. */
  #awaitWorkflow(): void {
    this.#expireIn(2 * this.#host.timeoutMs);
  }

  #start(orders: Orders): Run {
    const stopped = Promise.resolve()
      .then(() => this.#drive(run, orders))
      .catch(async (error): Promise<Progress> => {
        this.#host.report(this.#ref, error);
        // After a failure of the store the session is kept, since it may hold results that are not stored yet.
        if (!hasCode(error, "storage")) await this.#drop();
        return { type: "blocked" };
      })
      .then((progress) => {
        this.#run = undefined;
        if (progress.type === "blocked") this.#awaitWorkflow();
        else this.#expireIn(this.#host.idleMs);
        return progress;
      });
    const run: Run = { turnId: orders.turnId, cancellation: new AbortController(), steering: new Map(), stopped };
    return run;
  }

  /** Runs the turn until it stops. It rejects when the turn should be tried again later. */
  async #drive(run: Run, orders: Orders): Promise<Progress> {
    if (this.#log && this.#log.turnId !== run.turnId) await this.#drop();
    this.#log ??= await openEventLog(this.#store, this.#ref.id, run.turnId);
    const log = this.#log;
    const last = log.wasEnded ? undefined : await this.#runTurn(run, orders, log);
    // Followers hear of the end only once the conversation's own records are stored.
    await this.#session?.release();
    const requestIds = last?.type === "turn.suspended" ? last.pending.map(({ id }) => id) : undefined;
    if (last && requestIds?.length !== 0) log.push(last);
    await log.flush();
    this.#log = undefined;
    await log.close();
    if (!requestIds) return { type: "ended", steered: await this.#steered(run) };
    return run.suspending ? { type: "leaving" } : { type: "waiting", requestIds };
  }

  /** Gives the event that the turn stopped with, and logs all the others. */
  async #runTurn(run: Run, { turnId, answers }: Orders, log: EventLog): Promise<TerminalEvent> {
    const { input, options } = await readMessage(this.#store, this.#ref.id, turnId);
    const approvals: Record<string, ApprovalVerdict> = {};
    for (const { requestId, decision, reasonId } of answers) {
      approvals[requestId] = { decision, ...(reasonId && { reason: await this.#readText(reasonId) }) };
    }
    try {
      this.#session ??= await this.#open();
      const given = {
        ...options,
        turnId,
        signal: run.cancellation.signal,
        beforeAction: (action: NextAction) => this.#beforeAction(run, action),
      };
      run.turn = answers.length > 0 ? this.#session.continue({ ...given, approvals }) : this.#session.run(input, given);
    } catch (thrown) {
      const error = toWindlassError(thrown);
      const mayPass = error.retryable && !run.cancellation.signal.aborted;
      if (mayPass || hasCode(error, "storage", "rollout_locked")) throw error;
      this.#host.report(this.#ref, error);
      return { type: "turn.failed", error: error.toJSON(), usage: NO_USAGE };
    }
    for (const [id, text] of run.steering) run.turn.steer(text, { id });
    if (run.suspending) void run.turn.suspend();

    let last: TerminalEvent | undefined;
    for await (const event of run.turn) {
      if (event.type === "turn.completed" || event.type === "turn.failed" || event.type === "turn.suspended") {
        last = event;
      } else log.push(event);
    }
    // These leave the stored turn open.
    if (last?.type === "turn.failed" && ["storage", "rollout_locked"].includes(last.error.code)) await run.turn;
    return last as TerminalEvent;
  }

  async #open(): Promise<Session> {
    const { id } = this.#ref;
    const options = { resume: id, store: this.#store, approve: () => "defer" as const };
    const session = await this.#host.openSession(options, this.#ref);
    if (session.id === id) return session;
    await session.close();
    throw new WindlassError(
      "invalid_config",
      "The worker's openSession did not pass on the options that it was given.",
    );
  }

  async #beforeAction(run: Run, action: NextAction): Promise<boolean> {
    if (action.type !== "step") return true;
    if (this.#slice.steps > 0 && Date.now() >= this.#slice.endsAt) {
      this.#awaitWorkflow();
      await new Promise<void>((resolve) => {
        run.resume = resolve;
        this.#slice.end();
      });
      run.resume = undefined;
    }
    this.#slice.steps++;
    return true;
  }

  /** The steering messages that are in the conversation. Only the store knows what an earlier worker took. */
  async #steered({ steering }: Run): Promise<string[]> {
    if (steering.size === 0) return [];
    const records = (await this.#store.read(this.#ref.id)) as RolloutRecord[];
    return records.flatMap((record) =>
      record?.type === "queued" && record.id && steering.has(record.id) ? record.id : [],
    );
  }

  async #drop(): Promise<void> {
    const parts = [this.#session, this.#log];
    this.#session = this.#log = undefined;
    for (const part of parts) await part?.close().catch((error) => this.#host.report(this.#ref, error));
  }
}
