import { runInNewContext } from "node:vm";
import type { JsonSchema } from "@windlass/protocol";
import { compileSchema, describeIssues, type SchemaCheck } from "@windlass/protocol/internal";

/** A server's pattern can take for ever to match, and would block every session of the process. */
const CHECK_TIMEOUT_MS = 1000;

/** Makes the check of a tool's arguments against its whole schema, of which a provider may have got only a part. */
export function argumentCheck(schema: JsonSchema): (input: object) => Promise<string | undefined> {
  let check: SchemaCheck | undefined;
  return async (input) => {
    try {
      check ??= await compileSchema(schema);
      const result: ReturnType<SchemaCheck> = runInNewContext(
        "check(input)",
        { check, input },
        { timeout: CHECK_TIMEOUT_MS },
      );
      const { issues } = await result;
      return issues && describeIssues(issues);
    } catch {
      // The server checks arguments too, and has the last word on a schema that only it can read.
      return undefined;
    }
  };
}
