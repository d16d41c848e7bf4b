import {
  addUsage,
  type HistoryItem,
  type InputMessage,
  NO_USAGE,
  type RolloutRecord,
  type RolloutSetup,
  textOf,
  type Usage,
} from "@windlass/protocol";
import { TokenMeter } from "../window/token-meter.ts";
import { isUserMessage } from "./messages.ts";
import { OpenStep } from "./open-step.ts";
import {
  type ApprovalState,
  isPending,
  newTurnState,
  type PastTurn,
  type RecordOf,
  type TurnState,
} from "./turn-state.ts";

/** How many of the latest turns can be rewound without reading the store. */
const RECENT_TURNS = 20;

/** The state that a series of rollout records adds up to. A live session and a resume both go through `apply`. */
export class Conversation {
  /** What the next request holds. */
  items: HistoryItem[] = [];
  readonly turns: PastTurn[] = [];
  /** The last of `turns`, unless a rewind has taken back the turn after that. */
  latestTurn: TurnState | undefined;
  /** Whether history holds everything that the conversation has said. */
  isWhole = true;
  readonly step = new OpenStep();
  readonly meter = new TokenMeter();
  /** The latest message under each key. */
  readonly keyed = new Map<string, InputMessage>();
  /** Messages that wait for the next step. */
  readonly queue: InputMessage[] = [];
  readonly messageIds = new Set<string>();
  /** The ids of the calls in history, and of all those of the latest turn. */
  readonly callIds = new Set<string>();
  usage: Usage = NO_USAGE;
  setup: RolloutSetup | undefined;
  /** Whether the model may have seen a mask in place of a secret. */
  masked = false;
  readonly #transcript: HistoryItem[] | undefined;
  #hasStaleCallIds = false;

  /** With a `transcript`, it adds every item to that, and keeps the checkpoint of every turn. */
  constructor(transcript?: HistoryItem[]) {
    this.#transcript = transcript;
  }

  /** The turn that has not ended. */
  get openTurn(): TurnState | undefined {
    return this.latestTurn?.status === "open" ? this.latestTurn : undefined;
  }

  /** The requests for approval that keep the open turn from going on. */
  get pending(): ApprovalState[] {
    const approvals = this.openTurn?.approvals;
    return approvals?.size ? [...approvals.values()].filter(isPending) : [];
  }

  apply(record: RolloutRecord): void {
    const turn = this.openTurn;
    if (record.masked) this.masked = true;
    if ("usage" in record && record.usage) {
      this.usage = addUsage(this.usage, record.usage);
      if (turn) turn.usage = addUsage(turn.usage, record.usage);
    }
    switch (record.type) {
      case "session":
        break;
      case "setup":
        this.setup = record;
        break;
      case "turn":
        this.#startTurn(record);
        break;
      case "items":
        this.#addMessages(record.items);
        if (turn && record.reason === "correction") turn.corrected = true;
        break;
      case "response":
        this.#addResponse(record, turn);
        break;
      case "call":
        this.step.mark(record.callId, "running");
        this.#forbidRestart(record.callId);
        break;
      case "result":
        this.#add(this.step.finish(record.item));
        this.#forbidRestart(record.item.callId);
        break;
      case "approval": {
        const { id, callId, request, key, restart, asksAgain } = record;
        turn?.approvals.set(id, { id, callId, request, key, restart, asksAgain });
        this.step.mark(restart, "paused");
        break;
      }
      case "decision": {
        const approval = turn?.approvals.get(record.id);
        if (approval) approval.verdict = record;
        if (record.notice) this.queue.push(record.notice);
        break;
      }
      case "answer_used": {
        const approval = turn?.approvals.get(record.id);
        if (approval) approval.used = true;
        this.step.mark(approval?.restart, "running");
        break;
      }
      case "queued":
        this.queue.push(record.item);
        if (record.id !== undefined) this.messageIds.add(record.id);
        break;
      case "delivered":
        this.#deliver();
        break;
      case "reset":
        this.#add(this.step.close());
        this.#replace(record.items);
        this.isWhole = false;
        if (turn && record.request) turn.request = new Set(record.request.flatMap((at) => record.items[at] ?? []));
        if (turn && record.tokens !== undefined) turn.compactedTo = record.tokens;
        break;
      case "end":
        this.#endTurn(record);
        break;
      case "rewind":
        this.#rewind(record);
        break;
      default:
        record satisfies never;
    }
  }

