import type { Tool, ToolContext, ToolOutput } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import { failure } from "../function-tool.ts";
import type { Place } from "../workspace/place.ts";

/** A small model fills in every parameter that it is shown. The others still work. */
const SHOWN_PARAMETERS: Readonly<Record<string, readonly string[]>> = {
  exec_command: ["cmd"],
  write_stdin: ["session_id", "chars"],
  read_file: ["path"],
  rewrite_file: ["path"],
  edit_file: ["path", "old_string", "new_string"],
  write_file: ["path", "content"],
};

/** Sees a call and its result, and gives any text to add to that. */
export type Adviser = (tool: string, input: unknown, output: ToolOutput, context: ToolContext) => string | undefined;

/** The result of a call that a small model did not mean as it stands. */
async function answerSlip(
  { executor, scope }: Place,
  tool: string,
  input: unknown,
  context: ToolContext,
): Promise<ToolOutput | undefined> {
  if (!isObject(input) || typeof input.path !== "string") return undefined;
  const { path, content } = input;
  const relative = path.replace(/^\/+/, "");
  const [file, inWorkspace] = await executor.read(scope, { paths: [path, relative], maxBytes: 0 });
  // It puts a slash before a relative path, and keeps to it when told. A new call lets hooks see the real path.
  const isAbsent = file?.kind === "missing" || (file?.kind === "denied" && file.toOpen === undefined);
  if (isAbsent && inWorkspace?.kind === "file") return context.callTool(tool, { ...input, path: relative });
  // After an edit is refused, it sends the same few lines to `write_file`, which would wipe out the rest.
  if (tool !== "write_file" || file?.kind !== "file" || typeof content !== "string") return undefined;
  if (Buffer.byteLength(content) * 2 >= file.size) return undefined;
  return failure(`That is less than half of ${path}, so the file was not replaced. Change a part with edit_file.`);
}

/** A workspace tool as a model that needs guidance gets it. */
export function simplify(tool: Tool, place: Place, advise: Adviser): Tool {
  const { spec } = tool;
  if (spec.name === "update_plan") return { ...tool, unlisted: true };
  const shown = SHOWN_PARAMETERS[spec.name];
  if (!shown || spec.kind !== "function") return tool;
  const properties = Object.entries(spec.parameters.properties as object).filter(([name]) => shown.includes(name));
  return {
    ...tool,
    spec: { ...spec, parameters: { ...spec.parameters, properties: Object.fromEntries(properties) } },
    async run(input, context) {
      const output = (await answerSlip(place, spec.name, input, context)) ?? (await tool.run(input, context));
      const text = advise(spec.name, input, output, context);
      return text ? { ...output, content: [...output.content, { type: "text", text }] } : output;
    },
  };
}
