import {
  addUsage,
  type HistoryItem,
  type InputMessage,
  type ModelInfo,
  NO_USAGE,
  type RolloutRecord,
  type TokenStatus,
  type TurnContext,
  type TurnEvent,
  textOf,
  type Usage,
} from "@windlass/protocol";
import { abortError, errorMessage } from "@windlass/protocol/internal";
import type { TurnState } from "../history/turn-state.ts";
import type { SessionState } from "../session/session-state.ts";
import type { SessionSettings, TurnLimits } from "../session/types.ts";
import { wholeUsage } from "./accumulator.ts";
import { EventChannel } from "./event-channel.ts";

type SharedContext = Omit<TurnContext, "signal" | "history">;

const NO_REQUEST: ReadonlySet<HistoryItem> = new Set();

/** What one process holds while it runs a turn. The state that decides the next action is in the records, not here. */
export class TurnScope {
  readonly state: SessionState;
  /** As they were when the turn started. */
  readonly settings: SessionSettings;
  readonly signal: AbortSignal;
  readonly events = new EventChannel((event) => this.#observe(event));
  readonly warnings: string[] = [];
  /** The requests for approval that were deferred in this run, and so are not asked again in it. */
  readonly deferred = new Set<string>();
  /** Work that must end before the turn does. */
  readonly cleanUps: (() => Promise<unknown>)[] = [];
  id: string;
  /** With the limits that refusals have taught. */
  model: ModelInfo;
  /** Set once the loop has worked them out. */
  limits: TurnLimits | undefined;
  takesMessages = true;
  /** Whether the host has asked for the turn to be suspended. */
  suspending = false;
  /** Messages that came before the turn had entered the conversation. Undefined once it has. */
  #early: RolloutRecord[] | undefined = [];
  /** Usage from when no stored turn was open, such as that of a compaction for a new model. */
  #otherUsage: Usage = NO_USAGE;
  #shared: SharedContext | undefined;
  #suspension: AbortController | undefined;
  /** Those who wait for a message. */
  readonly #listening: (() => void)[] = [];
  #stopWaiting: ((error: Error) => void) | undefined;

  constructor(state: SessionState, id: string, signal: AbortSignal) {
    this.state = state;
    this.id = id;
    this.settings = state.settings;
    this.model = state.settings.model;
    this.signal = signal;
    signal.addEventListener("abort", () => {
      this.#stopWaiting?.(abortError(signal));
      this.#wake();
    });
  }

  /** What the records say of this turn, once there are any. */
  get stored(): TurnState | undefined {
    const last = this.state.conversation.latestTurn;
    return last?.id === this.id ? last : undefined;
  }

  /** Whether the turn has started to act on the conversation in this process. */
  get entered(): boolean {
    return this.#early === undefined;
  }

  /** What this turn was asked, which compaction keeps word for word. */
  get request(): ReadonlySet<HistoryItem> {
    return this.stored?.request ?? NO_REQUEST;
  }

  get usage(): Usage {
    return addUsage(this.#otherUsage, this.stored?.usage ?? NO_USAGE);
  }

  /** Aborts when the host asks for the turn to be suspended. */
  get suspension(): AbortSignal {
    this.#suspension ??= new AbortController();
    if (this.suspending) this.#suspension.abort();
    return this.#suspension.signal;
  }

  suspend(): void {
    this.suspending = true;
    this.#suspension?.abort();
    this.#wake();
  }

  /** Settles once a message waits for the next step, or the turn is being stopped or suspended. */
  untilMessage(): Promise<void> {
    const isDue = this.suspending || this.signal.aborted || this.state.conversation.queue.length > 0;
    return isDue ? Promise.resolve() : new Promise((resolve) => this.#listening.push(resolve));
  }

  #wake(): void {
    for (const resolve of this.#listening.splice(0)) resolve();
  }

  /** Marks the turn as entered, and queues the messages that came before. */
  enter(): void {
    const early = this.#early ?? [];
    this.#early = undefined;
    for (const record of early) this.#queue(record);
  }

  /** Queues a message for the next step. Returns false when the turn is past taking it. */
  send(item: InputMessage, id?: string): boolean {
    if (this.signal.aborted || !this.takesMessages) return false;
    const record: RolloutRecord = { type: "queued", item, ...(id !== undefined && { id }) };
    if (this.#early) this.#early.push(record);
    else this.#queue(record);
    return true;
  }

  #queue(record: RolloutRecord): void {
    const isRepeat = "id" in record && this.state.conversation.messageIds.has(record.id as string);
    if (isRepeat) return;
    this.state.commitSoon(record);
    this.#wake();
  }

  /** Adds what a call or a request can use of the turn to some members of its own. */
  context<Own extends object>(own: Own): TurnContext & Own {
    this.#shared ??= this.#makeShared();
    const { sessionId, turnId, parent, addContext, addUsage, remaining, send, untilMessage, warn } = this.#shared;
    const { signal, state } = this;
    return {
      sessionId,
      turnId,
      parent,
      signal,
      history: state.conversation.items,
      addContext,
      addUsage,
      remaining,
      send,
      untilMessage,
      warn,
      ...own,
    };
  }

  /** A context that lasts the whole turn, so that its `history` has to follow compactions. */
  lastingContext<Own extends object>(own: Own): TurnContext & Own {
    return Object.defineProperty(this.context(own), "history", { get: () => this.state.conversation.items });
  }

  #makeShared(): SharedContext {
    const { conversation, secrets, id } = this.state;
    const message = (role: InputMessage["role"], text: string): InputMessage => {
      const content = [{ type: "text" as const, text: secrets.text(text.toWellFormed()) }];
      return { type: "message", role, content, source: "notice" };
    };
    return {
      sessionId: id,
      turnId: this.id,
      parent: this.state.options.parent,
      addContext: ({ key, role, text }) => {
        const item = { ...message(role, text), key };
        const latest = conversation.queue.findLast((queued) => queued.key === key) ?? conversation.keyed.get(key);
        if (!latest || textOf(latest.content) !== textOf(item.content)) this.send(item);
      },
      addUsage: (usage) => this.spend({ ...NO_USAGE, ...usage }, "added"),
      remaining: () => {
        const { maxTokens, maxCost } = this.limits ?? this.settings.limits ?? {};
        const { totalTokens, cost = 0 } = this.usage;
        return {
          ...(maxTokens !== undefined && { maxTokens: maxTokens - totalTokens - (this.stored?.estimatedTokens ?? 0) }),
          ...(maxCost !== undefined && { maxCost: maxCost - cost }),
        };
      },
      untilMessage: () => this.untilMessage(),
      send: (text, options) => text.trim() !== "" && this.send(message("user", text), options?.id),
      warn: (text) => this.warn(text),
    };
  }

  /** Waits for work, but rejects when the turn is stopped. Only one such wait may run at a time. */
  unlessStopped<T>(start: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#stopWaiting = reject;
      if (this.signal.aborted) reject(abortError(this.signal));
      else start().then(resolve, reject);
    });
  }

