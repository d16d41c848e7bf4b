import type {
  FunctionToolSpec,
  HistoryItem,
  InputMessage,
  OutputItem,
  ProviderCapabilities,
  RequestCompiler,
  ToolResult,
  ToolSpec,
} from "@windlass/protocol";
import { asObjects, isOutputItem, type JsonObject, type Lowering } from "@windlass/protocol/internal";

/** What only the Responses API can express. */
export const RESPONSES_ONLY: readonly (keyof ProviderCapabilities)[] = [
  "freeform_tools",
  "namespace_tools",
  "web_search",
  "tool_search",
  "stream_options",
  "responses_lite",
  "client_metadata",
  "websockets",
];

/** Asks Claude to cache the request up to and including the block that has it. */
export const CACHE_MARK = { cache_control: { type: "ephemeral" } } as const;

/** How a wire spells each part of a conversation as messages. */
export interface Spelling {
  input(message: InputMessage): JsonObject[];
  /** All the items of one response. */
  response(items: readonly OutputItem[]): JsonObject[];
  /** All the results of one response. */
  results(results: readonly ToolResult[]): JsonObject[];
}

/** The tools of a lowering, which are all functions on a wire that lacks {@link RESPONSES_ONLY}. */
export function functionTools(tools: readonly ToolSpec[]): FunctionToolSpec[] {
  return tools.filter((tool) => tool.kind === "function");
}

function spell(items: readonly HistoryItem[], spelling: Spelling): JsonObject[] {
  const messages: JsonObject[] = [];
  const response: OutputItem[] = [];
  const results: ToolResult[] = [];
  for (const [at, item] of items.entries()) {
    const next = items[at + 1];
    if (item.type === "message") {
      messages.push(...spelling.input(item));
    } else if (item.type === "tool_result") {
      results.push(item);
      if (next?.type !== "tool_result") messages.push(...spelling.results(results.splice(0)));
    } else {
      response.push(item);
      if (!isOutputItem(next)) messages.push(...spelling.response(response.splice(0)));
    }
  }
  return messages;
}

function marked(message: JsonObject): JsonObject {
  const blocks = asObjects(message.content);
  if (blocks.length === 0) return message;
  return { ...message, content: blocks.with(-1, { ...blocks.at(-1), ...CACHE_MARK }) };
}

/**
 * Turns history into a list of messages that only grows. Messages of one speaker are never merged, because that would
 * change what an earlier request sent.
 *
 * With `cacheMarks`, two messages are marked: the last, which writes the cache, and the one that ended the previous
 * request, which reads it however many blocks have come since. Both marks move, so those messages stay pending.
 */
export function messageList(
  lowering: Lowering,
  spelling: Spelling,
  cacheMarks: boolean,
): Pick<RequestCompiler, "append" | "pending"> {
  const added = (items: readonly HistoryItem[]): JsonObject[] => spell(lowering.history(items), spelling);
  if (!cacheMarks) return { append: added };
  let pending: JsonObject[] = [];
  const endsRequest = (message: JsonObject, at: number): boolean =>
    message.role !== "assistant" && (pending[at + 1]?.role ?? "assistant") === "assistant";
  return {
    append(items) {
      pending = pending.concat(added(items));
      const ends = pending.flatMap((message, at) => (endsRequest(message, at) ? at : []));
      return pending.splice(0, ends.at(-2) ?? 0);
    },
    pending: () => pending.map((message, at) => (endsRequest(message, at) ? marked(message) : message)),
  };
}
