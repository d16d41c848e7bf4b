import type { HistoryItem } from "./items.ts";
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

/** One line of a stored conversation. */
export type RolloutRecord =
  | RolloutHeader
  | RolloutSetup
  /** Items that history gained, with the usage of the response that made them. */
  | { readonly type: "items"; readonly items: readonly HistoryItem[]; readonly usage?: Usage }
  /** History was replaced by `items`. */
  | {
      readonly type: "reset";
      readonly reason: "compaction" | "reasoning_refused";
      readonly items: readonly HistoryItem[];
      readonly usage?: Usage;
    };

/** A conversation in a list. */
export interface RolloutSummary extends Omit<RolloutHeader, "type" | "version"> {
  /** ISO 8601. */
  readonly updatedAt: string;
}

/** The sole right to append to one rollout. */
export interface RolloutWriter {
  /** Stores the records, all or none, before it settles. */
  append(records: readonly RolloutRecord[]): void | Promise<void>;
  close(): void | Promise<void>;
}

/**
 * Where conversations are kept. A host can implement it on its own database. Records come back in order, header
 * first, and unchecked: the session checks them.
 */
export interface RolloutStore {
  create(header: RolloutHeader): Promise<RolloutWriter>;
  /** Rejects with `not_found`, or with `rollout_locked` while another writer is open. */
  open(id: string): Promise<{ records: readonly unknown[]; writer: RolloutWriter }>;
  /** Reads without taking the right to append. */
  read(id: string): Promise<readonly unknown[]>;
  /** The most recently changed first. */
  list(filter?: { cwd?: string; limit?: number }): Promise<readonly RolloutSummary[]>;
}