  /** Masks an event and reports it. */
  emit(event: TurnEvent): void {
    this.events.push(this.state.secrets.json(event));
  }

  /** Reports a warning, once for each session. */
  warn(message: string): void {
    if (this.state.warned.has(message)) return;
    this.state.warned.add(message);
    this.emit({ type: "warning", message });
  }

  /** Counts, stores and reports tokens that belong to no step. */
  spend(given: Usage | undefined, source: Extract<TurnEvent, { type: "usage" }>["source"]): void {
    if (!given) return;
    const usage = wholeUsage(given);
    if (this.stored?.status !== "open") this.#otherUsage = addUsage(this.#otherUsage, usage);
    this.state.commitSoon({ type: "items", items: [], usage });
    this.events.push({ type: "usage", source, usage });
  }

  tokenStatus(): TokenStatus {
    return this.state.tokenStatus(this.model);
  }

  /** Lowers the model's limits for the rest of the session. */
  learn(limits: Partial<ModelInfo>): void {
    const known = this.model;
    this.model = { ...known, ...limits };
    if (this.state.settings.model === known) this.state.settings = { ...this.state.settings, model: this.model };
  }

  #observe(event: TurnEvent): void {
    if (this.state.listeners.size > 0) for (const listener of [...this.state.listeners]) this.#notify(listener, event);
    if (event.type === "warning") this.warnings.push(event.message);
    else if (event.type === "retry") this.spend(event.error.details?.usage, "discarded");
  }

  #notify(listener: (event: TurnEvent) => unknown, event: TurnEvent): void {
    const report = (error: unknown): void => {
      // A listener that throws on a warning gets no further warning, since that could loop for ever.
      if (event.type !== "warning") this.warn(`A listener to the session's events failed: ${errorMessage(error)}`);
    };
    try {
      const result = listener(event);
      if (result instanceof Promise) result.catch(report);
    } catch (error) {
      report(error);
    }
  }
}
