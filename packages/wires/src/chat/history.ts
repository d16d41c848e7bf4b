import {
  type ContentPart,
  type OutputItem,
  type ReasoningItem,
  type RequestTarget,
  type ToolCall,
  textOf,
} from "@windlass/protocol";
import { isOwn, type JsonObject } from "@windlass/protocol/internal";
import type { Spelling } from "../conversation.ts";

/** Gemini accepts this in place of the signature of a call that another model made. */
const NO_SIGNATURE = { extra_content: { google: { thought_signature: "skip_thought_signature_validator" } } };

/** Plain text is what every server takes. A cache mark needs a part to sit on, wherever it may come to be. */
function content(parts: readonly ContentPart[], target: RequestTarget): string | JsonObject[] {
  const filled = parts.filter((part) => part.type === "image" || part.text !== "");
  const needsParts = filled.some((part) => part.type === "image" || target.capabilities.cache_control);
  if (!needsParts) return textOf(filled, "\n");
  return filled.map((part) =>
    part.type === "text" ? { type: "text", text: part.text } : { type: "image_url", image_url: { url: part.url } },
  );
}

function call(item: ToolCall, target: RequestTarget): JsonObject {
  const unsigned = target.capabilities.thought_signatures ? NO_SIGNATURE : undefined;
  const signature = isOwn(item, target) ? item.opaque : unsigned;
  return { id: item.callId, type: "function", function: { name: item.name, arguments: item.input }, ...signature };
}

/** Reasoning goes back in the field that it came in, which the mapper notes as `field`. */
function reasoningFields({ opaque = {}, raw, summary }: ReasoningItem, said: string): JsonObject {
  const { field, ...signatures } = opaque;
  const text = [...raw, ...summary].join("");
  if (typeof field !== "string") return signatures;
  if (field !== "content") return { [field]: text, ...signatures };
  const thinking = { type: "thinking", thinking: [{ type: "text", text }] };
  return { content: said ? [thinking, { type: "text", text: said }] : [thinking], ...signatures };
}

/** One assistant message holds a response's reasoning, text and calls. */
function response(items: readonly OutputItem[], target: RequestTarget): JsonObject[] {
  const { capabilities } = target;
  const said = items.flatMap((item) => (item.type === "assistant_message" ? textOf(item.content) : [])).join("\n\n");
  const calls = items.filter((item) => item.type === "tool_call").map((item) => call(item, target));
  if (said === "" && calls.length === 0) return [];
  const reasoning = items.filter((item) => item.type === "reasoning").find((item) => isOwn(item, target));
  return [
    {
      role: "assistant",
      content: said || null,
      ...(capabilities.reasoning_content && { reasoning_content: "" }),
      ...(capabilities.raw_reasoning && reasoning && reasoningFields(reasoning, said)),
      ...(calls.length > 0 && { tool_calls: calls }),
    },
  ];
}

/** How Chat Completions spells lowered history. */
export function chatSpelling(target: RequestTarget): Spelling {
  return {
    input: (message) => [{ role: message.role, content: content(message.content, target) }],
    response: (items) => response(items, target),
    results: (results) =>
      results.map((result) => ({
        role: "tool",
        tool_call_id: result.callId,
        content: content(result.content, target),
      })),
  };
}
