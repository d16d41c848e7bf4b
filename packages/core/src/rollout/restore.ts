import { type RolloutRecord, rolloutRecordSchema, WindlassError } from "@windlass/protocol";
import { Conversation } from "../history/conversation.ts";
import { pairCalls } from "../history/pair-calls.ts";
import { ROLLOUT_VERSION } from "./journal.ts";

/** Rebuilds a conversation. Damaged records are skipped, and counted in the warning. */
export function restore(id: string, records: readonly unknown[]): { conversation: Conversation; warning?: string } {
  const { version } = (records[0] ?? {}) as { version?: unknown };
  if (typeof version === "number" && version > ROLLOUT_VERSION) {
    throw new WindlassError(
      "rollout_invalid",
      `Conversation ${id} is stored in format ${version}, which is newer than this release.`,
      {
        hint: "Upgrade Windlass to open it.",
      },
    );
  }
  const conversation = new Conversation();
  let damaged = 0;
  for (const record of records) {
    if (rolloutRecordSchema.safeParse(record).success) conversation.apply(record as RolloutRecord);
    else damaged++;
  }
  if (damaged === records.length) {
    throw new WindlassError("rollout_invalid", `Conversation ${id} holds no record that Windlass can read.`);
  }
  // The same records always give the same repair, so it need not be stored.
  conversation.items = pairCalls(conversation.items);
  if (damaged === 0) return { conversation };
  return { conversation, warning: `Skipped ${damaged} damaged record(s) of conversation ${id}; the rest is intact.` };
}
