import type { Usage } from "@windlass/protocol";
import type { JsonObject } from "@windlass/protocol/internal";
import type { RecordedRequest, ScriptedCall, ScriptedItem, ScriptedResponse } from "./script.ts";
import { flatCall, pieces, scriptedItems, scriptedUsage } from "./script-items.ts";

/** An item as it is added, the events in between, and the item when it is done. */
interface Streamed {
  readonly added: JsonObject;
  readonly events: readonly JsonObject[];
  readonly done: JsonObject;
}

function deltas(type: string, text: string | readonly string[], fields?: JsonObject): JsonObject[] {
  return pieces(text).map((delta) => ({ type: `response.${type}.delta`, ...fields, delta }));
}

function message(
  id: string,
  type: "output_text" | "refusal",
  text: string | readonly string[],
  phase?: string,
): Streamed {
  const whole = typeof text === "string" ? text : text.join("");
  const field = type === "refusal" ? "refusal" : "text";
  const part = { type, [field]: whole, ...(type === "output_text" && { annotations: [], logprobs: [] }) };
  const item = { id: `msg_${id}`, type: "message", role: "assistant", phase };
  const events = [
    { type: "response.content_part.added", content_index: 0, part: { ...part, [field]: "" } },
    ...deltas(type, text, { content_index: 0 }),
    { type: `response.${type}.done`, content_index: 0, [field]: whole },
    { type: "response.content_part.done", content_index: 0, part },
  ];
  const added = { ...item, status: "in_progress", content: [] };
  return { added, events, done: { ...item, status: "completed", content: [part] } };
}

function reasoning(id: string, text: string, encrypted: string | undefined): Streamed {
  const part = { type: "summary_text", text };
  const added = { id: `rs_${id}`, type: "reasoning", summary: [] };
  const events = [
    { type: "response.reasoning_summary_part.added", summary_index: 0, part: { ...part, text: "" } },
    ...deltas("reasoning_summary_text", text, { summary_index: 0 }),
    { type: "response.reasoning_summary_text.done", summary_index: 0, text },
    { type: "response.reasoning_summary_part.done", summary_index: 0, part },
  ];
  return { added, events, done: { ...added, summary: [part], encrypted_content: encrypted } };
}

function call(id: string, scripted: ScriptedCall, request: RecordedRequest["body"]): Streamed {
  const call_id = scripted.callId ?? `call_${id}`;
  if ("toolSearch" in scripted) {
    const item = { id: `tsc_${id}`, type: "tool_search_call", call_id, execution: "client" };
    const done = { ...item, status: "completed", arguments: scripted.toolSearch };
    return { added: { ...item, status: "in_progress", arguments: {} }, events: [], done };
  }
  const { name, namespace } = scripted;
  const asFunction = request.tools?.some((tool) => tool.name === name && tool.type === "function");
  const custom = "input" in scripted && !asFunction;
  const text = custom ? scripted.input : flatCall(scripted).text;
  const [prefix, type, field] = custom ? ["ctc", "custom_tool_call", "input"] : ["fc", "function_call", "arguments"];
  const item = { id: `${prefix}_${id}`, type, call_id, name, namespace };
  return {
    added: { ...item, status: "in_progress", [field]: "" },
    events: [...deltas(`${type}_${field}`, text), { type: `response.${type}_${field}.done`, [field]: text }],
    done: { ...item, status: "completed", [field]: text },
  };
}

function streamed(id: string, item: ScriptedItem, request: RecordedRequest["body"]): Streamed {
  if ("text" in item) return message(id, "output_text", item.text, item.phase);
  if ("refusal" in item) return message(id, "refusal", item.refusal);
  if ("item" in item) return { added: item.item, events: [], done: item.item };
  if (!("reasoning" in item)) return call(id, item, request);
  const asked = Array.isArray(request.include) && request.include.includes("reasoning.encrypted_content");
  return reasoning(id, item.reasoning, item.encrypted ?? (asked ? `encrypted-${id}` : undefined));
}

function usage(counts: Usage | undefined): unknown {
  if (!counts) return null;
  return {
    input_tokens: counts.inputTokens,
    input_tokens_details: { cached_tokens: counts.cachedInputTokens, cache_write_tokens: counts.cacheWriteInputTokens },
    output_tokens: counts.outputTokens,
    output_tokens_details: { reasoning_tokens: counts.reasoningTokens },
    total_tokens: counts.totalTokens,
    cost: counts.cost,
  };
}

/** The wire events of a scripted response, as OpenAI streams them. `index` makes its ids unique. */
export function scriptedEvents(
  script: ScriptedResponse,
  request: Pick<RecordedRequest, "body" | "raw">,
  index: number,
): JsonObject[] {
  const items = scriptedItems(script).map((item, at) => streamed(`${index}_${at}`, item, request.body));
  const output = items.map((item) => item.done);
  const response = { id: `resp_${index}`, object: "response", model: request.body.model };
  const status = script.failed ? "failed" : script.incomplete ? "incomplete" : "completed";
  const ended = {
    ...response,
    status,
    output,
    error: script.failed ?? null,
    incomplete_details: script.incomplete ? { reason: script.incomplete } : null,
    usage: usage(scriptedUsage(script, request.raw, output)),
    end_turn: script.endTurn,
  };
  return [
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    ...items.flatMap(({ added, events, done }, output_index) => [
      { type: "response.output_item.added", output_index, item: added },
      ...events.map((event) => ({ ...event, item_id: done.id, output_index })),
      { type: "response.output_item.done", output_index, item: done },
    ]),
    { type: `response.${status}`, response: ended },
  ].map((event, sequence_number) => ({ ...event, sequence_number }));
}
