import { type HistoryItem, type RolloutRecord, rolloutRecordSchema, WindlassError } from "@windlass/protocol";
import { Conversation } from "../history/conversation.ts";
import { actionFor, type NextAction } from "../history/next-action.ts";
import { upgradeRecord } from "./format-1.ts";
import { ROLLOUT_VERSION } from "./journal.ts";
import { positionAfter, seqOf } from "./position.ts";

/** Stored records, checked and in today's format. */
export interface ReadRecords {
  readonly records: readonly RolloutRecord[];
  /** The position of the next record. */
  readonly next: number;
  readonly warning?: string;
}

/** Checks what a store gave, and leaves out repeats and the records before `from`. Damaged records are skipped. */
export function readRecords(id: string, stored: readonly unknown[], from = 0): ReadRecords {
  const { type, version } = (stored[0] ?? {}) as { type?: unknown; version?: unknown };
  if (typeof version === "number" && version > ROLLOUT_VERSION) {
    throw new WindlassError(
      "rollout_invalid",
      `Conversation ${id} is stored in format ${version}, which is newer than this release.`,
      { hint: "Upgrade Windlass to open it." },
    );
  }
  const records: RolloutRecord[] = [];
  let next = type === "session" ? 0 : from;
  let latest = -1;
  let damaged = 0;
  /** The calls that are not known to have started. A damaged record may have been the start of any of them. */
  let unstarted: string[] = [];
  for (const value of stored) {
    const seq = seqOf(value);
    if (seq !== undefined && seq <= latest) continue;
    latest = seq ?? latest;
    next = positionAfter(next, value);
    if (next <= from) continue;
    if (!rolloutRecordSchema.safeParse(value).success) {
      damaged++;
      for (const callId of unstarted.splice(0)) records.push({ type: "call", callId });
      continue;
    }
    const record = value as RolloutRecord;
    if (record.type === "response") {
      unstarted = record.items.flatMap((item) => (item.type === "tool_call" ? item.callId : []));
    }
    if (seq !== undefined) records.push(record);
    else for (const upgraded of upgradeRecord(record, next - 1)) records.push(upgraded);
  }
  if (from === 0 && records.length === 0) {
    throw new WindlassError("rollout_invalid", `Conversation ${id} holds no record that Windlass can read.`);
  }
  const warning = `Skipped ${damaged} damaged record(s) of conversation ${id}; the rest is intact.`;
  return { records, next: Math.max(next, from), ...(damaged > 0 && { warning }) };
}

/** The conversation that these records add up to. `transcript` gets all of its items. */
export function replay(records: readonly RolloutRecord[], transcript?: HistoryItem[]): Conversation {
  const conversation = new Conversation(transcript);
  for (const record of records) conversation.apply(record);
  return conversation;
}

/** What a stored conversation does next. It is pure: the records, as a store gives them, decide alone. */
export function nextAction(stored: readonly unknown[]): NextAction {
  const { id } = (stored[0] ?? {}) as { id?: unknown };
  return actionFor(replay(readRecords(String(id), stored).records));
}
