import {
  type AssistantMessage,
  type AssistantPart,
  type Citation,
  type MapperContext,
  type OutputItem,
  qualifiedName,
  type ReasoningItem,
  type ToolCall,
} from "@windlass/protocol";
import {
  asCount,
  asObject,
  asObjects,
  asText,
  defined,
  isObject,
  type JsonObject,
  malformedError,
  parseJson,
  raiseCall,
  signedByClaude,
} from "@windlass/protocol/internal";
import { LITE_NAMESPACE } from "../request/dialect.ts";
import type { Part, Slot } from "./slots.ts";

/** The fields in which gateways keep an upstream model's signature. They go back with the item. */
const OPAQUE_FIELDS = ["signature", "format", "thought_signature", "extra_content", "provider_specific_fields"];

function opaqueFields(slot: Slot): JsonObject | undefined {
  let opaque: JsonObject | undefined;
  for (const field of OPAQUE_FIELDS) {
    const value = slot.done?.[field] ?? slot.listed?.[field];
    if (value) opaque = { ...opaque, [field]: value };
  }
  return opaque;
}

function streamed(slot: Slot, ...kinds: Part["kind"][]): Part[] {
  return [...slot.parts.values()].filter((part) => kinds.includes(part.kind) && part.text !== "");
}

/** The first of these lists that is not empty. */
function firstSaid<Entry>(...accounts: Entry[][]): Entry[] {
  return accounts.find((account) => account.length > 0) ?? [];
}

function citations(annotations: unknown): Citation[] {
  return asObjects(annotations).flatMap(({ url, title, start_index, end_index }) =>
    typeof url === "string"
      ? defined({ url, title: asText(title), startIndex: asCount(start_index), endIndex: asCount(end_index) })
      : [],
  );
}

function messageParts(content: unknown): AssistantPart[] {
  return asObjects(typeof content === "string" ? [{ text: content }] : content).flatMap((part): AssistantPart[] => {
    const text = asText(part.refusal) ?? asText(part.text);
    if (text === undefined) return [];
    if (part.type === "refusal") return [{ type: "refusal", text }];
    const cited = citations(part.annotations);
    return [{ type: "text", text, ...(cited.length > 0 && { citations: cited }) }];
  });
}

/** A message, from its finished form or else from its deltas. */
export function raiseMessage(slot: Slot): AssistantMessage {
  const fromDeltas = streamed(slot, "text", "refusal").map(
    ({ kind, text }): AssistantPart => ({ type: kind === "text" ? kind : "refusal", text }),
  );
  const content = firstSaid(messageParts(slot.done?.content), messageParts(slot.listed?.content), fromDeltas);
  const phase = slot.done?.phase ?? slot.listed?.phase ?? slot.added?.phase;
  return { type: "assistant_message", content, ...((phase === "commentary" || phase === "final_answer") && { phase }) };
}

/** Reasoning, from its finished form or else from its deltas. */
export function raiseReasoning(slot: Slot): ReasoningItem {
  const texts = (parts: unknown): string[] => asObjects(parts).flatMap((part) => asText(part.text) ?? []);
  const { done, listed } = slot;
  const summary = firstSaid(texts(done?.summary), texts(listed?.summary));
  const raw = firstSaid(texts(done?.content), texts(listed?.content));
  const told = summary.length + raw.length > 0;
  return defined({
    type: "reasoning",
    summary: told ? summary : texts(streamed(slot, "summary")),
    raw: told ? raw : texts(streamed(slot, "raw")),
    encrypted: asText(done?.encrypted_content) ?? asText(listed?.encrypted_content),
    bound: signedByClaude(done ?? listed ?? {}) || undefined,
  });
}

function inputOf(item: JsonObject | undefined): string | undefined {
  const input = item?.arguments ?? item?.input;
  return isObject(input) ? JSON.stringify(input) : asText(input);
}

function readCall(slot: Slot, item: JsonObject, context: MapperContext): ToolCall {
  const [part] = slot.parts.values();
  const given = inputOf(slot.done) ?? inputOf(slot.listed) ?? asText(part?.text) ?? inputOf(slot.added);
  const custom = item.type === "custom_tool_call";
  const finished =
    slot.done || slot.listed || part?.done || (slot.family === "call" && !custom && isObject(parseJson(given ?? "")));
  if (!finished) throw malformedError("a call that it never finished", context);
  const callId = asText(item.call_id) ?? asText(slot.added?.call_id) ?? asText(item.id) ?? `call_${slot.ordinal}`;
  const input = given ?? (custom ? "" : "{}");
  if (slot.family !== "call") return { type: "tool_call", kind: "tool_search", callId, name: "tool_search", input };

  const name = asText(item.name) ?? asText(slot.added?.name);
  if (name === undefined) throw malformedError("a call with no name", context);
  const kind = custom ? "freeform" : "function";
  const namespace = asText(item.namespace);
  const bare: ToolCall = { type: "tool_call", kind, callId, name, input };
  const call = namespace && namespace !== LITE_NAMESPACE ? { ...bare, namespace } : bare;
  return raiseCall(
    call,
    context.findTool?.(qualifiedName({ name, namespace })) ?? context.findTool?.(qualifiedName(call)),
  );
}

function raiseContent(slot: Slot, item: JsonObject, context: MapperContext): OutputItem | undefined {
  switch (slot.family) {
    case "message":
      return raiseMessage(slot);
    case "reasoning":
      return raiseReasoning(slot);
    case "call":
      return readCall(slot, item, context);
    case "tool_search_call":
      return item.execution === "client" ? readCall(slot, item, context) : undefined;
    case "web_search_call": {
      const action = isObject(item.action) ? item.action : undefined;
      // xAI gives the query as arguments instead of an action.
      const query = asText((action ?? asObject(parseJson(inputOf(item) ?? ""))).query);
      return defined({ type: "web_search", query, action });
    }
    default:
      return undefined;
  }
}

/** The history item for a slot, or undefined for a type that Windlass does not handle. */
export function raiseItem(slot: Slot, context: MapperContext): OutputItem | undefined {
  const item = slot.done ?? slot.listed ?? slot.added ?? {};
  const raised = raiseContent(slot, item, context);
  return (
    raised &&
    Object.assign(raised, defined({ id: asText(item.id), origin: context.origin, opaque: opaqueFields(slot) }))
  );
}
