import type { ContentPart } from "../conversation/items.ts";
import { errorMessage, WindlassError } from "../errors.ts";
import { type CallDescription, textArgument } from "./describe.ts";
import { compileSchema, describeIssues, isStandardSchema, type SchemaCheck, toJsonSchema } from "./schema.ts";
import type { Schema, SchemaOutput } from "./schema-types.ts";
import type { FreeformToolSpec, ToolNamespace } from "./spec.ts";
import type { Tool, ToolContext, ToolOutput } from "./tool.ts";

interface Definition<Input> extends Pick<Tool, "exclusive" | "deferred" | "requires"> {
  /** Up to 64 letters, digits, `_` and `-`. */
  readonly name: string;
  readonly description: string;
  readonly namespace?: ToolNamespace;
  /** The shape of the result, shown to models that call the tool from a script. */
  readonly output?: Schema;
  /** Says how front ends show a call. Without it, or if it throws, they show the name and the input. */
  describe?(input: Input): CallDescription;
  /** Returns text, any JSON value, or a {@link toolOutput}. What it throws goes to the model. */
  execute(input: Input, context: ToolContext): unknown;
}

/** A tool that takes JSON arguments. */
export interface ToolDefinition<S extends Schema> extends Definition<SchemaOutput<S>> {
  /** The schema of an object: a Standard Schema, such as zod's, or a JSON Schema. */
  readonly parameters: S;
  /** Asks the provider to constrain arguments to the schema, in which every property must then be required. */
  readonly strict?: boolean;
}

/** A tool that takes raw text. */
export interface FreeformToolDefinition extends Definition<string>, Pick<FreeformToolSpec, "grammar"> {}

const OUTPUT = Symbol.for("windlass.tool-output");

/** Marks a result that sets its own content, structured value or error flag. */
export function toolOutput(
  output: Omit<ToolOutput, "content"> & { readonly content: string | readonly ContentPart[] },
): ToolOutput {
  const content =
    typeof output.content === "string" ? [{ type: "text" as const, text: output.content }] : output.content;
  return Object.defineProperty({ ...output, content }, OUTPUT, { value: true });
}

function toOutput(result: unknown): ToolOutput {
  if (typeof result === "string") return { content: [{ type: "text", text: result }] };
  if (typeof result === "object" && result !== null && OUTPUT in result) return result as unknown as ToolOutput;
  const text = JSON.stringify(result) as string | undefined;
  if (text === undefined) return { content: [{ type: "text", text: "Done." }] };
  return { content: [{ type: "text", text }], value: JSON.parse(text) };
}

function shared<Input>({ name, description, namespace, output, exclusive, deferred, requires }: Definition<Input>) {
  if (!/^[\w-]{1,64}$/.test(name)) {
    throw new WindlassError("invalid_argument", `The tool name ${JSON.stringify(name)} is not valid.`, {
      hint: "Use up to 64 letters, digits, underscores and hyphens.",
    });
  }
  return {
    spec: { name, description, ...(namespace && { namespace }), ...(output && { outputSchema: toJsonSchema(output) }) },
    flags: { exclusive, deferred, requires },
  };
}

/**
 * Describing a call is synchronous. So the arguments are not checked under a JSON Schema, and there is no description
 * if the schema's check is asynchronous.
 */
function describeWith<S extends Schema>({ parameters, describe }: ToolDefinition<S>): Tool["describe"] {
  return (
    describe &&
    ((input) => {
      const result = isStandardSchema(parameters) ? parameters["~standard"].validate(input) : { value: input };
      if (!(result instanceof Promise)) return result.issues ? undefined : describe(result.value as SchemaOutput<S>);
      // The call runs the same check, and reports its failure.
      result.catch(() => {});
      return undefined;
    })
  );
}

/** Makes a tool whose arguments are checked, and typed, by a Standard Schema such as zod's, or by a JSON Schema. */
export function defineTool<const S extends Schema>(definition: ToolDefinition<S>): Tool {
  const { spec, flags } = shared(definition);
  const parameters = definition.parameters && toJsonSchema(definition.parameters);
  if (parameters?.type !== "object") {
    throw new WindlassError(
      "invalid_argument",
      `The parameters of the tool ${spec.name} must be the schema of an object.`,
    );
  }
  let check: SchemaCheck | undefined;
  return {
    ...flags,
    describe: describeWith(definition),
    spec: { kind: "function", ...spec, parameters, strict: definition.strict ?? false },
    async run(input, context) {
      check ??= await compileSchema(definition.parameters).catch((cause: unknown) => {
        const message = `The parameters of the tool ${spec.name} are not a valid JSON Schema: ${errorMessage(cause)}`;
        throw new WindlassError("invalid_argument", message, { cause });
      });
      const result = await check(input);
      if (result.issues) {
        return toolOutput({ content: `Invalid arguments:\n${describeIssues(result.issues)}`, isError: true });
      }
      return toOutput(await definition.execute(result.value as SchemaOutput<S>, context));
    },
  };
}

/** Makes a tool that takes raw text. Where that cannot be sent, the model sees a function with one `input` string. */
export function defineFreeformTool(definition: FreeformToolDefinition): Tool {
  const { spec, flags } = shared(definition);
  const { describe } = definition;
  return {
    ...flags,
    describe: describe && ((input) => describe(textArgument(input, "input"))),
    spec: { kind: "freeform", ...spec, ...(definition.grammar && { grammar: definition.grammar }) },
    async run(input, context) {
      const text = typeof input === "string" ? input : (input as { input?: unknown } | null | undefined)?.input;
      if (typeof text !== "string") {
        return toolOutput({ content: 'Invalid arguments: give the text as the string "input".', isError: true });
      }
      return toOutput(await definition.execute(text, context));
    },
  };
}
