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

/** The input without a slash before a relative path, if it has one. A small model keeps that slash even when told. */
async function withoutSlash({ executor, scope }: Place, input: unknown): Promise<object | undefined> {
  if (!isObject(input) || typeof input.path !== "string" || !input.path.startsWith("/")) return undefined;
  const path = input.path.replace(/^\/+/, "");
  const [given, relative] = await executor.read(scope, { paths: [input.path, path], maxBytes: 0 });
  const isAbsent = given?.kind === "missing" || (given?.kind === "denied" && given.toOpen === undefined);
  return isAbsent && relative?.kind === "file" ? { ...input, path } : undefined;
}

/** After an edit is refused, a small model sends the same few lines to `write_file`, which would wipe out the rest. */
async function refuseFragment({ executor, scope }: Place, input: unknown): Promise<ToolOutput | undefined> {
  if (!isObject(input) || typeof input.path !== "string" || typeof input.content !== "string") return undefined;
  const [file] = await executor.read(scope, { paths: [input.path], maxBytes: 0 });
  if (file?.kind !== "file" || Buffer.byteLength(input.content) * 2 >= file.size) return undefined;
  return failure(
    `That is less than half of ${input.path}, so the file was not replaced. Change a part with edit_file.`,
  );
}

/** Runs a tool with the two guards above. */
function guarded(tool: Tool, place: Place): Tool["run"] {
  const { name } = tool.spec;
  /** The calls that are being made again with a corrected path, by id. */
  const repeated = new Map<string | undefined, ToolContext>();
  return async (input, context) => {
    const corrected = await withoutSlash(place, input);
    if (corrected) {
      // A new call lets hooks see the real path.
      repeated.set(context.callId, context);
      return context.callTool(name, corrected).finally(() => repeated.delete(context.callId));
    }
    const refusal = name === "write_file" ? await refuseFragment(place, input) : undefined;
    // The result of a repeated call goes to the model. A script would get a whole file, which then counts as read.
    const { parentCallId, outputBudget } = repeated.get(context.parentCallId) ?? context;
    return refusal ?? tool.run(input, { ...context, parentCallId, outputBudget });
  };
}

/** A workspace tool as a model that needs guidance gets it. */
export function simplify(tool: Tool, place: Place, advise: Adviser): Tool {
  const { spec } = tool;
  if (spec.name === "update_plan") return { ...tool, unlisted: true };
  const shown = SHOWN_PARAMETERS[spec.name];
  if (!shown || spec.kind !== "function") return tool;
  const properties = Object.entries(spec.parameters.properties as object).filter(([name]) => shown.includes(name));
  const run = guarded(tool, place);
  return {
    ...tool,
    spec: { ...spec, parameters: { ...spec.parameters, properties: Object.fromEntries(properties) } },
    async run(input, context) {
      const output = await run(input, context);
      const text = advise(spec.name, input, output, context);
      return text ? { ...output, content: [...output.content, { type: "text", text }] } : output;
    },
  };
}
