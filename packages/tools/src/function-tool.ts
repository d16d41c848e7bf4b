import type { SchemaOutput } from "@windlass/protocol";
import { type FunctionToolSpec, type Tool, type ToolContext, type ToolOutput, toolOutput } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import { WORKSPACE_CALLS } from "./describe-calls.ts";

// A tool's JSON Schema is the one source of what the model is sent, of the check and of the arguments' type. zod can
// only make JSON Schema at run time, which would load it and build every schema at each start.

type Parameter = { readonly description?: string } & (
  | { readonly type: "string"; readonly enum?: readonly string[] }
  | { readonly type: "number" | "boolean" }
  | { readonly type: "array"; readonly items: Parameter }
  | ObjectSchema
);

type ObjectSchema<Properties = { readonly [name: string]: Parameter }, Required = string> = {
  readonly type: "object";
  readonly properties: Properties;
  readonly required: readonly Required[];
  readonly additionalProperties: false;
};

/** The schema of an object with these properties and no others. */
export function objectSchema<
  const Properties extends ObjectSchema["properties"],
  const Required extends keyof Properties,
>(required: readonly Required[], properties: Properties): ObjectSchema<Properties, Required> {
  return { type: "object", properties, required, additionalProperties: false };
}

/** A result that tells the model what went wrong. */
export function failure(content: string): ToolOutput {
  return toolOutput({ content, isError: true });
}

function readObject(schema: ObjectSchema, given: Record<string, unknown>, path: string, problems: string[]): object {
  const entries = Object.entries(schema.properties).flatMap(([name, parameter]) => {
    const value = given[name];
    // Models write null or "" for a parameter that they mean to leave out.
    const absent = value == null || (value === "" && (parameter.type !== "string" || parameter.enum !== undefined));
    if (!absent) return [[name, read(parameter, value, path + name, problems)]];
    if (schema.required.includes(name)) problems.push(`${path}${name} is missing.`);
    return [];
  });
  return Object.fromEntries(entries);
}

function read(schema: Parameter, value: unknown, path: string, problems: string[]): unknown {
  if (schema.type === "object" && isObject(value)) return readObject(schema, value, `${path}.`, problems);
  if (schema.type === "array" && Array.isArray(value)) {
    return value.map((item, index) => read(schema.items, item, `${path}[${index}]`, problems));
  }
  if (schema.type === "number" && typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
  if (schema.type === "string" && schema.enum?.includes(value as string) === false) {
    problems.push(`${path} must be one of: ${schema.enum.join(", ")}.`);
  } else if (schema.type === "object" || typeof value !== schema.type) {
    problems.push(`${path} must be ${/^[ao]/.test(schema.type) ? "an" : "a"} ${schema.type}.`);
  }
  return value;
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
      const given = isObject(input) ? input : {};
      const problems: string[] = [];
      const checked = readObject(parameters, given, "", problems);
      const unknown = Object.keys(given).filter(
        (key) => !Object.hasOwn(parameters.properties, key) && given[key] != null,
      );
      if (unknown.length > 0 && (refusesUnknown || problems.length > 0)) {
        const known = Object.keys(parameters.properties).filter((key) => !withheld.includes(key));
        problems.push(`There is no parameter ${unknown.join(" or ")}. The parameters are: ${known.join(", ")}.`);
      }
      if (problems.length > 0) return failure(`Invalid arguments:\n${problems.join("\n")}`);
      return run(checked as SchemaOutput<Schema>, context);
    },
  };
}
