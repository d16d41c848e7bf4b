import { type ToolContext, type ToolOutput, textOf } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";

// Left to itself, a small model says that the tests pass without running them, or describes a failure and stops.
const AFTER_EDIT = "Once every file is changed, run the tests with exec_command.";
const AFTER_FAILURE = "The command failed, so the task is not done. Next, call read_file on the source file.";
const AFTER_READ = "The last command failed, and nothing has changed since. Correct this file with edit_file now.";

function followsFailure({ history = [] }: ToolContext): boolean {
  const last = history.findLast((item) => item.type === "tool_result" || item.type === "message");
  return last?.type === "tool_result" && textOf(last.content).endsWith(AFTER_FAILURE);
}

/** What a small model should do after this result of a tool, if it needs telling. */
export function nextStep(tool: string, { value, isError }: ToolOutput, context: ToolContext): string | undefined {
  if (isError || context.parentCallId) return undefined;
  if (tool === "edit_file" || tool === "write_file") return AFTER_EDIT;
  if (tool === "read_file") return followsFailure(context) ? AFTER_READ : undefined;
  // A search that finds nothing fails without output.
  return isObject(value) && value.exit_code && value.output ? AFTER_FAILURE : undefined;
}
