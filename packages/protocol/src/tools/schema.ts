import * as z from "zod";
import { errorMessage, WindlassError } from "../errors.ts";
import { isObject } from "../json.ts";
import type { Schema, SchemaIssue, SchemaResult, StandardSchema } from "./schema-types.ts";
import type { JsonSchema } from "./spec.ts";

/** Checks one value against a schema. */
export type SchemaCheck = (value: unknown) => SchemaResult | Promise<SchemaResult>;

const SHOWN_ISSUES = 10;

/** Tells a library's schema from a JSON Schema document. Some libraries' schemas are functions. */
export function isStandardSchema(schema: Schema): schema is StandardSchema {
  return typeof (schema as Partial<StandardSchema> | null)?.["~standard"]?.validate === "function";
}

function isZod(schema: Schema): schema is z.ZodType {
  return "_zod" in schema;
}

/** Closes every object to unknown keys, as strict modes demand. The parts of an `allOf` stay open for each other. */
function closeObjects(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(closeObjects);
  if (!isObject(node)) return node;
  const closed = { ...node };
  for (const key of ["items", "prefixItems", "anyOf", "oneOf", "additionalProperties"]) {
    if (key in node) closed[key] = closeObjects(node[key]);
  }
  for (const key of ["properties", "$defs"]) {
    const named = isObject(node[key]) && Object.entries(node[key]);
    if (named) closed[key] = Object.fromEntries(named.map(([name, child]) => [name, closeObjects(child)]));
  }
  if (node.type === "object" && node.properties) closed.additionalProperties ??= false;
  return closed;
}

function convert(schema: StandardSchema): JsonSchema {
  // zod/mini, and zod before 4.2, have no converter on the schema itself.
  if (isZod(schema)) {
    return z.toJSONSchema(schema, {
      io: "input",
      // An early zod 4 keeps descriptions in a registry of its own, which the converter does not see.
      override({ zodSchema, jsonSchema }) {
        const { description } = zodSchema as { description?: string };
        if (description !== undefined) jsonSchema.description ??= description;
      },
    });
  }
  const { jsonSchema, vendor } = schema["~standard"];
  if (jsonSchema) return jsonSchema.input({ target: "draft-2020-12" });
  const advice = vendor === "valibot" ? "Wrap it in toStandardJsonSchema() from @valibot/to-json-schema." : "";
  throw new Error(`this ${vendor} schema does not implement Standard JSON Schema. ${advice}`.trim());
}

/** The JSON Schema of what a schema accepts, with objects closed to unknown keys. JSON Schema passes through. */
export function toJsonSchema(schema: Schema): JsonSchema {
  if (!isStandardSchema(schema)) return schema;
  try {
    const { $schema: _dialect, ...json } = convert(schema);
    return closeObjects(json) as JsonSchema;
  } catch (cause) {
    throw new WindlassError("invalid_argument", `The schema has no JSON form: ${errorMessage(cause)}`, { cause });
  }
}

/** Makes the check for a schema. It rejects, with an `Error` that names the place, for a JSON Schema that is wrong. */
export async function compileSchema(schema: Schema): Promise<SchemaCheck> {
  if (!isStandardSchema(schema)) return (await import("./check-schema.ts")).compileJsonSchema(schema);
  if (!isZod(schema)) return (value) => schema["~standard"].validate(value);
  // zod's own `validate` would run an asynchronous refinement twice, and leave the first rejection unhandled.
  return async (value) => {
    const parsed = await z.safeParseAsync(schema, value);
    return parsed.success ? { value: parsed.data } : parsed.error;
  };
}

/** The first few issues, each with its place, in words that a model can act on. */
export function describeIssues(issues: readonly SchemaIssue[]): string {
  const rest = issues.length > SHOWN_ISSUES ? `\nThere are ${issues.length - SHOWN_ISSUES} more problems.` : "";
  return z.prettifyError({ issues: issues.slice(0, SHOWN_ISSUES) }) + rest;
}
