import type { Ajv, ErrorObject, FuncKeywordDefinition, Options } from "ajv";
import { Ajv2019 } from "ajv/dist/2019.js";
import { Ajv2020 } from "ajv/dist/2020.js";
import draft04 from "ajv-draft-04";
import formats from "ajv-formats";
import { isObject } from "../json.ts";
import type { SchemaIssue, SchemaResult } from "./schema-types.ts";
import type { JsonSchema } from "./spec.ts";

/** The compiler for 2019-09 also reads drafts 6 and 7. */
const DIALECTS = { "2020-12": Ajv2020, "2019-09": Ajv2019, "draft-04": draft04.default };

type Dialect = keyof typeof DIALECTS;

/** A schema is compiled for a few uses, so time spent on optimising its code would not be won back. */
const OPTIONS: Options = { strict: false, logger: false, ownProperties: true, code: { optimize: false } };

/** A schema without any of these lets every value pass. */
const SHAPING = ["type", "enum", "const", "$ref", "items", "prefixItems", "properties", "anyOf", "oneOf", "allOf"];

/** Each holds its dialect's compiled meta-schema, and no schema of a user's. */
const metaCheckers: Partial<Record<Dialect, Pick<Ajv, "validateSchema" | "errors">>> = {};

function sortKeys(_key: string, value: unknown): unknown {
  return isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}

/** Ajv's own `uniqueItems` compares every pair of objects. This takes linear time. */
const uniqueItems: FuncKeywordDefinition = {
  keyword: "uniqueItems",
  type: "array",
  errors: false,
  error: { message: "must not have duplicate items" },
  validate: (unique: boolean, items: readonly unknown[]) =>
    !unique || new Set(items.map((item) => JSON.stringify(item, sortKeys))).size === items.length,
};

/** Ajv leaves the allowed values, and the name of an unknown property, out of its message. */
function messageOf({ message, params }: ErrorObject): string {
  const detail: unknown = params.allowedValues ?? params.allowedValue ?? params.additionalProperty;
  return detail === undefined ? `${message}` : `${message}: ${JSON.stringify(detail)}`;
}

function issueOf(error: ErrorObject): SchemaIssue {
  const keys = error.instancePath.split("/").slice(1);
  const path = keys.map((key) => (/^\d+$/.test(key) ? Number(key) : key.replaceAll("~1", "/").replaceAll("~0", "~")));
  return { message: messageOf(error), path };
}

/** The dialects that a schema may be written in. One that names none often has the tuples of older drafts. */
function dialectsOf({ $schema }: JsonSchema): Dialect[] {
  const named = String($schema);
  if (named.includes("draft-04")) return ["draft-04"];
  return /draft-0|2019-09/.test(named) ? ["2019-09"] : ["2020-12", "2019-09"];
}

/** Checks a JSON Schema against its meta-schema, and makes its check. It throws an `Error` that names the place. */
export function compileJsonSchema(given: unknown): (value: unknown) => SchemaResult {
  // An example of the answer, given by mistake, would be a valid schema.
  if (!isObject(given) || !SHAPING.some((keyword) => keyword in given)) throw new Error('it has no "type"');
  // `$async` is Ajv's own keyword, and would turn the verdict into a promise.
  const { $schema: _dialect, $async: _async, ...schema } = given;
  let problem: ErrorObject | undefined;
  for (const dialect of dialectsOf(given)) {
    const Compiler = DIALECTS[dialect];
    metaCheckers[dialect] ??= new Compiler(OPTIONS);
    if (!metaCheckers[dialect].validateSchema(schema)) {
      problem ??= metaCheckers[dialect].errors?.[0];
      continue;
    }
    const ajv = new Compiler({ ...OPTIONS, validateSchema: false, allErrors: true, multipleOfPrecision: 6 });
    formats.default(ajv.removeKeyword("uniqueItems").addKeyword(uniqueItems));
    const fits = ajv.compile(schema);
    return (value) => (fits(value) ? { value } : { issues: (fits.errors ?? []).map(issueOf) });
  }
  throw new Error(`#${problem?.instancePath} ${problem && messageOf(problem)}`);
}
