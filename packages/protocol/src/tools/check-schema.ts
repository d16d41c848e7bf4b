import type { JsonSchema } from "./spec.ts";

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
/** The keywords whose values are schemas by name or by position. */
const COLLECTIONS = ["properties", "$defs", "definitions", "anyOf", "oneOf", "allOf", "prefixItems"];
const SHAPING = ["type", "enum", "const", "$ref", "items", ...COLLECTIONS];

function isNode(value: unknown): value is JsonSchema {
  return typeof value === "object" && value !== null;
}

function resolves(root: unknown, pointer: string): boolean {
  const keys = decodeURIComponent(pointer).split("/").slice(1);
  const step = (node: unknown, key: string): unknown =>
    isNode(node) ? node[key.replaceAll("~1", "/").replaceAll("~0", "~")] : undefined;
  return keys.reduce(step, root) !== undefined;
}

/** Throws for the slips that no answer could satisfy, which would else show only after the whole turn. */
function check(node: unknown, at: string, root: JsonSchema): void {
  if (typeof node === "boolean") return;
  if (!isNode(node)) throw new Error(`${at} is not a schema`);
  const unknownType = [node.type ?? []].flat().find((type) => !TYPES.includes(String(type)));
  if (unknownType !== undefined) throw new Error(`${at} has the type "${unknownType}", not one of ${TYPES.join(", ")}`);
  const badBound = Object.keys(node).find((key) => /^(min|max)(imum|[A-Z])/.test(key) && typeof node[key] !== "number");
  if (badBound) throw new Error(`${at}/${badBound} is not a number`);
  const { $ref, items, required = [] } = node;
  if (!Array.isArray(required)) throw new Error(`${at}/required is not a list of names`);
  if (typeof $ref === "string" && $ref.startsWith("#/") && !resolves(root, $ref)) {
    throw new Error(`${at} refers to ${$ref}, which does not exist`);
  }
  for (const item of [items ?? []].flat()) check(item, `${at}/items`, root);
  for (const keyword of COLLECTIONS) {
    for (const [key, child] of Object.entries(node[keyword] ?? {})) check(child, `${at}/${keyword}/${key}`, root);
  }
}

/** Throws an `Error` that names the place, unless the value is a JSON Schema that some answer could satisfy. */
export function assertJsonSchema(schema: unknown): asserts schema is JsonSchema {
  // An example of the answer, given by mistake, would be a schema that lets anything pass.
  if (!isNode(schema) || !SHAPING.some((keyword) => keyword in schema)) throw new Error('it has no "type"');
  check(schema, "#", schema);
}
