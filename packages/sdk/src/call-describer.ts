import { type CallDescription, type DescribeCall, qualifiedName, type Tool, type ToolCall } from "@windlass/protocol";
import { describeCall } from "@windlass/protocol/internal";
import { WORKSPACE_CALLS } from "@windlass/tools";

/** Gives the function that describes the calls in a stored history: those of the built-in tools, and of `tools`. */
export async function loadCallDescriber(tools: readonly Tool[] = []): Promise<(call: ToolCall) => CallDescription> {
  const { CODE_MODE_CALLS } = await import("@windlass/code-mode");
  const describers = new Map<string, DescribeCall | undefined>([
    ...Object.entries({ ...WORKSPACE_CALLS, ...CODE_MODE_CALLS }),
    ...tools.map((tool) => [qualifiedName(tool.spec), tool.describe] as const),
  ]);
  return (call) => {
    const name = qualifiedName(call);
    const describe = describers.get(name);
    const isText = call.kind === "freeform";
    return describeCall(name, call.input, describe && (() => describe(isText ? call.input : JSON.parse(call.input))));
  };
}
