// What clients, the workflow and workers say to each other. Temporal stores all of it, so it holds ids and no content.
import type { ApprovalDecision } from "@windlass/protocol";

export const WORKFLOW_TYPE = "windlassConversation";
export const DEFAULT_TASK_QUEUE = "windlass";
export const DECISIONS: readonly ApprovalDecision[] = ["once", "session", "deny"];

/** The task queue of all the workers that see one disk. */
export function diskQueueOf(taskQueue: string, disk: string): string {
  return `${taskQueue}/disk/${disk}`;
}

/** Names a conversation. */
export interface ConversationRef {
  readonly tenant: string;
  readonly id: string;
}

/** An answer to a request for approval. */
export interface Answer {
  readonly requestId: string;
  readonly decision: ApprovalDecision;
  /** The stored message that gives the reason. */
  readonly reasonId?: string;
}

/** All that has been asked of one turn so far. Carrying it out twice changes nothing. */
export interface Orders {
  /** Also the id of the stored message that is its prompt. */
  readonly turnId: string;
  /** The ids of stored messages. */
  steering: string[];
  answers: Answer[];
  cancelled: boolean;
}

/** The worker that holds a conversation. */
export interface Holder {
  /** The task queue that only this process polls. */
  readonly queue: string;
  /** The task queue of all the workers that see the same files. */
  readonly diskQueue: string;
  /** After this much silence the worker counts as lost. */
  readonly timeoutMs: number;
}

/** Why a worker handed a turn back to the workflow. */
export type Progress =
  /** The activity's time is up, and the turn waits before its next step. */
  | { readonly type: "running" }
  | { readonly type: "waiting"; readonly requestIds: string[] }
  /** `steered` lists the steering messages that the turn took. */
  | { readonly type: "ended"; readonly steered: string[] }
  /** The store failed, or another worker still has the conversation open. */
  | { readonly type: "blocked" }
  /** The worker is shutting down. */
  | { readonly type: "leaving" };

/** What a worker does for the workflow. */
export interface Activities {
  windlassClaim(): Promise<Holder>;
  /** Starts the turn or goes on with it. */
  windlassAdvance(conversation: ConversationRef, orders: Orders): Promise<Progress>;
  /** Brings new orders to a turn while it advances. False means that they should be sent again. */
  windlassNotify(conversation: ConversationRef, orders: Orders): Promise<boolean>;
  windlassClose(conversation: ConversationRef): Promise<void>;
}

/** The workflow's argument, which it passes on when it continues as new. */
export interface WorkflowState {
  readonly conversation: ConversationRef;
  readonly maxHistoryEvents: number;
  /** The running turn, and then those that wait for it. */
  readonly turns: Orders[];
  /** The requests for approval that the running turn waits for. */
  waitingFor: string[];
  holder?: Holder;
  /** Where the workspace is. Unless the client has said so, the first claim decides. It never changes. */
  diskQueue?: string;
  closing?: boolean;
}

/** Where a conversation stands. */
export interface ConversationStatus {
  /** The ids of the running turn and of those that wait for it. */
  readonly turnIds: readonly string[];
  /** The ids of the requests for approval that have no answer yet. */
  readonly requestIds: readonly string[];
  /** The task queue of the worker that holds it. */
  readonly worker?: string;
}
