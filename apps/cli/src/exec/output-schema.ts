import { readFileSync } from "node:fs";
import { errorMessage, type JsonSchema, WindlassError } from "@windlass/protocol";

/** Reads the file of `--output-schema`. The session checks that it is a schema. */
export function readOutputSchema(path: string): JsonSchema {
  const hint = 'It must be a UTF-8 file with one JSON Schema, such as {"type":"object","properties":{…}}.';
  try {
    const schema: unknown = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)));
    if (typeof schema === "object" && schema !== null && !Array.isArray(schema)) return schema as JsonSchema;
    throw new Error("it is not a JSON object");
  } catch (cause) {
    const message = `The output schema ${path} cannot be used: ${errorMessage(cause)}`;
    throw new WindlassError("invalid_argument", message, { hint, cause });
  }
}
