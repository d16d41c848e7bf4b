import { type CallDescription, type HistoryItem, type ToolCall, type TurnEvent, textOf } from "@windlass/protocol";
import type { Update } from "./items.ts";
import { DisplayReducer, type ReasoningKinds } from "./reducer.ts";

/**
 * Rebuilds the event that a stored item once caused. A result's text is left out, since it was written for the model.
 */
function eventOf(
  item: Exclude<HistoryItem, { type: "message" }>,
  describe: (call: ToolCall) => CallDescription,
): TurnEvent {
  switch (item.type) {
    case "assistant_message": {
      const citations = item.content.flatMap((part) => (part.type === "text" && part.citations) || []);
      return { type: "message", text: textOf(item.content), phase: item.phase, citations };
    }
    case "reasoning":
      return { type: "reasoning", summary: item.summary.join("\n\n"), raw: item.raw.join("\n\n") };
    case "web_search":
      return item;
    case "tool_call":
      return {
        type: "tool.started",
        callId: item.callId,
        name: item.name,
        input: item.input,
        description: describe(item),
      };
    case "tool_result": {
      const { callId, isError = false } = item;
      return { type: "tool.completed", callId, name: "", content: [], isError, durationMs: 0 };
    }
  }
}

/** A stored conversation as front ends show it: its messages, and its calls without their output. */
export function* historyUpdates(
  history: readonly HistoryItem[],
  reasoning: ReasoningKinds,
  describe: (call: ToolCall) => CallDescription,
): Generator<Update> {
  const reducer = new DisplayReducer(reasoning);
  for (const item of history) {
    if (item.type !== "message") {
      const update = reducer.reduce(eventOf(item, describe));
      if (update) yield update;
    } else if (item.source === "summary") {
      yield { type: "notice", level: "info", text: "The conversation was compacted here." };
    } else if (item.role === "user" && !item.source) {
      const images = item.content.filter((part) => part.type === "image").length;
      yield { type: "prompt", text: textOf(item.content, "\n"), images };
    }
  }
}
