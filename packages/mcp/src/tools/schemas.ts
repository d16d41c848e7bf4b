import type { JsonSchema } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";

/** Keywords that hold a schema or a list of them, and those that hold schemas by name. */
const NESTED = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf", "not", "if", "then", "else"];
const NAMED = ["properties", "patternProperties", "$defs", "definitions"];

const fields = (value: unknown): JsonSchema => (isObject(value) ? value : {});
const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** Copies a schema, passing it and each schema within it through `change`. Data such as `default` is left alone. */
function rewrite(schema: JsonSchema, change: (schema: JsonSchema) => JsonSchema): JsonSchema {
  const visit = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(visit) : isObject(value) ? rewrite(value, change) : value;
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (!NAMED.includes(keyword)) return [keyword, NESTED.includes(keyword) ? visit(value) : value];
    return [keyword, Object.fromEntries(Object.entries(fields(value)).map(([name, item]) => [name, visit(item)]))];
  });
  return change(Object.fromEntries(entries));
}

/** A schema with the definition that its `$ref` names laid under it. */
function inline(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const { $ref, ...own } = schema;
  const [, group = "", name = ""] = /^#\/([^/]+)\/([^/]+)$/.exec(typeof $ref === "string" ? $ref : "") ?? [];
  const target = fields(root[group])[name];
  return isObject(target) ? { ...target, ...own } : schema;
}

function mergeProperties(branches: readonly JsonSchema[], joiner: "allOf" | "anyOf"): JsonSchema {
  const variants = new Map<string, Map<string, unknown>>();
  for (const [name, schema] of branches.flatMap((branch) => Object.entries(fields(branch.properties)))) {
    variants.set(name, (variants.get(name) ?? new Map()).set(JSON.stringify(schema), schema));
  }
  const merged = [...variants].map(([name, found]) => {
    const schemas = [...found.values()];
    return [name, schemas.length === 1 ? schemas[0] : { [joiner]: schemas }];
  });
  return Object.fromEntries(merged);
}

/**
 * A tool's input schema as providers accept it: an object with `properties` and no combinator at its root, and `items`
 * on every array. What the root can no longer enforce is kept in its description.
 */
export function inputSchema(original: JsonSchema): JsonSchema {
  const { $schema: _dialect, allOf, anyOf, oneOf, not, enum: values, ...root } = inline(original, original);
  const branches = (schemas: unknown): JsonSchema[] => list(schemas).map((item) => inline(fields(item), original));
  const always = [root, ...branches(allOf)];
  const choices = mergeProperties([...branches(anyOf), ...branches(oneOf)], "anyOf");
  const required = [...new Set(always.flatMap((branch) => list(branch.required)))];
  const rules = JSON.stringify({ allOf, anyOf, oneOf, not, enum: values });
  const description = [root.description, rules !== "{}" && `The arguments must also match this schema: ${rules}`];
  const schema = {
    ...root,
    type: "object",
    properties: mergeProperties([...always, { properties: choices }], "allOf"),
    required: required.length > 0 ? required : undefined,
    description: description.filter((line) => typeof line === "string").join("\n") || undefined,
  };
  const defined = Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));
  return rewrite(defined, (item) => ([item.type].flat().includes("array") ? { items: {}, ...item } : item));
}

/** The shape of the `CallToolResult` that scripts get. */
export function resultSchema(structured: JsonSchema | null | undefined): JsonSchema {
  const text = { type: "string" };
  const block = { type: "object", properties: { type: text, text, data: text, mimeType: text }, required: ["type"] };
  const moved = (schema: JsonSchema): JsonSchema =>
    typeof schema.$ref === "string"
      ? { ...schema, $ref: schema.$ref.replace(/^#/, "#/properties/structuredContent") }
      : schema;
  return {
    type: "object",
    properties: {
      content: { type: "array", items: block },
      structuredContent: rewrite(structured ?? {}, moved),
      isError: { type: "boolean" },
    },
    required: ["content"],
  };
}
