import type { SchemaOutput } from "@windlass/protocol";
import { type FunctionDefinition, objectSchema } from "../function-tool.ts";

const outputSchema = objectSchema(["chunk_id", "wall_time_seconds", "original_token_count", "output"], {
  chunk_id: { type: "string" },
  wall_time_seconds: { type: "number" },
  exit_code: { type: "number", description: "Once it has ended" },
  session_id: { type: "number", description: "While it runs" },
  original_token_count: { type: "number" },
  output: { type: "string" },
});

/** `exec_command`. Small models pay for every byte of it. */
export const EXEC_COMMAND = {
  name: "exec_command",
  description:
    "Runs a shell command. If it outlasts yield_time_ms, it keeps running and you get a session ID for write_stdin.",
  parameters: objectSchema(["cmd"], {
    cmd: { type: "string" },
    workdir: { type: "string" },
    shell: { type: "string" },
    login: { type: "boolean" },
    tty: { type: "boolean", description: "Needed to send input" },
    yield_time_ms: { type: "number", description: "Default 10000" },
    max_output_tokens: { type: "number" },
    sandbox_permissions: {
      type: "string",
      description: "require_escalated asks the user to run it outside the sandbox",
      enum: ["use_default", "require_escalated"],
    },
    request_access: { type: "string", description: "Asks the user first for a hidden /path or a host" },
    justification: { type: "string", description: "Why, for the user" },
  }),
  outputSchema,
  requires: "shell",
} as const satisfies FunctionDefinition<unknown>;

/** `write_stdin`. */
export const WRITE_STDIN = {
  name: "write_stdin",
  description: "Types into a running command and returns its new output. Empty chars just waits; \\u0003 interrupts.",
  parameters: objectSchema(["session_id"], {
    session_id: { type: "number" },
    chars: { type: "string" },
    yield_time_ms: { type: "number" },
    max_output_tokens: { type: "number" },
  }),
  outputSchema,
  requires: "shell",
} as const satisfies FunctionDefinition<unknown>;

/** The arguments of `exec_command`. */
export type ExecArguments = SchemaOutput<typeof EXEC_COMMAND.parameters>;

/** The arguments of `write_stdin`. */
export type WriteArguments = SchemaOutput<typeof WRITE_STDIN.parameters>;
