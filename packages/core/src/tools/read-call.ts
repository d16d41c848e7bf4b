import { qualifiedName, type Repair, type Tool, type ToolCall } from "@windlass/protocol";
import { didYouMean, specName } from "@windlass/protocol/internal";
import { fitArguments, readArguments } from "../repairs/arguments.ts";
import { repairToolName } from "../repairs/tool-name.ts";
import type { ToolPlan } from "./plan-tools.ts";
import { searchTools } from "./tool-search.ts";

/** A call that is ready for dispatch. Without a `tool`, `problem` says why it cannot run. */
export interface Invocation {
  readonly callId: string;
  readonly name: string;
  readonly input: unknown;
  readonly tool?: Pick<Tool, "run" | "exclusive" | "mcp" | "describe">;
  readonly problem?: string;
  /** What was repaired in the name and the input. */
  readonly repairs?: readonly Repair[];
}

/** A call from the model, with the form in which history keeps it. */
export interface ModelCall extends Invocation {
  readonly item: ToolCall;
}

const LISTED_NAMES = 60;

/** Tells the model that a tool does not exist, and which do. */
function unknownTool(name: string, names: readonly string[]): string {
  const valid = names.slice(0, LISTED_NAMES).join(", ") + (names.length > LISTED_NAMES ? ", …" : "");
  const choice = valid ? `The tools are: ${valid}.` : "No tools are available.";
  return `There is no tool named ${JSON.stringify(name.slice(0, 200))}. ${choice} ${didYouMean(name, names) ?? ""}`.trim();
}

function findTool(given: string, { callable }: ToolPlan, repairs: Repair[]): Tool | undefined {
  if (callable.has(given)) return callable.get(given);
  const name = repairToolName(given, callable.keys());
  if (name === undefined) return undefined;
  repairs.push({ kind: "tool_name", message: `Read the name ${JSON.stringify(given.slice(0, 200))} as ${name}.` });
  return callable.get(name);
}

/**
 * Finds a call's tool, and parses and repairs its input. Servers parse replayed history, so the item that is kept
 * always has valid arguments, a valid name, and an id that no other call in `taken` has. It holds the repairs too,
 * so that the model sees the right form.
 */
export function readCall(call: ToolCall, plan: ToolPlan, taken: Set<string>): ModelCall {
  let item = call;
  for (let copy = 2; taken.has(item.callId); copy++) item = { ...call, callId: `${call.callId}_${copy}` };
  taken.add(item.callId);

  const repairs: Repair[] = [];
  const given = qualifiedName(call);
  const isSearch = given === "tool_search" && !plan.callable.has(given) && plan.searchable.length > 0;
  const known = isSearch ? undefined : findTool(given, plan, repairs);
  const tool = isSearch ? { run: async (input: unknown) => searchTools(plan.searchable, input) } : known;
  const name = known ? qualifiedName(known.spec) : given;
  if (known && name !== given) {
    const { namespace: _given, ...bare } = item;
    item = { ...bare, name: known.spec.name, ...(known.spec.namespace && { namespace: known.spec.namespace.name }) };
  }

  const isText = call.kind === "freeform" && known?.spec.kind !== "function";
  const { input, problem } = isText ? { input: call.input } : readArguments(call.input, known?.spec, repairs);
  if (call.kind !== "freeform" && (problem || repairs.length > 0 || !call.input.includes("{"))) {
    item = { ...item, input: typeof input === "string" ? "{}" : JSON.stringify(input) };
  }
  if (tool) return { item, callId: item.callId, name, input, ...(problem ? { problem } : { tool, repairs }) };

  item = { ...item, name: call.name.replace(/[^\w-]/g, "_").slice(0, 64) || "unnamed" };
  const names = plan.specs.filter((spec) => spec.kind !== "web_search").map(specName);
  return { item, callId: item.callId, name, input, problem: unknownTool(name, names) };
}

/** Finds the tool of a call that another tool makes, and repairs its input in the same way. */
export function readNestedCall(callId: string, given: string, value: unknown, plan: ToolPlan): Invocation {
  const repairs: Repair[] = [];
  const tool = findTool(given, plan, repairs);
  const { input, problem } =
    typeof value === "string" && tool?.spec.kind === "function"
      ? readArguments(value, tool.spec, repairs)
      : fitArguments(value ?? {}, tool?.spec, repairs);
  if (!tool) return { callId, name: given, input, problem: unknownTool(given, [...plan.callable.keys()]) };
  return { callId, name: qualifiedName(tool.spec), input, ...(problem ? { problem } : { tool, repairs }) };
}
