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
import { type ApprovalState, isPending, newTurnState, type RecordOf, type TurnState } from "./turn-state.ts";

/** The state that a series of rollout records adds up to. A live session and a resume both go through `apply`. */
export class Conversation {
  /** What the next request holds. */
  items: HistoryItem[] = [];
  /** Every item in order, with those that a compaction has since replaced. */
  readonly transcript: HistoryItem[] = [];
  readonly turns: TurnState[] = [];
  readonly step = new OpenStep();
  readonly meter = new TokenMeter();
  /** The latest message under each key. */
  readonly keyed = new Map<string, InputMessage>();
  /** Messages that wait for the next step. */
  readonly queue: InputMessage[] = [];
  readonly messageIds = new Set<string>();
  readonly callIds = new Set<string>();
  usage: Usage = NO_USAGE;
  setup: RolloutSetup | undefined;
  /** Whether the model may have seen a mask in place of a secret. */
  masked = false;

  /** The turn that has not ended. */
  get openTurn(): TurnState | undefined {
    const last = this.turns.at(-1);
    return last?.status === "open" ? last : undefined;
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
        const { id, callId, request, key, restart } = record;
        turn?.approvals.set(id, { id, callId, request, key, restart });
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
        if (turn && record.request) turn.request = new Set(record.request.flatMap((at) => record.items[at] ?? []));
        if (turn && record.tokens !== undefined) turn.compactedTo = record.tokens;
        break;
      case "end":
        this.#endTurn(record);
        break;
      case "rewind":
        this.#rewind(record.to);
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
      this.transcript.push(item);
    }
  }

  #index(item: HistoryItem): void {
    if (item.type === "tool_call") this.callIds.add(item.callId);
    else if (item.type === "message" && item.key) this.keyed.set(item.key, item);
  }

  #replace(items: readonly HistoryItem[]): void {
    this.items = items.slice();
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
    const earlier = this.turns.at(-1)?.id === record.id ? this.turns.pop() : undefined;
    const { items, transcript, setup } = this;
    const before = { items, length: items.length, transcriptLength: transcript.length, setup };
    const prompt = textOf(record.items.find(isUserMessage)?.content ?? [], "\n");
    this.turns.push(newTurnState(record, prompt, before, earlier));
    this.#add(record.items);
  }

  #endTurn({ error, notice }: RecordOf<"end">): void {
    const turn = this.openTurn;
    this.#add(this.step.close());
    if (turn) Object.assign(turn, { status: error ? "failed" : "completed", error, calls: [] });
    this.#deliver();
    if (notice) this.#add([notice]);
  }

  #rewind(to: string): void {
    const at = this.turns.findLastIndex((turn) => turn.id === to);
    const before = this.turns[at]?.before;
    if (!before) return;
    this.turns.length = at;
    this.transcript.length = before.transcriptLength;
    this.queue.length = 0;
    this.setup = before.setup;
    this.step.close();
    this.#replace(before.items.slice(0, before.length));
  }
}

/** The error of a turn that was left for a later prompt. */
export const UNFINISHED = { code: "cancelled", message: "The turn was left unfinished.", retryable: false } as const;
