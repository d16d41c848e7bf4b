import type { ToolCall, ToolSpec } from "@windlass/protocol";
import { isObject, specName } from "@windlass/protocol/internal";
import { insideFence, isTooDeep, tryModelJson } from "./json.ts";
import { repairToolName } from "./tool-name.ts";

/** A call that a model wrote into its message, because the server did not recognise it as one. */
export type TextCall = Pick<ToolCall, "name" | "input">;

/** How calls begin in the markup of the common model families. Not all of these can be parsed. */
export const CALL_OPENINGS: readonly string[] = [
  "<tool_call>",
  "<function=",
  "<function_calls>",
  "<invoke name=",
  "[TOOL_CALLS]",
  "<|python_tag|>",
  "<|tool_call",
  "<｜tool▁call",
  "<|channel|>commentary to=",
  "<|start|>assistant<|channel|>commentary to=",
  "<|start|>assistant to=",
];

/** Matches `pattern`, which is sticky, again and again. Undefined unless the matches cover the whole text. */
function tile(text: string, pattern: RegExp): RegExpExecArray[] | undefined {
  const matches = [...text.matchAll(pattern)];
  return matches.reduce((length, [whole]) => length + whole.length, 0) === text.length ? matches : undefined;
}

function all<T>(parts: readonly (readonly T[] | undefined)[] | undefined): T[] | undefined {
  return parts?.length && parts.every((part) => part !== undefined) ? parts.flat() : undefined;
}

/** `{"name": …, "arguments": …}`, or a list of those. */
function jsonCalls(text: string): TextCall[] | undefined {
  const value = /^\s*[[{]/.test(text) ? tryModelJson(text) : undefined;
  if (isTooDeep(value)) return undefined;
  return all(
    [value].flat().map((call) => {
      if (!isObject(call)) return undefined;
      const { name, type: _type, id: _id, ...rest } = call;
      const given = rest.arguments ?? rest.parameters;
      if (typeof name !== "string" || given === undefined || Object.keys(rest).length > 1) return undefined;
      return [{ name, input: typeof given === "string" ? given : JSON.stringify(given) }];
    }),
  );
}

/** What stands inside `<function=NAME>`: JSON, or a `<parameter=KEY>` for each argument. */
function functionCall(name: string, body: string): TextCall[] | undefined {
  if (body.startsWith("{")) return [{ name, input: body }];
  const parameters = tile(body, /\s*<parameter=([^>\s]+)>\n?(.*?)\n?<\/parameter>/gsy);
  const input = Object.fromEntries(parameters?.map(([, key, value]) => [key, value]) ?? []);
  return Object.keys(input).length === parameters?.length ? [{ name, input: JSON.stringify(input) }] : undefined;
}

/** One call: `<function=…>`, `<tool_call>` around JSON, or a marker before JSON or before `NAME[ARGS]`. */
const BLOCK =
  /\s*(?:(?:<tool_call>\s*)?<function=([^>\s]+)>(.*?)<\/function>(?:\s*<\/tool_call>)?|<tool_call>(?!\s*<function=)(.*?)(?:<\/tool_call>|$)|(?:\[TOOL_CALLS\]|<\|python_tag\|>)(?:([\w.-]+)\[ARGS\])?(.*?)(?=\[TOOL_CALLS\]|$))/gsy;

/** The calls in a text that consists of calls in markup and nothing else. */
export function taggedCalls(text: string): TextCall[] | undefined {
  return all(
    tile(text.trim(), BLOCK)?.map(([, name, body = "", json, listedName, listed = ""]) => {
      if (name) return functionCall(name, body.trim());
      return listedName ? [{ name: listedName, input: listed }] : jsonCalls(json ?? listed);
    }),
  );
}

/** The calls in a text that is plain JSON. It could be an answer, so each call must name an offered tool. */
export function bareCalls(text: string, tools: readonly ToolSpec[]): TextCall[] | undefined {
  const calls = jsonCalls(text);
  return calls?.every(({ name }) => repairToolName(name, tools.map(specName))) ? calls : undefined;
}

/** The lines of a text that are outside code fences. */
export function unfencedLines(text: string): string[] {
  let fenced = false;
  return text.split("\n").map((line) => {
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) fenced = !fenced;
    return fenced || isFence ? "" : line;
  });
}

/**
 * Whether an answer holds a call that it may have meant to make. A call in a code span, in a sentence, or in a code
 * fence with words around it is a quotation.
 */
export function holdsTextCall(answer: string, tools: readonly ToolSpec[]): boolean {
  const text = (insideFence(answer) ?? answer).trim();
  const prose = unfencedLines(text).join("\n");
  const opens = (line: string): boolean => CALL_OPENINGS.some((opening) => line.trimStart().startsWith(opening));
  if (prose.split("\n").some(opens) || /(<\/(tool_call|function)>|<\|call\|>)$/.test(prose)) return true;
  return bareCalls(prose.slice(Math.max(0, prose.search(/^[[{]/m))), tools) !== undefined;
}
