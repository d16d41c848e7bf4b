import { asObject, isObject } from "../json.ts";

const REFUSED_KEYWORDS =
  `allOf oneOf not if then else dependentRequired dependentSchemas patternProperties propertyNames
  unevaluatedProperties minProperties maxProperties prefixItems contains uniqueItems default`.split(/\s+/);
const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;

/** Whether a schema keeps to the subset that OpenAI enforces. Any other is refused when it is sent as `strict`. */
export function isStrictSchema(schema: unknown): boolean {
  if (!isObject(schema) || REFUSED_KEYWORDS.some((keyword) => keyword in schema)) return false;
  if (!("type" in schema || "anyOf" in schema || "$ref" in schema)) return false;
  if (typeof schema.format === "string" && !FORMATS.test(schema.format)) return false;
  const types = [schema.type].flat();
  if (types.includes("object")) {
    const required = new Set([schema.required].flat());
    const allRequired = Object.keys(asObject(schema.properties)).every((name) => required.has(name));
    if (!allRequired || schema.additionalProperties !== false) return false;
  }
  return [
    ...[schema.properties, schema.$defs, schema.definitions].flatMap((named) => Object.values(asObject(named))),
    ...(Array.isArray(schema.anyOf) ? schema.anyOf : []),
    ...(types.includes("array") ? [schema.items] : []),
  ].every(isStrictSchema);
}
