import type { JsonSchema } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";

const MAX_DEPTH = 12;
/** Bounds the text for schemas whose references multiply. */
const MAX_REFERENCES = 200;

interface Scope {
  readonly root: JsonSchema;
  /** The schemas being written, outermost first. Meeting one again is a cycle. */
  readonly path: readonly unknown[];
  readonly budget: { references: number };
}

const list = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** A name as it is written in a type or an object literal. */
export function propertyKey(name: string): string {
  return /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
}

/** Text as a comment that it cannot break out of. */
export function comment(text: string): string {
  return `/** ${text.trim().replaceAll("*/", "*\\/")} */`;
}

function resolve(reference: string, root: JsonSchema): unknown {
  if (!reference.startsWith("#")) return undefined;
  const keys = reference.split("/").slice(1);
  return keys.reduce<unknown>((at, key) => Object(at)[key.replaceAll("~1", "/").replaceAll("~0", "~")], root);
}

function note(schema: unknown): string {
  if (!isObject(schema)) return "";
  const description = typeof schema.description === "string" ? schema.description.replace(/\s+/g, " ").trim() : "";
  const text = schema.default === undefined ? description : `${description} Default: ${JSON.stringify(schema.default)}`;
  return text && `${comment(text)} `;
}

function objectType(schema: JsonSchema, scope: Scope): string {
  const required = new Set(list(schema.required));
  const members = Object.entries(isObject(schema.properties) ? schema.properties : {}).map(
    ([name, value]) => `${note(value)}${propertyKey(name)}${required.has(name) ? "" : "?"}: ${write(value, scope)}`,
  );
  const rest = schema.additionalProperties ?? !isObject(schema.properties);
  if (rest !== false) members.push(`[key: string]: ${members.length > 0 ? "unknown" : write(rest, scope)}`);
  return members.length > 0 ? `{ ${members.join("; ")} }` : "{}";
}

function arrayType(schema: JsonSchema, scope: Scope): string {
  const tuple = list(schema.prefixItems ?? schema.items);
  if (tuple.length > 0) return `[${tuple.map((item) => write(item, scope)).join(", ")}]`;
  const item = write(schema.items, scope);
  return /^\w+$/.test(item) ? `${item}[]` : `Array<${item}>`;
}

function ownTypes(schema: JsonSchema, scope: Scope): readonly string[] {
  const values = "const" in schema ? [schema.const] : list(schema.enum);
  if (values.length > 0) return values.map((value) => JSON.stringify(value));
  const implied = schema.properties ? "object" : schema.items ? "array" : [];
  return [...new Set([schema.type ?? implied, schema.nullable === true ? "null" : []].flat())].map((type) => {
    if (type === "object") return objectType(schema, scope);
    if (type === "array") return arrayType(schema, scope);
    if (type === "integer") return "number";
    return ["string", "number", "boolean", "null"].find((known) => known === type) ?? "unknown";
  });
}

function write(schema: unknown, outer: Scope): string {
  if (schema === false) return "never";
  if (!isObject(schema) || outer.path.length > MAX_DEPTH || outer.path.includes(schema)) return "unknown";
  const scope = { ...outer, path: [...outer.path, schema] };
  const each = (schemas: unknown): string[] => list(schemas).map((member) => write(member, scope));
  const { $ref } = schema;
  const target = typeof $ref === "string" && scope.budget.references-- > 0 ? [resolve($ref, scope.root)] : [];
  const unions = [ownTypes(schema, scope), each(schema.anyOf), each(schema.oneOf)];
  const all = [...unions.map((union) => [...new Set(union)].join(" | ")), ...each(schema.allOf), ...each(target)];
  const known = all.filter((type) => type !== "" && type !== "unknown");
  return known.length > 1 ? known.map((type) => `(${type})`).join(" & ") : (known[0] ?? "unknown");
}

/** A JSON Schema as a TypeScript type, with descriptions as comments. What it cannot express is `unknown`. */
export function schemaType(schema: JsonSchema): string {
  return write(schema, { root: schema, path: [], budget: { references: MAX_REFERENCES } });
}
