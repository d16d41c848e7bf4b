import { type JsonSchema, WindlassError } from "@windlass/protocol";
import { assertJsonSchema, errorMessage, isZodSchema, toJsonSchema } from "@windlass/protocol/internal";
import * as z from "zod";
import { isTooDeep, MAX_NESTING } from "../repairs/json.ts";

type Checked = { readonly output: unknown; readonly json: unknown } | { readonly problem: string };

/** The shape that an answer must have. */
export interface OutputContract {
  readonly schema: JsonSchema;
  /** `text` is the answer's JSON alone. */
  check(answer: string): Promise<Checked & { readonly text: string }>;
}

const SHOWN_PROBLEMS = 5;

function blamingSchema<T>(work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new WindlassError("invalid_argument", `The output schema is not valid: ${errorMessage(cause)}`, { cause });
  }
}

async function jsonSchemaCheck(schema: JsonSchema): Promise<(value: unknown) => Checked> {
  const { Validator } = await import("@cfworker/json-schema");
  const dialect = String(schema.$schema);
  const draft = dialect.includes("draft-04") ? "4" : dialect.includes("draft-0") ? "7" : "2020-12";
  const validator = blamingSchema(() => {
    assertJsonSchema(schema);
    // The validator writes to its schema.
    return new Validator(structuredClone(schema), draft);
  });
  return (value) => {
    const { valid, errors } = blamingSchema(() => validator.validate(value));
    if (valid) return { output: value, json: value };
    const lines = errors.slice(-SHOWN_PROBLEMS).map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
    return { problem: lines.join("\n") };
  };
}

/** Models that are only asked for JSON, not held to it, often put it in a code fence. */
function withoutFence(text: string): string {
  const start = text.indexOf("\n", text.indexOf("```"));
  const end = text.lastIndexOf("```");
  return /^\s*[[{"]/.test(text) || start === -1 || end <= start ? text : text.slice(start, end).trim();
}

/** Makes the contract for a zod schema or a JSON Schema. */
export async function outputContract(given: z.ZodType | JsonSchema): Promise<OutputContract> {
  const fits = isZodSchema(given)
    ? async (value: unknown): Promise<Checked> => {
        const parsed = await z.safeParseAsync(given, value);
        return parsed.success ? { output: parsed.data, json: value } : { problem: z.prettifyError(parsed.error) };
      }
    : await jsonSchemaCheck(given);
  return {
    schema: toJsonSchema(given),
    async check(answer) {
      const text = withoutFence(answer);
      let value: unknown;
      try {
        value = JSON.parse(text);
      } catch (error) {
        return { text, problem: `It is not JSON: ${errorMessage(error)}` };
      }
      if (isTooDeep(value)) return { text, problem: `It is nested more than ${MAX_NESTING} levels deep.` };
      return { text, ...(await fits(value)) };
    },
  };
}
