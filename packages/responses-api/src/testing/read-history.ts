import { asObject, asObjects, asText, type JsonObject } from "@windlass/protocol/internal";
import type { RecordedRequest, SentItem } from "./script.ts";

function text(content: unknown): string {
  return (
    asText(content) ??
    asObjects(content)
      .flatMap((part) => asText(part.text) ?? [])
      .join("\n")
  );
}

function message(role: unknown, content: unknown): SentItem[] {
  if (role === "assistant") return text(content) ? [{ type: "assistant", text: text(content) }] : [];
  return role === "system" ? [] : [{ type: "user", text: text(content) }];
}

function call(callId: unknown, name: unknown, input: unknown): SentItem {
  return {
    type: "call",
    callId: String(callId),
    name: String(name),
    text: typeof input === "string" ? input : JSON.stringify(input),
  };
}

function result(callId: unknown, content: unknown): SentItem {
  return { type: "result", callId: String(callId), text: text(content) };
}

function fromResponses(item: JsonObject): SentItem[] {
  const type = String(item.type);
  if (type === "message") return message(item.role, item.content);
  if (type === "reasoning") return [{ type, text: text(item.content) || text(item.summary) }];
  if (!item.call_id) return [];
  if (type.endsWith("_output")) return [result(item.call_id, item.output)];
  return [call(item.call_id, item.name ?? "tool_search", item.arguments ?? item.input)];
}

function fromChat(entry: JsonObject): SentItem[] {
  if (entry.role === "tool") return [result(entry.tool_call_id, entry.content)];
  const thought = asText(entry.reasoning_content);
  return [
    ...(thought ? [{ type: "reasoning", text: thought } as const] : []),
    ...message(entry.role, entry.content),
    ...asObjects(entry.tool_calls).map(({ id, function: given }) =>
      call(id, asObject(given).name, asObject(given).arguments),
    ),
  ];
}

function fromMessages({ role, content }: JsonObject): SentItem[] {
  const blocks = asObjects(content);
  if (role === "user" && blocks[0]?.type !== "tool_result") return message(role, content);
  return blocks.flatMap((block): SentItem[] => {
    if (block.type === "tool_use") return [call(block.id, block.name, block.input)];
    if (block.type === "tool_result") return [result(block.tool_use_id, block.content)];
    return block.type === "thinking" ? [{ type: "reasoning", text: String(block.thinking) }] : message(role, [block]);
  });
}

/** A request's history in one form, whichever wire it came on. */
export function readHistory({ wire, body }: Pick<RecordedRequest, "wire" | "body">): SentItem[] {
  if (wire === "responses") return asObjects(body.input).flatMap(fromResponses);
  return asObjects(body.messages).flatMap(wire === "chat" ? fromChat : fromMessages);
}
