import { type AssistantMessage, type ModelRequest, type OutputItem, type Repair, textOf } from "@windlass/protocol";
import { bareCalls, taggedCalls, unfencedLines } from "./text-calls.ts";

/** The tags between which some models write their reasoning. */
export const THINK = { open: "<think>", close: "</think>" } as const;

/** Splits off the reasoning that a text begins with. A tag anywhere else is part of the answer. */
export function splitThinking(text: string): { readonly thought: string; readonly answer: string } | undefined {
  const start = text.trimStart();
  if (start.startsWith(THINK.open)) {
    const [thought = "", ...rest] = start.slice(THINK.open.length).split(THINK.close);
    return { thought: thought.trim(), answer: rest.join(THINK.close).trimStart() };
  }
  // Some chat templates write the opening tag themselves, so the model's text has only the closing one.
  if (!text.includes(THINK.close) || text.includes(THINK.open)) return undefined;
  const at = unfencedLines(text).indexOf(THINK.close);
  if (at === -1) return undefined;
  const lines = text.split("\n");
  return {
    thought: lines.slice(0, at).join("\n").trim(),
    answer: lines
      .slice(at + 1)
      .join("\n")
      .trimStart(),
  };
}

function isPlainMessage(item: OutputItem): item is AssistantMessage {
  return (
    item.type === "assistant_message" && item.content.every((part) => part.type === "text" && !part.citations?.length)
  );
}

function liftThinking(item: OutputItem, repairs: Repair[]): OutputItem[] {
  if (!isPlainMessage(item)) return [item];
  const split = splitThinking(textOf(item.content));
  if (!split) return [item];
  repairs.push({ kind: "think_tags", message: "Read the text in think tags as reasoning." });
  return [
    ...(split.thought ? [{ type: "reasoning", summary: [], raw: [split.thought] } as const] : []),
    ...(split.answer ? [{ ...item, content: [{ type: "text", text: split.answer }] } as const] : []),
  ];
}

/** Whether a response to this request can make calls. */
export function mayCall({ tools, toolChoice }: ModelRequest): boolean {
  return tools.length > 0 && toolChoice !== "none";
}

/** Moves reasoning and calls that a model wrote as text into items of their own, and adds what it did to `repairs`. */
export function repairItems(
  given: readonly OutputItem[],
  request: ModelRequest,
  repairs: Repair[],
): readonly OutputItem[] {
  if (!given.some(isPlainMessage)) return given;
  const items = given.flatMap((item) => liftThinking(item, repairs));
  const last = items.at(-1);
  if (!last || !isPlainMessage(last) || !mayCall(request)) return items;
  // If the response also has a real call, its text may repeat that call, which would then run twice.
  if (items.some((item) => item.type === "tool_call")) return items;
  const text = textOf(last.content);
  const calls = taggedCalls(text) ?? (request.outputSchema ? undefined : bareCalls(text, request.tools));
  if (!calls) return items;
  repairs.push({ kind: "text_call", message: "Ran a tool call that the model wrote as text." });
  return [
    ...items.slice(0, -1),
    ...calls.map(
      (call, at) => ({ type: "tool_call", kind: "function", callId: `call_text_${at + 1}`, ...call }) as const,
    ),
  ];
}
