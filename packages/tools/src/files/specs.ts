import type { SchemaOutput } from "@windlass/protocol";
import { type FunctionDefinition, objectSchema } from "../function-tool.ts";

/** `read_file`. */
export const READ_FILE = {
  name: "read_file",
  description: "Shows a text file, or lists a folder.",
  parameters: objectSchema(["path"], {
    path: { type: "string" },
    offset: { type: "number", description: "First line, from 1" },
    limit: { type: "number", description: "Number of lines" },
  }),
} as const satisfies FunctionDefinition<unknown>;

/** `edit_file`. */
export const EDIT_FILE = {
  name: "edit_file",
  description: "Replaces old_string with new_string in a file. Copy old_string exactly; it must occur only once.",
  parameters: objectSchema(["path", "old_string", "new_string"], {
    path: { type: "string" },
    old_string: { type: "string" },
    new_string: { type: "string" },
    replace_all: { type: "boolean" },
  }),
  exclusive: true,
  refusesUnknown: true,
} as const satisfies FunctionDefinition<unknown>;

/** `write_file`. */
export const WRITE_FILE = {
  name: "write_file",
  description: "Creates a file, or replaces all the text of one that you have read.",
  parameters: objectSchema(["path", "content"], { path: { type: "string" }, content: { type: "string" } }),
  exclusive: true,
  refusesUnknown: true,
} as const satisfies FunctionDefinition<unknown>;

/** The arguments of `read_file`. */
export type ReadArguments = SchemaOutput<typeof READ_FILE.parameters>;

/** The arguments of `edit_file`. */
export type EditArguments = SchemaOutput<typeof EDIT_FILE.parameters>;

/** The arguments of `write_file`. */
export type WriteArguments = SchemaOutput<typeof WRITE_FILE.parameters>;
