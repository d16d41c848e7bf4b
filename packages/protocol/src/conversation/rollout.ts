import type { ErrorInfo } from "../errors.ts";
import type { ApprovalDecision, ApprovalRequest } from "../tools/approval.ts";
import type { JsonSchema } from "../tools/spec.ts";
import type { HistoryItem, InputMessage, OutputItem, ToolResult } from "./items.ts";
import type { AgentIdentity } from "./parent.ts";
import type { Usage } from "./usage.ts";

/** The first record of a rollout. */
export interface RolloutHeader {
  readonly type: "session";
  readonly version: number;
  readonly id: string;
  /** ISO 8601. */
  readonly createdAt: string;
  readonly cwd?: string;
  /** The start of the first prompt. */
  readonly title: string;
  readonly forkedFrom?: string;
  /** In the conversation of a subagent or a reviewer: the conversation that it works for, and what it is. */
  readonly parentId?: string;
  readonly agent?: AgentIdentity;
}

/** What the requests from here on are made for. A change resets the prompt cache. */
export interface RolloutSetup {
  readonly type: "setup";
  readonly model: string;
  readonly provider?: string;
  readonly compHash?: string;
  readonly instructions: string;
  /** The names of the tools offered. */
  readonly tools: readonly string[];
  /** Changes with any of their descriptions or schemas. */
  readonly toolsHash: string;
}

type Entry =
  | RolloutHeader
  | RolloutSetup
  /** A turn starts with `items`. With the id of the latest turn, that turn starts again after a failure. */
  | {
      readonly type: "turn";
      readonly id: string;
      readonly items: readonly HistoryItem[];
      /** The limits that were given for this turn alone. */
      readonly limits?: Readonly<Record<string, number>>;
      readonly outputSchema?: JsonSchema;
    }
  /** History gained items that are not a response or a result. With no items, it records usage outside a step. */
  | {
      readonly type: "items";
      readonly items: readonly HistoryItem[];
      readonly usage?: Usage;
      /** Set when the items reject the model's answer. */
      readonly reason?: "correction";
    }
  /** The model completed a response. None of its calls has started. */
  | {
      readonly type: "response";
      readonly items: readonly OutputItem[];
      readonly usage?: Usage;
      /** Counts towards the turn's limit when the server gave no count. */
      readonly estimatedTokens?: number;
      readonly endTurn?: boolean;
      /** The calls that cannot run, and why. */
      readonly problems?: readonly { readonly callId: string; readonly problem: string }[];
    }
  /** A call starts, or goes on after an approval. Until its result is stored, its outcome is unknown. */
  | { readonly type: "call"; readonly callId: string }
  | { readonly type: "result"; readonly item: ToolResult }
  /** A call asks for approval. */
  | {
      readonly type: "approval";
      readonly id: string;
      readonly callId: string;
      readonly request: ApprovalRequest;
      /** A hash of the request before any masking, by which an answer finds it again. */
      readonly key: string;
      /** The model's call that has done nothing yet, and so can start again once there is an answer. */
      readonly restart?: string;
      /** The call asks again by itself, so the model is not told a late answer. */
      readonly asksAgain?: true;
    }
  | {
      readonly type: "decision";
      readonly id: string;
      readonly decision: ApprovalDecision | "defer";
      readonly reason?: string;
      /** Tells the model of an answer that came after its call had ended. */
      readonly notice?: InputMessage;
    }
  /** A call took the answer to an approval, which no later call may use. */
  | { readonly type: "answer_used"; readonly id: string }
  /** A message waits for the next step. */
  | { readonly type: "queued"; readonly item: InputMessage; readonly id?: string }
  /** The waiting messages entered history. */
  | { readonly type: "delivered" }
  /** History was replaced by `items`. */
  | {
      readonly type: "reset";
      readonly reason: "compaction" | "reasoning_refused" | "content_refused";
      readonly items: readonly HistoryItem[];
      readonly usage?: Usage;
      /** The positions in `items` of the open turn's request. */
      readonly request?: readonly number[];
      /** The estimated size of the next request, after a compaction. */
      readonly tokens?: number;
    }
  /** The turn has ended: with an answer, or with `error`. A suspended turn has no such record. */
  | { readonly type: "end"; readonly error?: ErrorInfo; readonly notice?: InputMessage }
  /** The turn with the id `to`, and all after it, left the conversation. History is `items` again. */
  | { readonly type: "rewind"; readonly to: string; readonly items: readonly HistoryItem[] };

/** One line of a stored conversation. */
export type RolloutRecord = Entry & {
  /** Its position in the rollout, where the header is 0. The header and the records of format 1 have none. */
  readonly seq?: number;
  /** Set on the first record after a secret was masked. */
  readonly masked?: boolean;
};

/** A conversation in a list. */
export interface RolloutSummary extends Omit<RolloutHeader, "type" | "version"> {
  /** ISO 8601. */
  readonly updatedAt: string;
}

/** The sole right to append to one rollout. */
export interface RolloutWriter {
  /**
   * Stores the records, all or none, before it settles. `seq` is the position that the first of them must take. After
   * a failure the same records are sent again, so succeed if this writer has stored them already. Reject with
   * `rollout_locked` if another writer has taken the position.
   */
  append(records: readonly RolloutRecord[], seq: number): void | Promise<void>;
  close(): void | Promise<void>;
}

/**
 * Where conversations are kept. A host can implement it on its own database. Records come back in order, header
 * first, and unchecked: the session checks them.
 */
export interface RolloutStore {
  create(header: RolloutHeader): Promise<RolloutWriter>;
  /**
   * Rejects with `not_found`, or with `rollout_locked` while another writer is open. With `from`, the caller has the
   * records before that position, and the store may leave them out.
   */
  open(
    id: string,
    options?: { readonly from?: number },
  ): Promise<{ records: readonly unknown[]; writer: RolloutWriter }>;
  /** Reads without taking the right to append. With `from`, it may leave out the records before that position. */
  read(id: string, options?: { readonly from?: number }): Promise<readonly unknown[]>;
  /** The most recently changed first. It gives those with this `parentId`, or by default those that have none. */
  list(filter?: { cwd?: string; limit?: number; parentId?: string }): Promise<readonly RolloutSummary[]>;
}
