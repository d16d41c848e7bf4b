import type { HistoryItem, RolloutRecord } from "@windlass/protocol";
import { isOutputItem, MASKED } from "@windlass/protocol/internal";
import { isUserMessage } from "../history/messages.ts";
import { pairCalls } from "../history/pair-calls.ts";

function isMasked(item: HistoryItem): boolean {
  return "content" in item && item.content.some((part) => part.type === "text" && part.text.includes(MASKED));
}

/**
 * What a record of format 1 means in format 2. Format 1 kept everything in `items` records. It did not say when a
 * call started, so each counts as started, and each message from the user counts as a turn.
 */
export function upgradeRecord(record: RolloutRecord, seq: number): RolloutRecord[] {
  if (record.type === "reset") return [{ ...record, items: pairCalls(record.items) }];
  if (record.type !== "items" || record.items.length === 0) return [record];
  const { items, usage } = record;
  const masked = items.some(isMasked);
  if (items.every(isOutputItem)) {
    const calls = items.flatMap((item) =>
      item.type === "tool_call" ? { type: "call" as const, callId: item.callId } : [],
    );
    return [{ type: "response", items, usage }, ...(calls.length > 0 ? calls : [{ type: "end" as const }])];
  }
  if (items.every((item) => item.type === "tool_result"))
    return items.map((item) => ({ type: "result", item, masked }));
  if (items.every((item) => item.type === "message") && items.some(isUserMessage)) {
    return [{ type: "turn", id: `turn-${seq}`, items, masked }];
  }
  return [{ ...record, items: pairCalls(items), masked }];
}
