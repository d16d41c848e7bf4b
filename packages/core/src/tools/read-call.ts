import { qualifiedName, type Tool, type ToolCall, truncateMiddle } from "@windlass/protocol";
import { errorMessage, specName } from "@windlass/protocol/internal";
import type { ToolPlan } from "./plan-tools.ts";
import { searchTools } from "./tool-search.ts";

/** A call that is ready for dispatch. Without a `tool`, `problem` says why it cannot run. */
export interface Invocation {
  readonly callId: string;
  readonly name: string;
  readonly input: unknown;
  readonly tool?: Pick<Tool, "run" | "exclusive" | "mcp" | "describe">;
  readonly problem?: string;
}

/** A call from the model, with the form in which history keeps it. */
export interface ModelCall extends Invocation {
  readonly item: ToolCall;
}

const LISTED_NAMES = 60;

/** Tells the model that a tool does not exist, and which do. */
export function unknownTool(name: string, names: readonly string[]): string {
  const valid = names.slice(0, LISTED_NAMES).join(", ") + (names.length > LISTED_NAMES ? ", …" : "");
  return `There is no tool named ${JSON.stringify(name.slice(0, 200))}. ${valid ? `The tools are: ${valid}.` : "No tools are available."}`;
}

function parseArguments(text: string): { input: unknown; problem?: string } {
  let cause = "they must be a JSON object";
  try {
    const input: unknown = text.trim() === "" ? {} : JSON.parse(text);
    if (typeof input === "object" && input !== null && !Array.isArray(input)) return { input };
  } catch (error) {
    cause = errorMessage(error);
  }
  const sent = truncateMiddle(text, { mode: "bytes", limit: 400 });
  return { input: text, problem: `The arguments could not be parsed, so nothing ran: ${cause}. You sent: ${sent}` };
}

/**
 * Finds a call's tool and parses its input. Servers parse replayed history, so the item that is kept always has
 * valid arguments, a valid name, and an id that no other call in `taken` has.
 */
export function readCall(call: ToolCall, plan: ToolPlan, taken: Set<string>): ModelCall {
  let item = call;
  for (let copy = 2; taken.has(item.callId); copy++) item = { ...call, callId: `${call.callId}_${copy}` };
  taken.add(item.callId);

  const name = qualifiedName(call);
  const known = plan.callable.get(name);
  const isSearch = !known && name === "tool_search" && plan.searchable.length > 0;
  const tool = isSearch ? { run: async (input: unknown) => searchTools(plan.searchable, input) } : known;

  const isText = call.kind === "freeform" && known?.spec.kind !== "function";
  const { input, problem } = isText ? { input: call.input, problem: undefined } : parseArguments(call.input);
  if (call.kind !== "freeform" && (problem || call.input.trim() === "")) item = { ...item, input: "{}" };
  if (tool) return { item, callId: item.callId, name, input, ...(problem ? { problem } : { tool }) };

  item = { ...item, name: call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed" };
  const names = plan.specs.filter((spec) => spec.kind !== "web_search").map(specName);
  return { item, callId: item.callId, name, input, problem: unknownTool(name, names) };
}
