import {
  type HistoryItem,
  type OutputItem,
  type ReasoningItem,
  type ToolCall,
  type ToolResult,
  textOf,
} from "@windlass/protocol";
import { asObject, defined, isOutputItem, isOwn, type JsonObject, parseJson } from "@windlass/protocol/internal";
import { assistantMessage, inputMessage, inputParts } from "./content.ts";
import type { Dialect } from "./dialect.ts";
import { spellTools } from "./tools.ts";

const CALL_TYPES = { function: "function_call", freeform: "custom_tool_call", tool_search: "tool_search_call" };
/** OpenAI refuses an id whose prefix belongs to another type of call. */
const ID_PREFIXES = { function: "fc_", freeform: "ctc_", tool_search: "tsc_" };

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
      const prefix = ID_PREFIXES[item.kind];
      return Object.values(ID_PREFIXES).every((other) => other === prefix || !item.id?.startsWith(other));
    }
    case "reasoning":
      if (item.id !== undefined && (capabilities.store || (capabilities.encrypted_reasoning && item.encrypted))) {
        return true;
      }
      if (!capabilities.raw_reasoning) return false;
      if (item.raw.length > 0 || item.opaque) return true;
      // OpenAI looks reasoning up by its id when it has only a summary, and finds nothing unless it was stored.
      return !capabilities.encrypted_reasoning && (item.summary.length > 0 || item.encrypted !== undefined);
  }
}

/**
 * Which items go back as they were made. A server refuses reasoning without the item that followed it, and that
 * item's id without the reasoning, so ids are sent only from kept reasoning up to the next reasoning or input.
 */
function intactItems(items: readonly HistoryItem[], dialect: Dialect): boolean[] {
  if (!items.some((item) => item.type === "reasoning")) return [];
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
    ...item.opaque,
  });
}

function call(item: ToolCall, id: string | undefined, dialect: Dialect): JsonObject {
  const { kind, callId, name, namespace, input } = item;
  const common = { type: CALL_TYPES[kind], id, call_id: callId, ...(isOwn(item, dialect) && item.opaque) };
  if (kind === "tool_search") return { ...common, execution: "client", arguments: asObject(parseJson(input)) };
  return { ...common, name, namespace, [kind === "freeform" ? "input" : "arguments"]: input };
}

function result({ kind, callId: call_id, content, tools = [] }: ToolResult, dialect: Dialect): JsonObject {
  if (kind === "tool_search") {
    const found = spellTools(tools, dialect, true);
    return { type: "tool_search_output", call_id, status: "completed", execution: "client", tools: found };
  }
  const output = content.some((part) => part.type === "image") ? inputParts(content, dialect) : textOf(content, "\n");
  return { type: `${CALL_TYPES[kind]}_output`, call_id, output };
}

function spellItem(item: HistoryItem, intact: boolean, dialect: Dialect): JsonObject | undefined {
  const id = intact && isOutputItem(item) ? item.id : undefined;
  switch (item.type) {
    case "message":
      return inputMessage(item.role, item.content, dialect);
    case "assistant_message":
      return assistantMessage(item, id, isOwn(item, dialect));
    case "reasoning":
      return intact ? reasoning(item, dialect) : undefined;
    case "web_search":
      return intact ? { type: "web_search_call", id, status: "completed", action: item.action } : undefined;
    case "tool_call":
      return call(item, id, dialect);
    case "tool_result":
      return result(item, dialect);
  }
}

/** Lowered history in wire form. */
export function spellHistory(items: readonly HistoryItem[], dialect: Dialect): JsonObject[] {
  const intact = intactItems(items, dialect);
  return items.map((item, at) => spellItem(item, intact[at] === true, dialect)).filter((entry) => entry !== undefined);
}
