import type { JsonObject } from "@windlass/protocol/internal";
import type { RecordedRequest, ScriptedItem, ScriptedResponse } from "./script.ts";
import { flatCall, pieces, scriptedItems, scriptedUsage } from "./script-items.ts";

const STOP_REASONS: Readonly<Record<string, string>> = { max_output_tokens: "max_tokens", content_filter: "refusal" };

function block(id: string, item: ScriptedItem): { start: JsonObject; deltas: JsonObject[] } {
  if ("item" in item) return { start: item.item, deltas: [] };
  if ("text" in item || "refusal" in item) {
    const deltas = pieces("text" in item ? item.text : item.refusal).map((text) => ({ type: "text_delta", text }));
    return { start: { type: "text", text: "" }, deltas };
  }
  if ("reasoning" in item) {
    const deltas = pieces(item.reasoning).map((thinking) => ({ type: "thinking_delta", thinking }));
    const signed = { type: "signature_delta", signature: item.encrypted ?? `signature-${id}` };
    return { start: { type: "thinking", thinking: "", signature: "" }, deltas: [...deltas, signed] };
  }
  const { name, text } = flatCall(item);
  const deltas = pieces(text).map((partial_json) => ({ type: "input_json_delta", partial_json }));
  return { start: { type: "tool_use", id: item.callId ?? `call_${id}`, name, input: {} }, deltas };
}

/** The events of a scripted response, as Anthropic's Messages API streams them. */
export function messagesEvents(script: ScriptedResponse, request: RecordedRequest, index: number): JsonObject[] {
  const items = scriptedItems(script);
  const blocks = items.map((item, at) => block(`${index}_${at}`, item));
  const counts = scriptedUsage(script, request.raw, items);
  const usage = counts && {
    input_tokens: counts.inputTokens - counts.cachedInputTokens - counts.cacheWriteInputTokens,
    cache_read_input_tokens: counts.cachedInputTokens,
    cache_creation_input_tokens: counts.cacheWriteInputTokens,
    output_tokens: counts.outputTokens,
    output_tokens_details: { thinking_tokens: counts.reasoningTokens },
    cost: counts.cost,
  };
  const message = { id: `msg_${index}`, type: "message", role: "assistant", model: request.body.model, content: [] };
  const streamed = [
    {
      type: "message_start",
      message: { ...message, stop_reason: null, usage: usage && { ...usage, output_tokens: 0 } },
    },
    ...blocks.flatMap(({ start, deltas }, index) => [
      { type: "content_block_start", index, content_block: start },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ]),
  ];
  const { failed, incomplete, endTurn } = script;
  const calls = blocks.some(({ start }) => start.type === "tool_use");
  const whole = calls ? "tool_use" : endTurn === false ? "pause_turn" : "end_turn";
  const stop_reason = failed ? null : incomplete ? (STOP_REASONS[incomplete] ?? incomplete) : whole;
  const last = failed
    ? { type: "error", error: { type: failed.code, message: failed.message } }
    : { type: "message_stop" };
  return [...streamed, { type: "message_delta", delta: { stop_reason }, usage }, last];
}
