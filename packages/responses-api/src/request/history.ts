import {
  type ContentPart,
  type HistoryItem,
  type OutputItem,
  qualifiedName,
  type ReasoningItem,
  type ToolCall,
  type ToolResult,
  textOf,
} from "@windlass/protocol";
import {
  asObject,
  defined,
  identifier,
  indexTools,
  isOutputItem,
  type JsonObject,
  parseJson,
  type ToolIndex,
  wireName,
} from "@windlass/protocol/internal";
import { assistantMessage, inputMessage, lowerParts, readable } from "./content.ts";
import type { Dialect } from "./dialect.ts";
import { lowerTools } from "./tools.ts";

/** What lowering remembers of the items so far. */
export interface HistoryState {
  /** How often each call id was used, and the wire id of its latest call. */
  readonly calls: Map<string, { readonly uses: number; readonly wireId: string }>;
  readonly wireIds: Set<string>;
  /** The tools that searches have found. */
  readonly found: ToolIndex;
  /** Who spoke last. Text that leads into a call does not count, since chat templates see the two as one. */
  speaker: "user" | "assistant";
}

/** The state before the first item. */
export function newHistoryState(): HistoryState {
  return { calls: new Map(), wireIds: new Set(), found: new Map(), speaker: "assistant" };
}

const CALL_TYPES = { function: "function_call", freeform: "custom_tool_call", tool_search: "tool_search_call" };
/** OpenAI refuses an id whose prefix belongs to another type of call. */
const ID_PREFIXES = { function: "fc_", freeform: "ctc_", tool_search: "tsc_" };

function wireKind({ kind }: ToolCall | ToolResult, dialect: Dialect): ToolCall["kind"] {
  const native = kind === "freeform" ? !dialect.freeformObstacle : dialect.toolSearch;
  return native ? kind : "function";
}

function isOwn(item: OutputItem, dialect: Dialect): boolean {
  return item.origin !== undefined && item.origin === dialect.origin;
}

/** Whether an item can go back as the provider made it, id and all. */
function isIntact(item: OutputItem, dialect: Dialect): boolean {
  const { capabilities } = dialect;
  if (!isOwn(item, dialect)) return false;
  switch (item.type) {
    case "assistant_message":
      return true;
    case "web_search":
      return capabilities.web_search && item.id !== undefined && item.action !== undefined;
    case "tool_call": {
      const prefix = ID_PREFIXES[wireKind(item, dialect)];
      return Object.values(ID_PREFIXES).every((other) => other === prefix || !item.id?.startsWith(other));
    }
    case "reasoning":
      if (item.id !== undefined && (capabilities.store || (capabilities.encrypted_reasoning && item.encrypted))) {
        return true;
      }
      return capabilities.raw_reasoning && item.raw.length + item.summary.length > 0;
  }
}

/**
 * Which items go back as they were made. A server refuses reasoning without the item that followed it, and that
 * item's id without the reasoning, so ids are sent only from kept reasoning up to the next reasoning or input.
 */
function intactItems(items: readonly HistoryItem[], dialect: Dialect): boolean[] {
  const intact = items.map((item) => isOutputItem(item) && isIntact(item, dialect));
  for (let at = items.length - 1; at >= 0; at--) if (items[at]?.type === "reasoning") intact[at] &&= !!intact[at + 1];
  for (const [at, item] of items.entries()) if (item.type !== "reasoning") intact[at] &&= !!intact[at - 1];
  return intact;
}

function reasoning(item: ReasoningItem, dialect: Dialect): JsonObject {
  const raw = dialect.capabilities.raw_reasoning && item.raw.length > 0;
  return defined({
    type: "reasoning",
    id: item.id,
    summary: item.summary.map((text) => ({ type: "summary_text", text })),
    content: raw ? item.raw.map((text) => ({ type: "reasoning_text", text })) : undefined,
    encrypted_content: item.encrypted,
  });
}

/** Some servers repeat call ids from response to response, and others refuse a history that does. */
function uniqueCallId(item: ToolCall, dialect: Dialect, state: HistoryState): string {
  let uses = state.calls.get(item.callId)?.uses ?? 0;
  let wireId: string;
  do {
    // A gateway may keep state in an id of any length, so its own ids stay as they are.
    if (++uses === 1) wireId = isOwn(item, dialect) ? item.callId : identifier(item.callId);
    else wireId = identifier(`${item.callId}_${uses}`);
  } while (state.wireIds.has(wireId));
  state.calls.set(item.callId, { uses, wireId });
  state.wireIds.add(wireId);
  return wireId;
}

