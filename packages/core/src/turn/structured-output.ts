import { type JsonSchema, type Schema, WindlassError } from "@windlass/protocol";
import { compileSchema, describeIssues, errorMessage, toJsonSchema } from "@windlass/protocol/internal";
import { isTooDeep, MAX_NESTING } from "../repairs/json.ts";

type Checked = { readonly output: unknown; readonly json: unknown } | { readonly problem: string };

/** The shape that an answer must have. */
export interface OutputContract {
  readonly schema: JsonSchema;
  /** `text` is the answer's JSON alone. */
  check(answer: string): Promise<Checked & { readonly text: string }>;
}

/** Models that are only asked for JSON, not held to it, often put it in a code fence. */
function withoutFence(text: string): string {
  const start = text.indexOf("\n", text.indexOf("```"));
  const end = text.lastIndexOf("```");
  return /^\s*[[{"]/.test(text) || start === -1 || end <= start ? text : text.slice(start, end).trim();
}

/** Makes the contract for a Standard Schema or a JSON Schema. */
export async function outputContract(given: Schema): Promise<OutputContract> {
  const fits = await compileSchema(given).catch((cause: unknown) => {
    throw new WindlassError("invalid_argument", `The output schema is not valid: ${errorMessage(cause)}`, { cause });
  });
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
      const result = await fits(value);
      return result.issues
        ? { text, problem: describeIssues(result.issues) }
        : { text, output: result.value, json: value };
    },
  };
}
