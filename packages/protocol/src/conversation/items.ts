import type { CallableToolSpec } from "../tools/spec.ts";

/** Plain text. */
export interface TextPart {
  readonly type: "text";
  readonly text: string;
}

/** An image, as a data URL or a URL that the provider can fetch. */
export interface ImagePart {
  readonly type: "image";
  readonly url: string;
}

/** What a user or a tool can give a model. */
export type ContentPart = TextPart | ImagePart;

/** A source that the model cited. The offsets are into the part's text. */
export interface Citation {
  readonly url: string;
  readonly title?: string;
  readonly startIndex?: number;
  readonly endIndex?: number;
}

/** What a model can say. */
export type AssistantPart =
  | { readonly type: "text"; readonly text: string; readonly citations?: readonly Citation[] }
  | { readonly type: "refusal"; readonly text: string };

/** Input from the user or from the engine. */
export interface InputMessage {
  readonly type: "message";
  readonly role: "user" | "developer";
  readonly content: readonly ContentPart[];
  /** Absent on what the user wrote. A `context` message is one version of the section that `key` names. */
  readonly source?: "context" | "summary" | "notice";
  readonly key?: string;
}

/** Ids, signatures and encrypted content mean something only to the provider that made them, which `origin` names. */
interface ProviderMade {
  readonly id?: string;
  readonly origin?: string;
  /** What else that provider wants back with the item, such as a signature. Only its wire reads this. */
  readonly opaque?: Readonly<Record<string, unknown>>;
}

/** A message from the model. */
export interface AssistantMessage extends ProviderMade {
  readonly type: "assistant_message";
  readonly content: readonly AssistantPart[];
  readonly phase?: "commentary" | "final_answer";
}

/** The model's reasoning. It belongs with the item that follows it. */
export interface ReasoningItem extends ProviderMade {
  readonly type: "reasoning";
  readonly summary: readonly string[];
  readonly raw: readonly string[];
  readonly encrypted?: string;
  /** Set when the signature covers all that came before. Whatever rewrites earlier history must drop this item. */
  readonly bound?: true;
}

/** The model's request to run a tool. */
export interface ToolCall extends ProviderMade {
  readonly type: "tool_call";
  readonly kind: "function" | "freeform" | "tool_search";
  /** Not always unique in a conversation: some servers count from zero in each response. */
  readonly callId: string;
  readonly name: string;
  readonly namespace?: string;
  /** Raw text for a freeform call, else JSON text. It may be malformed on arrival, but never in history. */
  readonly input: string;
}

/** The answer to the nearest earlier {@link ToolCall} with the same `callId`, whose `kind` it repeats. */
export interface ToolResult {
  readonly type: "tool_result";
  readonly kind: ToolCall["kind"];
  readonly callId: string;
  readonly content: readonly ContentPart[];
  readonly isError?: boolean;
  /** What a `tool_search` call found. */
  readonly tools?: readonly CallableToolSpec[];
}

/** A search that the provider ran itself. */
export interface WebSearchItem extends ProviderMade {
  readonly type: "web_search";
  readonly query?: string;
  readonly action?: Readonly<Record<string, unknown>>;
}

/** What a response can hold. */
export type OutputItem = AssistantMessage | ReasoningItem | ToolCall | WebSearchItem;

/** One immutable entry of a conversation: plain JSON, in no provider's dialect. */
export type HistoryItem = InputMessage | OutputItem | ToolResult;

/** Whether the model made this item. */
export function isOutputItem(item: HistoryItem | undefined): item is OutputItem {
  return item !== undefined && item.type !== "message" && item.type !== "tool_result";
}

/** Whether this item holds an image. */
export function hasImage(item: HistoryItem): item is InputMessage | ToolResult {
  return "content" in item && item.content.some((part) => part.type === "image");
}

/** The text of some parts, refusals included and images left out. */
export function textOf(content: readonly (ContentPart | AssistantPart)[], separator = ""): string {
  let text: string | undefined;
  for (const part of content)
    if (part.type !== "image") text = text === undefined ? part.text : text + separator + part.text;
  return text ?? "";
}
