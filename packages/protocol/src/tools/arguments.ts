import { isObject } from "../json.ts";
import type { SchemaOutput } from "./schema-types.ts";

// A tool's JSON Schema is the one source of what the model is sent, of the check and of the arguments' type. zod can
// only make JSON Schema at run time, which would load it and build every schema at each start.

type Parameter = { readonly description?: string } & (
  | { readonly type: "string"; readonly enum?: readonly string[] }
  | { readonly type: "number" | "boolean" }
  | { readonly type: "array"; readonly items: Parameter }
  | ObjectSchema
);

/** The parameters of a built-in tool. */
export type ObjectSchema<Properties = { readonly [name: string]: Parameter }, Required = string> = {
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

/** Checks a call's arguments. A parameter that is not known is ignored, unless `refusesUnknown` is set. */
export function readArguments<Schema extends ObjectSchema>(
  parameters: Schema,
  input: unknown,
  { refusesUnknown = false, withheld = [] }: { refusesUnknown?: boolean; withheld?: readonly string[] } = {},
): { readonly value: SchemaOutput<Schema> } | { readonly problem: string } {
  const given = isObject(input) ? input : {};
  const problems: string[] = [];
  const value = readObject(parameters, given, "", problems) as SchemaOutput<Schema>;
  const unknown = Object.keys(given).filter((key) => !Object.hasOwn(parameters.properties, key) && given[key] != null);
  if (unknown.length > 0 && (refusesUnknown || problems.length > 0)) {
    const known = Object.keys(parameters.properties).filter((key) => !withheld.includes(key));
    problems.push(`There is no parameter ${unknown.join(" or ")}. The parameters are: ${known.join(", ")}.`);
  }
  return problems.length > 0 ? { problem: `Invalid arguments:\n${problems.join("\n")}` } : { value };
}
