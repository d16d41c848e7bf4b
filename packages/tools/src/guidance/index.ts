import { type ContextSection, type Tool, type ToolkitTurn, type ToolOutput, textOf } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import { failure } from "../function-tool.ts";
import type { Place } from "../workspace/place.ts";
import { briefing } from "./briefing.ts";
import { nextStep } from "./next-step.ts";
import { BRIEFING_KEY } from "./shown-file.ts";

/** A small model fills in every parameter that it is shown. The others still work. */
const SHOWN_PARAMETERS: Readonly<Record<string, readonly string[]>> = {
  exec_command: ["cmd"],
  write_stdin: ["session_id", "chars"],
  read_file: ["path"],
  edit_file: ["path", "old_string", "new_string"],
  write_file: ["path", "content"],
};

/** Tools have to keep their identity from turn to turn. */
const plainTools = new WeakMap<Tool, Tool>();
const advisingTools = new WeakMap<Tool, Tool>();

/** After an edit is refused, a small model sends the same few lines to `write_file`, which would wipe out the rest. */
async function refuseFragment({ executor, scope }: Place, input: unknown): Promise<ToolOutput | undefined> {
  if (!isObject(input) || typeof input.path !== "string" || typeof input.content !== "string") return undefined;
  const [file] = await executor.read(scope, { paths: [input.path], maxBytes: 0 });
  if (file?.kind !== "file" || Buffer.byteLength(input.content) * 2 >= file.size) return undefined;
  return failure(
    `That is less than half of ${input.path}, so the file was not replaced. Change a part with edit_file.`,
  );
}

function simplify(tool: Tool, place: Place, advises: boolean): Tool {
  const { spec } = tool;
  if (spec.name === "update_plan") return { ...tool, unlisted: true };
  const shown = SHOWN_PARAMETERS[spec.name];
  if (!shown || spec.kind !== "function") return tool;
  const properties = Object.entries(spec.parameters.properties as object).filter(([name]) => shown.includes(name));
  return {
    ...tool,
    spec: { ...spec, parameters: { ...spec.parameters, properties: Object.fromEntries(properties) } },
    async run(input, context) {
      const refusal = spec.name === "write_file" ? await refuseFragment(place, input) : undefined;
      const output = refusal ?? (await tool.run(input, context));
      const text = advises && nextStep(spec.name, output, context);
      return text ? { ...output, content: [...output.content, { type: "text", text }] } : output;
    },
  };
}

/** A small model copies the working folder's path into every call, and often leaves the file's name off. */
function withoutCwd(section: ContextSection, cwd: string): ContextSection {
  if (section.key === "environment") return { ...section, text: section.text.replace(/<cwd>.*\n/, "") };
  if (section.key !== "permissions") return section;
  return { ...section, text: section.text.replace(` ${cwd},`, " the working folder,") };
}

/** A workspace's offer, adapted to a model that needs guidance: simpler tools, and a briefing for each request. */
export async function withGuidance(
  offer: { readonly tools: readonly Tool[]; readonly context: readonly ContextSection[] },
  place: Place,
  turn: ToolkitTurn,
): Promise<typeof offer> {
  // The advice names the shell and the plain file tools.
  const advises = turn.model.edit_tool_type === "replace" && turn.model.shell_type !== "disabled";
  const made = advises ? advisingTools : plainTools;
  for (const tool of offer.tools) if (!made.has(tool)) made.set(tool, simplify(tool, place, advises));

  // A turn that goes on keeps the briefing that it began with.
  const last = turn.history?.findLast((item) => item.type === "message" && item.key === BRIEFING_KEY);
  const kept = last?.type === "message" ? textOf(last.content) : "";
  const text = turn.request ? await briefing(place, turn, turn.request) : kept;
  const context = offer.context.map((section) => withoutCwd(section, place.facts.cwd));
  return {
    tools: offer.tools.map((tool) => made.get(tool) ?? tool),
    context: text ? [...context, { key: BRIEFING_KEY, role: "user", text }] : context,
  };
}
