import {
  type ContextSection,
  type Tool,
  type ToolContext,
  type ToolkitTurn,
  type ToolOutput,
  textOf,
} from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import type { Place } from "../workspace/place.ts";
import { briefing } from "./briefing.ts";
import { BRIEFING_KEY } from "./shown-file.ts";

/** A small model fills in every parameter that it is shown. The others still work. */
const SHOWN_PARAMETERS: Readonly<Record<string, readonly string[]>> = {
  exec_command: ["cmd"],
  write_stdin: ["session_id", "chars"],
  read_file: ["path"],
  write_file: ["path", "content"],
  edit_file: ["path", "old_string", "new_string"],
};

/** Without this, a small model describes a failure and ends its turn. */
const AFTER_FAILURE = "The command failed, so the task is not done. Next, call read_file on the source file.";

/** Without this, it says that the tests pass and has not run them. */
const AFTER_EDIT = "Once every file is changed, run the tests with exec_command.";

const AFTER_READ = "The last command failed, and nothing has changed since. Correct this file with edit_file now.";

/** Whether the step before this one was a command that failed. */
function isStillFailing({ history = [] }: ToolContext): boolean {
  const last = history.findLast((item) => item.type !== "tool_call" && item.type !== "reasoning");
  return last?.type === "tool_result" && textOf(last.content).endsWith(AFTER_FAILURE);
}

function advice(tool: string, { value, isError }: ToolOutput, context: ToolContext): string | undefined {
  if (tool === "read_file") return !isError && isStillFailing(context) ? AFTER_READ : undefined;
  if (tool === "edit_file" || tool === "write_file") return isError ? undefined : AFTER_EDIT;
  // A search that finds nothing fails without output.
  return isObject(value) && value.exit_code && value.output ? AFTER_FAILURE : undefined;
}

const guided = new WeakMap<Tool, Tool>();

function simplify(tool: Tool): Tool {
  const { spec } = tool;
  if (spec.name === "update_plan") return { ...tool, unlisted: true };
  const shown = SHOWN_PARAMETERS[spec.name];
  if (!shown || spec.kind !== "function") return tool;
  const properties = Object.entries(spec.parameters.properties as object).filter(([name]) => shown.includes(name));
  return {
    ...tool,
    spec: { ...spec, parameters: { ...spec.parameters, properties: Object.fromEntries(properties) } },
    async run(input, context) {
      const output = await tool.run(input, context);
      const more = context.parentCallId ? undefined : advice(spec.name, output, context);
      return more ? { ...output, content: [...output.content, { type: "text", text: more }] } : output;
    },
  };
}

/** A workspace's offer, adapted to a model that needs guidance: simpler tools, and a briefing for each request. */
export async function withGuidance(
  offer: { readonly tools: readonly Tool[]; readonly context: readonly ContextSection[] },
  place: Place,
  turn: ToolkitTurn,
): Promise<typeof offer> {
  for (const tool of offer.tools) if (!guided.has(tool)) guided.set(tool, simplify(tool));
  // A turn that goes on keeps the briefing that it began with.
  const last = turn.history?.findLast((item) => item.type === "message" && item.key === BRIEFING_KEY);
  const kept = last?.type === "message" ? textOf(last.content) : "";
  const text = turn.request ? await briefing(place, turn, turn.request) : kept;
  return {
    tools: offer.tools.map((tool) => guided.get(tool) ?? tool),
    context: text ? [...offer.context, { key: BRIEFING_KEY, role: "user", text }] : offer.context,
  };
}
