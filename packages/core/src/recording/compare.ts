import { type HistoryItem, qualifiedName, type ToolResult, textOf, WindlassError } from "@windlass/protocol";
import { splitThinking } from "../repairs/response.ts";
import { withoutVolatile } from "../tools/volatile.ts";

/** The results of these tools are Windlass's own words, apart from whether they failed. */
const WORDED_TOOLS = [
  "apply_patch",
  "edit_file",
  "write_file",
  "rewrite_file",
  "update_plan",
  "view_image",
  "tool_search",
];
const COMMAND_TOOLS = ["exec_command", "write_stdin"];
/** These pass on what a file, command or script gave, but their errors are Windlass's own words. */
const READING_TOOLS = [...COMMAND_TOOLS, "read_file", "exec", "wait"];
const REFUSAL = /^(There is no tool named|The arguments could not be parsed|Invalid arguments)/;
const CUT = /…\d+ (?:tokens|chars) truncated…/;
const SHOWN = 80;

/** Whether a result says that its call's name or arguments were wrong, so that the tool did nothing. */
export function isRefusal({ isError, content }: ToolResult): boolean {
  return isError === true && REFUSAL.test(textOf(content));
}

function outcome(result: ToolResult, tool: string, normalise: (text: string) => string): string {
  const isOwn = WORDED_TOOLS.includes(tool) || READING_TOOLS.includes(tool);
  if (isRefusal(result) || (isOwn && result.isError)) return "an error";
  if (WORDED_TOOLS.includes(tool)) return "done";
  const isCommand = COMMAND_TOOLS.includes(tool);
  // Text above a command's output, or in a later part, is Windlass's own advice, and is not compared.
  const text = textOf(isCommand || tool === "read_file" ? result.content.slice(0, 1) : result.content, "\n");
  const output = isCommand ? text.indexOf("\nOutput:\n") : -1;
  if (output === -1) return normalise(withoutVolatile(text));
  return `${/exited with code -?\d+/.exec(text.slice(0, output))?.[0] ?? "running"}${normalise(text.slice(output))}`;
}

/**
 * The items that a replay has to repeat. Context, notices and the framing of summaries are Windlass's own words, and
 * reasoning may be dropped.
 */
export function compared(items: readonly HistoryItem[]): HistoryItem[] {
  return items.filter((item) => item.type !== "reasoning" && (item.type !== "message" || item.source === undefined));
}

/** What the user, the model or a tool said in one item. A call's id, name and arguments may have been repaired. */
export function gist(items: readonly HistoryItem[], at: number, normalise: (text: string) => string): string {
  const item = items[at];
  if (!item) return "nothing";
  switch (item.type) {
    case "tool_result": {
      const call = items.findLast(
        (call, before) => before < at && call.type === "tool_call" && call.callId === item.callId,
      );
      return `a tool's result: ${outcome(item, call?.type === "tool_call" ? qualifiedName(call) : "", normalise)}`;
    }
    case "message":
      return `a ${item.role} message: ${textOf(item.content, "\n")}`;
    case "assistant_message":
      return `a model message: ${splitThinking(textOf(item.content))?.answer ?? textOf(item.content)}`;
    default:
      return item.type === "tool_call" ? "a call" : "a web search";
  }
}

/** Whether two texts differ only in how much was cut from their middle, which depends on the size of the context. */
function differInCut(a: string, b: string): boolean {
  const [first, second] = [a.split(CUT), b.split(CUT)];
  if (first.length === 1 || second.length === 1) return false;
  const [headA = "", headB = "", tailA = "", tailB = ""] = [first[0], second[0], first.at(-1), second.at(-1)];
  return (headA.startsWith(headB) || headB.startsWith(headA)) && (tailA.endsWith(tailB) || tailB.endsWith(tailA));
}

/** Throws `replay_mismatch`, with the place where they part, unless two texts agree. */
export function expectSame(step: number, where: string, recorded: string, sent: string): void {
  if (recorded === sent || differInCut(recorded, sent)) return;
  let at = 0;
  while (recorded[at] === sent[at]) at++;
  const from = Math.max(0, at - SHOWN);
  const excerpt = (text: string): string => JSON.stringify((from > 0 ? "…" : "") + text.slice(from, at + SHOWN));
  throw new WindlassError(
    "replay_mismatch",
    `Request ${step} departs from the recording at ${where}.\n  recorded: ${excerpt(recorded)}\n  now:      ${excerpt(sent)}`,
    { hint: "Start from the same prompt and files, or record the run again." },
  );
}