function call(item: ToolCall, id: string | undefined, dialect: Dialect, state: HistoryState): JsonObject {
  const kind = wireKind(item, dialect);
  const common = defined({ type: CALL_TYPES[kind], id, call_id: uniqueCallId(item, dialect, state) });
  if (kind === "tool_search") return { ...common, execution: "client", arguments: asObject(parseJson(item.input)) };
  const named = { ...common, ...wireName(item, dialect.capabilities.namespace_tools) };
  if (kind === "freeform") return { ...named, input: item.input };
  return { ...named, arguments: item.kind === "freeform" ? JSON.stringify({ input: item.input }) : item.input };
}

/** Images that the provider does not take inside a result are added to `displaced`. */
function result(item: ToolResult, dialect: Dialect, state: HistoryState, displaced: ContentPart[]): JsonObject {
  const kind = wireKind(item, dialect);
  const call_id = state.calls.get(item.callId)?.wireId ?? item.callId;
  const found = item.tools ?? [];
  if (kind === "tool_search") {
    indexTools(state.found, found, dialect.capabilities.namespace_tools);
    const tools = lowerTools(found, dialect, true);
    return { type: "tool_search_output", call_id, status: "completed", execution: "client", tools };
  }
  const type = `${CALL_TYPES[kind]}_output`;
  const content = readable(item.content, dialect);
  const images = content.filter((part) => part.type === "image");
  if (images.length > 0 && dialect.capabilities.tool_result_images) {
    return { type, call_id, output: lowerParts(content, dialect) };
  }
  let output = textOf(content, "\n");
  if (!output && found.length > 0) output = `Found: ${found.map(qualifiedName).join(", ")}`;
  if (images.length > 0) {
    displaced.push({ type: "text", text: `Images from the tool call ${call_id}:` }, ...images);
    output += `${output && "\n"}[The images follow in the next user message.]`;
  }
  return { type, call_id, output };
}

/** Puts a filler between two messages of one speaker, for chat templates that refuse them. */
function alternated(lowered: readonly JsonObject[], dialect: Dialect, state: HistoryState): JsonObject[] {
  return lowered.flatMap((item, at): JsonObject[] => {
    const leadsIntoCall = item.role === "assistant" && String(lowered[at + 1]?.type).endsWith("_call");
    if (item.type !== "message" || item.role === "developer" || leadsIntoCall) return [item];
    const repeated = state.speaker === item.role;
    state.speaker = item.role === "user" ? "user" : "assistant";
    if (!repeated) return [item];
    return item.role === "user"
      ? [{ type: "message", role: "assistant", content: "Noted." }, item]
      : [inputMessage("user", [{ type: "text", text: "Go on." }], dialect), item];
  });
}

/** History in wire form. To go on from earlier items, pass their state. */
export function lowerHistory(items: readonly HistoryItem[], dialect: Dialect, state: HistoryState): JsonObject[] {
  const intact = intactItems(items, dialect);
  const lowered: JsonObject[] = [];
  const displaced: ContentPart[] = [];
  for (const [at, item] of items.entries()) {
    const id = intact[at] && isOutputItem(item) ? item.id : undefined;
    switch (item.type) {
      case "message":
        lowered.push(inputMessage(item.role, item.content, dialect));
        break;
      case "assistant_message":
        lowered.push(assistantMessage(item, id, isOwn(item, dialect)));
        break;
      case "reasoning":
        if (intact[at]) lowered.push(reasoning(item, dialect));
        break;
      case "web_search":
        if (intact[at]) lowered.push({ type: "web_search_call", id, status: "completed", action: item.action });
        break;
      case "tool_call":
        lowered.push(call(item, id, dialect, state));
        break;
      case "tool_result":
        lowered.push(result(item, dialect, state, displaced));
        // A message between two results would break servers that translate to chat messages.
        if (displaced.length > 0 && items[at + 1]?.type !== "tool_result") {
          lowered.push(inputMessage("user", displaced.splice(0), dialect));
        }
        break;
      default:
        throw new TypeError("The input holds something that is not a history item.");
    }
  }
  return dialect.alternating ? alternated(lowered, dialect, state) : lowered;
}
