import { readFileSync } from "node:fs";
import { type JsonSchema, WindlassError } from "@windlass/protocol";
import { compileSchema, errorMessage } from "@windlass/protocol/internal";

/** Reads the file of `--output-schema`. */
export async function readOutputSchema(path: string): Promise<JsonSchema> {
  try {
    const schema: JsonSchema = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
    await compileSchema(schema);
    return schema;
  } catch (cause) {
    const why = errorMessage(cause).replace(/\s+/g, " ");
    throw new WindlassError("invalid_argument", `The output schema ${path} cannot be used: ${why}`, {
      hint: 'It must be a UTF-8 file with one JSON Schema, such as {"type":"object","properties":{…}}.',
      cause,
    });
  }
}
