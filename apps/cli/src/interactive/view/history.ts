import { type HistoryItem, type ToolCall, textOf } from "@windlass/protocol";
import type { ReasoningKinds } from "../../exec/report.ts";
import type { Style } from "../../text/color.ts";
import { plural } from "../../text/format.ts";
import { markdown } from "./markdown.ts";
import { notice, sources, userMessage, webSearch } from "./messages.ts";
import { type Block, stack } from "./rows.ts";
import { ToolCell } from "./tool-cell.ts";

const SHOWN_ITEMS = 300;

function pastCall(style: Style, call: ToolCall, isError: boolean): Block {
  const input: unknown = call.kind === "freeform" ? call.input : JSON.parse(call.input);
  const cell = new ToolCell(style, { name: call.namespace ? `${call.namespace}.${call.name}` : call.name, input });
  cell.complete({ content: [], isError, durationMs: 0 });
  return cell.render;
}

/** What the user wrote in a conversation, oldest first. */
export function pastPrompts(history: readonly HistoryItem[]): string[] {
  return history.flatMap((item) =>
    item.type === "message" && item.role === "user" && !item.source ? textOf(item.content, "\n") : [],
  );
}

/** The end of a stored conversation: its messages, and its calls without their output. */
export function historyBlock(style: Style, history: readonly HistoryItem[], reasoning: ReasoningKinds): Block {
  const items = history.slice(-SHOWN_ITEMS);
  const blocks = items.map((item, index): Block | false => {
    switch (item.type) {
      case "message": {
        if (item.source === "summary") return notice(style, "The conversation was compacted here.");
        const images = item.content.filter((part) => part.type === "image").length;
        return item.role === "user" && !item.source && userMessage(style, textOf(item.content, "\n"), images);
      }
      case "assistant_message": {
        const citations = item.content.flatMap((part) => (part.type === "text" && part.citations) || []);
        return stack(markdown(style, "answer", textOf(item.content)), sources(style, citations));
      }
      case "reasoning":
        return markdown(style, "reasoning", reasoning.flatMap((kind) => item[kind]).join("\n\n"));
      case "web_search":
        return webSearch(style, item);
      case "tool_call": {
        const result = items.slice(index).find((later) => later.type === "tool_result" && later.callId === item.callId);
        return pastCall(style, item, result?.type === "tool_result" && result.isError === true);
      }
      default:
        return false;
    }
  });
  const hidden = history.length - items.length;
  return stack(hidden > 0 && notice(style, `${plural(hidden, "earlier item")} not shown.`), ...blocks);
}
