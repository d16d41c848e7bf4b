import type { ContentPart, OutputItem, RequestTarget, ToolResult } from "@windlass/protocol";
import { asObject, isOwn, type JsonObject, parseJson } from "@windlass/protocol/internal";
import type { Spelling } from "../conversation.ts";

/** Anthropic refuses a text block that is empty or only white space. */
function textBlocks(text: string): JsonObject[] {
  return /\S/.test(text) ? [{ type: "text", text }] : [];
}

function imageBlock(url: string): JsonObject {
  const [header, media_type] = /^data:([^;,]+)[^,]*;base64,/.exec(url) ?? [];
  const source = header ? { type: "base64", media_type, data: url.slice(header.length) } : { type: "url", url };
  return { type: "image", source };
}

function inputBlocks(parts: readonly ContentPart[]): JsonObject[] {
  return parts.flatMap((part) => (part.type === "text" ? textBlocks(part.text) : [imageBlock(part.url)]));
}

function outputBlocks(item: OutputItem, target: RequestTarget): JsonObject[] {
  switch (item.type) {
    case "assistant_message":
      return item.content.flatMap((part) => textBlocks(part.text));
    case "tool_call":
      return [{ type: "tool_use", id: item.callId, name: item.name, input: asObject(parseJson(item.input)) }];
    case "reasoning":
      if (!item.opaque || !target.capabilities.raw_reasoning || !isOwn(item, target)) return [];
      if (item.opaque.data) return [{ type: "redacted_thinking", data: item.opaque.data }];
      return [{ type: "thinking", thinking: item.summary.join(""), signature: item.opaque.signature }];
    case "web_search":
      return [];
  }
}

function resultBlock({ callId, content: parts, isError }: ToolResult): JsonObject {
  const content = inputBlocks(parts);
  // The API refuses an error result with no content.
  if (content.length === 0) content.push({ type: "text", text: "(no output)" });
  return { type: "tool_result", tool_use_id: callId, content, ...(isError && { is_error: true }) };
}

/** How Messages spells lowered history. */
export function messagesSpelling(target: RequestTarget): Spelling {
  return {
    input(message) {
      const content = inputBlocks(message.content);
      return [{ role: "user", content: content.length > 0 ? content : textBlocks("(empty)") }];
    },
    response(items) {
      const content = items.flatMap((item) => outputBlocks(item, target));
      return content.some(({ type }) => type === "text" || type === "tool_use") ? [{ role: "assistant", content }] : [];
    },
    results: (results) => [{ role: "user", content: results.map(resultBlock) }],
  };
}
