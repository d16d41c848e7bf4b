import type { SchemaOutput } from "@windlass/protocol";
import { type FunctionToolSpec, type Tool, type ToolContext, type ToolOutput, toolOutput } from "@windlass/protocol";
import { type ObjectSchema, readArguments } from "@windlass/protocol/internal";
import { WORKSPACE_CALLS } from "./describe-calls.ts";

export { objectSchema } from "@windlass/protocol/internal";

/** A result that tells the model what went wrong. */
export function failure(content: string): ToolOutput {
  return toolOutput({ content, isError: true });
}

/** What all sessions share of a workspace tool that takes JSON. */
export interface FunctionDefinition<Schema> extends Pick<Tool, "exclusive" | "requires"> {
  readonly name: keyof typeof WORKSPACE_CALLS;
  readonly description: string;
  readonly parameters: Schema;
  readonly outputSchema?: FunctionToolSpec["outputSchema"];
  /** Refuses a parameter that it does not know, where ignoring one such as `append` could lose data. */
  readonly refusesUnknown?: boolean;
}

/** Every session gets the same objects, so what is worked out for a spec is worked out once. */
const specs = new Map<string, FunctionToolSpec>();

function specOf(definition: FunctionDefinition<ObjectSchema>, withheld: readonly string[]): FunctionToolSpec {
  const { name, description, parameters: all, outputSchema } = definition;
  const key = [name, ...withheld].join();
  let spec = specs.get(key);
  if (!spec) {
    const properties = Object.fromEntries(Object.entries(all.properties).filter(([name]) => !withheld.includes(name)));
    const parameters = { ...all, properties };
    spec = { kind: "function", name, description, parameters, ...(outputSchema && { outputSchema }), strict: false };
    specs.set(key, spec);
  }
  return spec;
}

/** Makes a tool that checks its arguments. The `withheld` parameters are understood, but not shown to the model. */
export function functionTool<Schema extends ObjectSchema>(
  definition: FunctionDefinition<Schema>,
  run: (input: SchemaOutput<Schema>, context: ToolContext) => Promise<ToolOutput>,
  withheld: readonly (keyof Schema["properties"] & string)[] = [],
): Tool {
  const { name, parameters, exclusive, requires, refusesUnknown } = definition;
  return {
    spec: specOf(definition, withheld),
    describe: WORKSPACE_CALLS[name],
    exclusive,
    requires,
    async run(input, context) {
      const read = readArguments(parameters, input, { refusesUnknown, withheld });
      return "problem" in read ? failure(read.problem) : run(read.value, context);
    },
  };
}
