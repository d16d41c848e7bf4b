import { type AssistantMessage, type AssistantPart, type ContentPart, textOf } from "@windlass/protocol";
import { defined, type JsonObject } from "@windlass/protocol/internal";
import type { Dialect } from "./dialect.ts";

const IMAGE_LEFT_OUT = "[An image is left out here, because this model does not take images.]";

/** The parts as the model can read them: a text-only model gets a notice for each image. */
export function readable(content: readonly ContentPart[], dialect: Dialect): readonly ContentPart[] {
  if (dialect.images) return content;
  return content.map((part) => (part.type === "image" ? { type: "text", text: IMAGE_LEFT_OUT } : part));
}

/** Input parts in wire form. */
export function lowerParts(content: readonly ContentPart[], dialect: Dialect): JsonObject[] {
  return readable(content, dialect).map((part) =>
    part.type === "text"
      ? { type: "input_text", text: part.text }
      : defined({ type: "input_image", image_url: part.url, detail: dialect.imageDetail }),
  );
}

/** A user or developer message in wire form. */
export function inputMessage(role: "user" | "developer", parts: readonly ContentPart[], dialect: Dialect): JsonObject {
  const sent = dialect.capabilities.developer_role ? role : "user";
  return { type: "message", role: sent, content: lowerParts(parts, dialect) };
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
