import * as z from "zod";
import type { ContentPart } from "../conversation/items.ts";
import { errorMessage, WindlassError } from "../errors.ts";
import { type CallDescription, textArgument } from "./describe.ts";
import type { FreeformToolSpec, JsonSchema, ToolNamespace } from "./spec.ts";
import type { Tool, ToolContext, ToolOutput } from "./tool.ts";

interface Definition<Input> extends Pick<Tool, "exclusive" | "deferred" | "requires"> {
  /** Up to 64 letters, digits, `_` and `-`. */
  readonly name: string;
  readonly description: string;
  readonly namespace?: ToolNamespace;
  /** The shape of the result, shown to models that call the tool from a script. */
  readonly output?: z.ZodType | JsonSchema;
  /** Says how front ends show a call with valid input. Without it, they show the name and the input. */
  describe?(input: Input): CallDescription;
  /** Returns text, any JSON value, or a {@link toolOutput}. What it throws goes to the model. */
  execute(input: Input, context: ToolContext): unknown;
}

/** A tool that takes JSON arguments. */
export interface ToolDefinition<Schema extends z.ZodType> extends Definition<z.output<Schema>> {
  readonly parameters: Schema;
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

/** The JSON Schema of what a zod schema accepts, with objects closed to unknown keys. JSON Schema passes through. */
export function toJsonSchema(schema: z.ZodType | JsonSchema): JsonSchema {
  if (!isZodSchema(schema)) return schema;
  try {
    const { $schema: _dialect, ...json } = z.toJSONSchema(schema, {
      io: "input",
      override: ({ jsonSchema }) => {
        if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
      },
    });
    return json;
  } catch (cause) {
    throw new WindlassError("invalid_argument", `The schema has no JSON form: ${errorMessage(cause)}`, { cause });
  }
}

/** Tells a zod schema from a JSON Schema document. */
export function isZodSchema(schema: z.ZodType | JsonSchema): schema is z.ZodType {
  return "_zod" in schema;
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

/** Makes a tool whose arguments are validated, and typed, by a zod schema. */
export function defineTool<Schema extends z.ZodType>(definition: ToolDefinition<Schema>): Tool {
  const { spec, flags } = shared(definition);
  const parameters = toJsonSchema(definition.parameters);
  if (!isZodSchema(definition.parameters) || parameters.type !== "object") {
    throw new WindlassError("invalid_argument", `The parameters of the tool ${spec.name} must be a zod object schema.`);
  }
  const { describe } = definition;
  return {
    ...flags,
    describe: describe && ((input) => describe(z.parse(definition.parameters, input))),
    spec: { kind: "function", ...spec, parameters, strict: definition.strict ?? false },
    async run(input, context) {
      const parsed = await z.safeParseAsync(definition.parameters, input);
      if (!parsed.success) {
        return toolOutput({ content: `Invalid arguments:\n${z.prettifyError(parsed.error)}`, isError: true });
      }
      return toOutput(await definition.execute(parsed.data, context));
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
