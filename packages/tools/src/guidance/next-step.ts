import { type ToolContext, type ToolOutput, textOf } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";

// Left to itself, a small model says that the tests pass without running them, or describes a failure and stops.
const AFTER_EDIT = "Once every file is changed, run the tests with exec_command.";
const AFTER_FAILURE = "The command failed, so the task is not done. Next, call read_file on the source file.";

function followsFailure({ history = [] }: ToolContext): boolean {
  const last = history.findLast((item) => item.type === "tool_result" || item.type === "message");
  return last?.type === "tool_result" && textOf(last.content).endsWith(AFTER_FAILURE);
}

/** Whether a command has failed. A search that finds nothing does not count: it exits with an error, but prints nothing. */
export function hasFailed({ value }: ToolOutput): boolean {
  return isObject(value) && Boolean(value.exit_code && value.output);
}

/** What a small model should do after this result of a tool, if it needs telling. */
export function nextStep(tool: string, output: ToolOutput, context: ToolContext, editTool: string): string | undefined {
  if (output.isError || context.parentCallId) return undefined;
  if (/^(edit|write|rewrite)_file$/.test(tool)) return AFTER_EDIT;
  if (tool === "read_file")
    return followsFailure(context)
      ? `The last command failed, and nothing has changed since. Correct this file with ${editTool} now.`
      : undefined;
  return hasFailed(output) ? AFTER_FAILURE : undefined;
}
