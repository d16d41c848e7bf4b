import type { JsonObject } from "@windlass/protocol/internal";
import type { RecordedRequest, ScriptedResponse } from "./script.ts";
import { flatCall, pieces, scriptedItems, scriptedUsage } from "./script-items.ts";

/** The chunks of a scripted response, as Chat Completions streams them, without the final `[DONE]`. */
export function chatEvents(script: ScriptedResponse, request: RecordedRequest, index: number): JsonObject[] {
  const items = scriptedItems(script);
  let calls = 0;
  const deltas = items.flatMap((item, at): JsonObject[] => {
    if ("text" in item) return pieces(item.text).map((content) => ({ content }));
    if ("refusal" in item) return pieces(item.refusal).map((refusal) => ({ refusal }));
    if ("reasoning" in item) return pieces(item.reasoning).map((reasoning_content) => ({ reasoning_content }));
    if ("item" in item) return [item.item];
    const { name, text } = flatCall(item);
    const call = calls++;
    const first = { id: item.callId ?? `call_${index}_${at}`, type: "function", function: { name, arguments: "" } };
    const rest = pieces(text).map((piece) => ({ function: { arguments: piece } }));
    return [first, ...rest].map((entry) => ({ tool_calls: [{ index: call, ...entry }] }));
  });
  const counts = scriptedUsage(script, request.raw, items);
  const usage = counts && {
    prompt_tokens: counts.inputTokens,
    prompt_tokens_details: {
      cached_tokens: counts.cachedInputTokens,
      cache_write_tokens: counts.cacheWriteInputTokens,
    },
    completion_tokens: counts.outputTokens,
    completion_tokens_details: { reasoning_tokens: counts.reasoningTokens },
    total_tokens: counts.totalTokens,
    cost: counts.cost,
  };
  const head = { id: `chatcmpl_${index}`, object: "chat.completion.chunk", created: 0, model: request.body.model };
  const chunk = (delta: JsonObject, finish_reason: string | null = null): JsonObject => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason }],
  });
  const streamed = [{ role: "assistant", content: "" }, ...deltas].map((delta) => chunk(delta));
  if (script.failed) return [...streamed, { ...head, choices: [], error: script.failed, usage }];
  const stopped = script.incomplete === "max_output_tokens" ? "length" : script.incomplete;
  // Usage shares a chunk with the finish reason, so that a stream cut at any point before the end has neither.
  return [...streamed, { ...chunk({}, stopped ?? (calls > 0 ? "tool_calls" : "stop")), usage }];
}
