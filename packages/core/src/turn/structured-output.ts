import { errorMessage, isZodSchema, type JsonSchema, toJsonSchema, WindlassError } from "@windlass/protocol";
import * as z from "zod";

type Checked = { readonly output: unknown; readonly json: unknown } | { readonly problem: string };

/** The shape that an answer must have. */
export interface OutputContract {
  readonly schema: JsonSchema;
  check(text: string): Promise<Checked>;
}

const SHOWN_PROBLEMS = 5;

async function jsonSchemaCheck(schema: JsonSchema): Promise<(value: unknown) => Checked> {
  const { Validator } = await import("@cfworker/json-schema");
  const dialect = String(schema.$schema);
  const draft = dialect.includes("draft-04") ? "4" : dialect.includes("draft-0") ? "7" : "2020-12";
  return (value) => {
    try {
      // The validator writes to its schema.
      const { valid, errors } = new Validator(structuredClone(schema), draft).validate(value);
      if (valid) return { output: value, json: value };
      const lines = errors.slice(-SHOWN_PROBLEMS).map(({ instanceLocation, error }) => `${instanceLocation}: ${error}`);
      return { problem: lines.join("\n") };
    } catch (cause) {
      throw new WindlassError("invalid_argument", `The output schema is not valid: ${errorMessage(cause)}`, { cause });
    }
  };
}

/** Models that are only asked for JSON, not held to it, often put it in a code fence. */
function withoutFence(text: string): string {
  const start = text.indexOf("\n", text.indexOf("```"));
  const end = text.lastIndexOf("```");
  return /^\s*[[{"]/.test(text) || start === -1 || end <= start ? text : text.slice(start, end);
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
    async check(text) {
      let value: unknown;
      try {
        value = JSON.parse(withoutFence(text));
      } catch (error) {
        return { problem: `It is not JSON: ${errorMessage(error)}` };
      }
      return fits(value);
    },
  };
}
