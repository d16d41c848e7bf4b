import {
  type ApprovalVerdict,
  type ErrorInfo,
  type HistoryItem,
  NO_USAGE,
  type PendingApproval,
  type RolloutRecord,
  type RolloutSetup,
  type Usage,
} from "@windlass/protocol";
import { isContextMessage } from "./messages.ts";
import type { CallState } from "./open-step.ts";

/** The record of one type. */
export type RecordOf<Type extends RolloutRecord["type"]> = Extract<RolloutRecord, { type: Type }>;

/** A request for approval, and what has become of it. */
export interface ApprovalState extends PendingApproval {
  readonly key: string;
  /** The model's call that starts again once there is an answer. */
  restart: string | undefined;
  readonly asksAgain?: boolean;
  verdict?: ApprovalVerdict;
  used?: boolean;
}

/** What a rewind restores. History only grows until it is replaced, so an array and a length are enough. */
export interface Checkpoint {
  readonly items: readonly HistoryItem[];
  readonly length: number;
  readonly transcriptLength: number;
  readonly setup: RolloutSetup | undefined;
}

/** What is kept of every turn. */
export interface PastTurn {
  readonly id: string;
  /** The text of its prompt. */
  readonly prompt: string;
  /** Only recent turns have one, so that memory does not hold all that compactions have replaced. */
  before: Checkpoint | undefined;
  status: "open" | "completed" | "failed";
  error?: ErrorInfo;
}

/** What the records say of the latest turn. */
export interface TurnState extends PastTurn {
  readonly limits: RecordOf<"turn">["limits"];
  readonly outputSchema: RecordOf<"turn">["outputSchema"];
  readonly approvals: Map<string, ApprovalState>;
  /** The calls of each step that made any, until the turn ends. */
  calls: CallState[][];
  /** What the turn was asked, which compaction keeps word for word. */
  request: Set<HistoryItem>;
  steps: number;
  usage: Usage;
  /** An estimate for the responses that came without a count. */
  estimatedTokens: number;
  /** The latest response, while it is the last thing in history and asks for nothing more. */
  answer?: RecordOf<"response">;
  /** Whether an answer has been rejected since the latest call. */
  corrected: boolean;
  /** The size that the turn's latest compaction reached, in tokens. */
  compactedTo?: number;
}

/** The state of a turn that has just started. One that starts again keeps its request, and counts from zero. */
export function newTurnState(
  record: RecordOf<"turn">,
  prompt: string,
  before: Checkpoint,
  earlier?: TurnState,
): TurnState {
  return {
    id: record.id,
    prompt: earlier?.prompt ?? prompt,
    before: earlier?.before ?? before,
    limits: record.limits,
    outputSchema: record.outputSchema,
    approvals: new Map(),
    calls: [],
    request: earlier?.request ?? new Set(record.items.filter((item) => !isContextMessage(item))),
    status: "open",
    steps: 0,
    usage: NO_USAGE,
    estimatedTokens: 0,
    corrected: false,
  };
}

/** Whether the turn cannot go on until this request has an answer. */
export function isPending({ verdict, restart }: ApprovalState): boolean {
  return verdict ? verdict.decision === "defer" : restart !== undefined;
}
