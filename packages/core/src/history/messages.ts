import type { ContentPart, ContextSection, HistoryItem, InputMessage, ToolCall, ToolResult } from "@windlass/protocol";

/** A message from the engine to the model. With a `key`, a session can tell whether it has sent the message before. */
export function notice(text: string, key?: string): InputMessage {
  return {
    type: "message",
    role: "developer",
    content: [{ type: "text", text }],
    source: "notice",
    ...(key && { key }),
  };
}

/** One version of a context section, as history holds it. */
export function contextMessage({ key, role, text }: ContextSection): InputMessage {
  return { type: "message", role, content: [{ type: "text", text }], source: "context", key };
}

function isPart(part: Partial<ContentPart> | null): boolean {
  return typeof (part?.type === "text" ? part.text : part?.type === "image" ? part.url : undefined) === "string";
}

/** Whether history can hold what a user or a tool gave. Anything else would break every later request and write. */
export function isContent(parts: unknown): boolean {
  return Array.isArray(parts) && parts.every(isPart);
}

/** Whether the user wrote this item. */
export function isUserMessage(item: HistoryItem): item is InputMessage {
  return item.type === "message" && item.source === undefined;
}

/** Whether this item is a version of a context section. */
export function isContextMessage(item: HistoryItem): boolean {
  return item.type === "message" && item.source === "context";
}

/** A failed result that the engine gives in a tool's place. */
export function failedResult({ kind, callId }: ToolCall, text: string): ToolResult {
  return { type: "tool_result", kind, callId, content: [{ type: "text", text }], isError: true };
}

/** For a call that had started when its turn or its process was stopped. */
export const UNKNOWN_OUTCOME =
  "The call was interrupted and its outcome is unknown: it may have run in whole, in part or not at all. Check before you repeat it.";

/** For a call whose turn ended before it could start. */
export const NOT_STARTED = "The call did not run, because its turn ended first.";

/** Drops reasoning, and with it the ids that tie the other items to it on the server. */
export function withoutReasoning(items: readonly HistoryItem[]): HistoryItem[] {
  return items.flatMap((item): HistoryItem[] => {
    if (item.type === "reasoning") return [];
    if (item.type === "message" || item.type === "tool_result") return [item];
    const { id: _id, ...rest } = item;
    return [rest];
  });
}

/** Drops the reasoning that a server accepts only while everything before it is unchanged. */
export function withoutBoundReasoning(items: readonly HistoryItem[]): HistoryItem[] {
  return items.filter((item) => !(item.type === "reasoning" && item.bound));
}
