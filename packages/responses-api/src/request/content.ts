import { type AssistantMessage, type AssistantPart, type ContentPart, textOf } from "@windlass/protocol";
import { defined, type JsonObject } from "@windlass/protocol/internal";
import type { Dialect } from "./dialect.ts";

/** Input parts in wire form. */
export function inputParts(content: readonly ContentPart[], dialect: Dialect): JsonObject[] {
  return content.map((part) =>
    part.type === "text"
      ? { type: "input_text", text: part.text }
      : defined({ type: "input_image", image_url: part.url, detail: dialect.imageDetail }),
  );
}

/** A user or developer message in wire form. */
export function inputMessage(role: "user" | "developer", parts: readonly ContentPart[], dialect: Dialect): JsonObject {
  return { type: "message", role, content: inputParts(parts, dialect) };
}

function outputPart(part: AssistantPart): JsonObject {
  if (part.type === "refusal") return { type: "refusal", refusal: part.text };
  const annotations = (part.citations ?? []).map(({ url, title = "", startIndex = 0, endIndex = 0 }) => ({
    type: "url_citation",
    url,
    title,
    start_index: startIndex,
    end_index: endIndex,
  }));
  return { type: "output_text", text: part.text, annotations, logprobs: [] };
}

/** An assistant message in wire form. Without an id, plain text is the one form that every server takes. */
export function assistantMessage(item: AssistantMessage, id: string | undefined, own: boolean): JsonObject {
  const message = { type: "message", role: "assistant", phase: own ? item.phase : undefined };
  if (id === undefined) return defined({ ...message, content: textOf(item.content) });
  return defined({ ...message, id, status: "completed", content: item.content.map(outputPart) });
}
