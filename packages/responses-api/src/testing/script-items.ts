import { NO_USAGE, type Usage } from "@windlass/protocol";
import { approxTokens } from "@windlass/protocol/internal";
import type { ScriptedCall, ScriptedItem, ScriptedResponse } from "./script.ts";

/** A response's items, in the order in which they are streamed. */
export function scriptedItems(script: ScriptedResponse): ScriptedItem[] {
  return [
    ...(script.reasoning === undefined ? [] : [{ reasoning: script.reasoning }]),
    ...(script.text === undefined ? [] : [{ text: script.text }]),
    ...(script.calls ?? []),
    ...(script.output ?? []),
  ];
}

/** The deltas of a text. A string is streamed word by word. */
export function pieces(text: string | readonly string[]): readonly string[] {
  return typeof text === "string" ? (text.match(/\s{0,32}\S{1,32}|\s{1,32}/gu) ?? []) : text;
}

/** A call as a flat function's name and JSON arguments, which is the only form that Chat and Messages have. */
export function flatCall(call: ScriptedCall): { name: string; text: string } {
  if ("toolSearch" in call) return { name: "tool_search", text: JSON.stringify(call.toolSearch) };
  const given = "input" in call ? { input: call.input } : call.arguments;
  const name = call.namespace ? `${call.namespace}__${call.name}` : call.name;
  return { name, text: typeof given === "string" ? given : JSON.stringify(given ?? {}) };
}

/** The counts that a script states, with the rest estimated from the sizes of the request and the output. */
export function scriptedUsage({ usage }: ScriptedResponse, requestText: string, output: unknown): Usage | undefined {
  if (usage === null) return undefined;
  const inputTokens = usage?.inputTokens ?? approxTokens(Buffer.byteLength(requestText));
  const outputTokens = usage?.outputTokens ?? approxTokens(Buffer.byteLength(JSON.stringify(output)));
  return { ...NO_USAGE, totalTokens: inputTokens + outputTokens, ...usage, inputTokens, outputTokens };
}
