import type { JsonSchema, Repair } from "@windlass/protocol";
import { isObject } from "@windlass/protocol/internal";
import { isTooDeep, tryModelJson } from "./json.ts";
import { looseName } from "./tool-name.ts";

/** Names that different agents give to one parameter. Models use the one that they were trained on. */
const SYNONYMS = [
  ["cmd", "command"],
  ["path", "filepath", "filename", "file"],
  ["content", "contents", "filetext"],
  ["oldstring", "oldstr", "oldtext"],
  ["newstring", "newstr", "newtext"],
];

/** A reference can lead back to itself. */
const MAX_HOPS = 4;

/**
 * The alternatives of a schema, of which a value must fit one. An alternative that is not understood becomes an empty
 * schema.
 */
function alternatives(schema: unknown, root: JsonSchema, hops = 0): JsonSchema[] {
  if (!isObject(schema) || hops > MAX_HOPS) return [{}];
  if (schema.type !== undefined) return [schema];
  if (typeof schema.$ref === "string" && schema.$ref.startsWith("#")) {
    const steps = schema.$ref.split("/").slice(1);
    const target = steps.reduce<unknown>((at, step) => (isObject(at) ? at[step] : undefined), root);
    return alternatives(target, root, hops + 1);
  }
  const listed = schema.anyOf ?? schema.oneOf;
  return Array.isArray(listed) ? listed.flatMap((one) => alternatives(one, root, hops + 1)) : [schema];
}

function allows({ type, nullable }: JsonSchema, value: unknown): boolean {
  if (type === undefined || (value === null && nullable === true)) return true;
  const actual = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const matches = (name: unknown): boolean => name === actual || (name === "integer" && Number.isInteger(value));
  return Array.isArray(type) ? type.some(matches) : matches(type);
}

/** The value that a string spells. A number counts only if no digit of it would be lost. */
function spelt(text: string): unknown {
  const value = tryModelJson(/^(true|false)$/i.test(text) ? text.toLowerCase() : text);
  return (typeof value === "number" && String(value) !== text) || isTooDeep(value) ? undefined : value;
}

function isSameName(a: string, b: string): boolean {
  const [first, second] = [looseName(a), looseName(b)];
  return first === second || SYNONYMS.some((names) => names.includes(first) && names.includes(second));
}

/** The names that an object's schema declares and requires. */
export function parameterNames({ properties, required }: JsonSchema): Record<"declared" | "required", string[]> {
  return {
    declared: isObject(properties) ? Object.keys(properties) : [],
    required: Array.isArray(required) ? required : [],
  };
}

/**
 * Repairs what a schema would refuse and what has only one reading: a value sent as a string, a parameter under
 * another name, and `null` for one that is optional. It validates nothing, and leaves valid arguments as they are.
 */
export function fitSchema(input: unknown, root: JsonSchema, repairs: Repair[]): unknown {
  const before = repairs.length;

  function fitValue(given: unknown, schema: unknown, path: string): unknown {
    if (isObject(schema) && schema.type === typeof given) {
      if (typeof given !== "object") return given;
      if (isObject(given)) return fitObject(given, schema, path);
    }
    const options = alternatives(schema, root);
    const allowing = (value: unknown): JsonSchema[] => options.filter((option) => allows(option, value));
    let value = given;
    if (typeof given === "string" && allowing(given).length === 0) {
      value = spelt(given);
      if (value === undefined || allowing(value).length === 0) return given;
      repairs.push({
        kind: "argument_type",
        message: `Converted the string in ${path} to the type that the schema asks for.`,
      });
    }
    if (typeof value !== "object" || value === null) return value;
    const [only, other] = allowing(value);
    if (!only || other) return value;
    if (isObject(value)) return fitObject(value, only, path);
    if (!isObject(only.items) || only.prefixItems) return value;
    return (value as unknown[]).map((entry, at) => fitValue(entry, only.items, `${path}[${at}]`));
  }

  function fitObject(object: Readonly<Record<string, unknown>>, schema: JsonSchema, path: string): unknown {
    if (!isObject(schema.properties)) return object;
    const prefix = path && `${path}.`;
    const { declared, required } = parameterNames(schema);
    const unknown = Object.keys(object).filter((key) => !declared.includes(key));
    // If the schema allows extra keys, an unknown key counts as a wrong name only when a required key is missing.
    const wanted = schema.additionalProperties === false && !schema.patternProperties ? declared : required;
    const renamed = new Map<string, string>();
    for (const name of unknown.length > 0 ? wanted.filter((name) => !Object.hasOwn(object, name)) : []) {
      const [key, rival] = unknown.filter((key) => isSameName(key, name));
      if (key === undefined || rival || declared.filter((other) => isSameName(key, other)).length > 1) continue;
      renamed.set(key, name);
      repairs.push({ kind: "argument_name", message: `Read the argument ${prefix}${key} as ${name}.` });
    }
    const entries: [string, unknown][] = [];
    for (const key of Object.keys(object)) {
      const value = object[key];
      const name = renamed.get(key) ?? key;
      const property = schema.properties[name];
      if (!declared.includes(name)) entries.push([name, value]);
      else if (
        value !== null ||
        required.includes(name) ||
        alternatives(property, root).some((one) => allows(one, null))
      ) {
        entries.push([name, fitValue(value, property, prefix + name)]);
      } else
        repairs.push({ kind: "argument_type", message: `Left out the optional ${prefix}${name}, which was null.` });
    }
    return repairs.length > before ? Object.fromEntries(entries) : object;
  }

  const fitted = fitValue(input, root, "");
  return repairs.length > before ? fitted : input;
}
