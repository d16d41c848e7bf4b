import type { HistoryItem, ToolCall } from "@windlass/protocol";
import { isOutputItem } from "@windlass/protocol/internal";
import { failedResult, UNKNOWN_OUTCOME } from "./messages.ts";

/** Gives each call a result before the conversation moves on, and drops results that answer no call. */
export function pairCalls(items: readonly HistoryItem[]): HistoryItem[] {
  const paired: HistoryItem[] = [];
  const open = new Map<string, ToolCall>();
  const closeOpenCalls = (): void => {
    for (const call of open.values()) paired.push(failedResult(call, UNKNOWN_OUTCOME));
    open.clear();
  };
  let previous: HistoryItem | undefined;
  for (const item of items) {
    if (item.type === "tool_result") {
      if (!open.delete(item.callId)) continue;
    } else if (!isOutputItem(item) || !isOutputItem(previous)) closeOpenCalls();
    if (item.type === "tool_call") open.set(item.callId, item);
    paired.push(item);
    previous = item;
  }
  closeOpenCalls();
  return paired;
}