  /** Adds items to history. `usage` is that of the response that made them. */
  #add(items: readonly HistoryItem[], usage?: Usage): void {
    if (items.length === 0) return;
    this.meter.add(items, usage);
    for (const item of items) {
      this.#index(item);
      this.items.push(item);
      this.#transcript?.push(item);
    }
  }

  #index(item: HistoryItem): void {
    if (item.type === "tool_call") this.callIds.add(item.callId);
    else if (item.type === "message" && item.key) this.keyed.set(item.key, item);
  }

  #replace(items: readonly HistoryItem[]): void {
    this.items = items.slice();
    this.#hasStaleCallIds = true;
    this.keyed.clear();
    this.meter.reset(items);
    for (const item of items) this.#index(item);
  }

  #addMessages(items: readonly HistoryItem[]): void {
    if (items.length === 0) return;
    this.#add(this.step.close());
    this.#add(items);
    const turn = this.openTurn;
    if (!turn) return;
    turn.answer = undefined;
    for (const item of items) if (isUserMessage(item)) turn.request.add(item);
  }

  #deliver(): void {
    this.#addMessages(this.queue.splice(0));
  }

  #addResponse(record: RecordOf<"response">, turn: TurnState | undefined): void {
    const { items, usage, problems, endTurn, estimatedTokens = 0 } = record;
    this.#add(this.step.close());
    // Servers refuse reasoning that comes back without the item that followed it.
    this.#add(items.slice(0, items.findLastIndex((item) => item.type !== "reasoning") + 1), usage);
    this.step.open(items, problems);
    if (!turn) return;
    const hasCalls = this.step.calls.size > 0;
    turn.steps++;
    turn.estimatedTokens += estimatedTokens;
    turn.answer = hasCalls || endTurn === false ? undefined : record;
    if (!hasCalls) return;
    turn.corrected = false;
    turn.calls.push([...this.step.calls.values()]);
  }

  #forbidRestart(callId: string): void {
    for (const approval of this.openTurn?.approvals.values() ?? []) {
      if (approval.restart === callId) approval.restart = undefined;
    }
  }

  #startTurn(record: RecordOf<"turn">): void {
    if (this.openTurn) this.#endTurn({ type: "end", error: UNFINISHED });
    this.#add(this.step.close());
    const { items, setup, turns, latestTurn: previous } = this;
    const earlier = previous?.id === record.id ? previous : undefined;
    if (previous) turns.pop();
    if (previous && !earlier) {
      const { id, prompt, before, status, error } = previous;
      turns.push({ id, prompt, before, status, error });
    }
    const old = turns.at(-RECENT_TURNS);
    if (old && !this.#transcript) old.before = undefined;
    if (this.#hasStaleCallIds) {
      this.callIds.clear();
      for (const item of items) this.#index(item);
      this.#hasStaleCallIds = false;
    }
    const before = { items, length: items.length, transcriptLength: this.#transcript?.length ?? 0, setup };
    const prompt = textOf(record.items.find(isUserMessage)?.content ?? [], "\n");
    this.latestTurn = newTurnState(record, prompt, before, earlier);
    turns.push(this.latestTurn);
    this.#add(record.items);
  }

  #endTurn({ error, notice }: RecordOf<"end">): void {
    const turn = this.openTurn;
    this.#add(this.step.close());
    if (turn) Object.assign(turn, { status: error ? "failed" : "completed", error, calls: [] });
    this.#deliver();
    if (notice) this.#add([notice]);
  }

  #rewind({ to, items }: RecordOf<"rewind">): void {
    const at = this.turns.findLastIndex((turn) => turn.id === to);
    const [first] = at === -1 ? [] : this.turns.splice(at);
    if (first?.before) this.#transcript?.splice(first.before.transcriptLength);
    this.latestTurn = undefined;
    this.queue.length = 0;
    this.step.close();
    this.#replace(items);
  }
}

/** The error of a turn that was left for a later prompt. */
export const UNFINISHED = { code: "cancelled", message: "The turn was left unfinished.", retryable: false } as const;
