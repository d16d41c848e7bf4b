import type { FunctionToolSpec, JsonSchema } from "@windlass/protocol";

const typed = (type: string, description?: string): JsonSchema => ({ type, ...(description && { description }) });

function object(required: string[], properties: Record<string, JsonSchema>): JsonSchema {
  return { type: "object", properties, required, additionalProperties: false };
}

/** Every session gets the same objects, so what is worked out for a spec is worked out once. */
const specs = new Map<string, FunctionToolSpec>();

function shared(key: string, make: () => FunctionToolSpec): FunctionToolSpec {
  const made = specs.get(key) ?? make();
  specs.set(key, made);
  return made;
}

function spec(name: string, description: string, parameters: JsonSchema): FunctionToolSpec {
  const outputSchema = object(["chunk_id", "wall_time_seconds", "original_token_count", "output"], {
    chunk_id: typed("string"),
    wall_time_seconds: typed("number"),
    exit_code: typed("number", "Once it has ended"),
    session_id: typed("number", "While it runs"),
    original_token_count: typed("number"),
    output: typed("string"),
  });
  return { kind: "function", name, description, parameters, outputSchema, strict: false };
}

/** `exec_command`, with only the parameters that can have an effect. Small models pay for every byte of it. */
export function execCommandSpec(offer: { readonly login: boolean; readonly escalation: boolean }): FunctionToolSpec {
  return shared(`exec ${offer.login} ${offer.escalation}`, () =>
    spec(
      "exec_command",
      "Runs a shell command. If it outlasts yield_time_ms, it keeps running and you get a session ID for write_stdin.",
      object(["cmd"], {
        cmd: typed("string"),
        workdir: typed("string"),
        shell: typed("string"),
        ...(offer.login && { login: typed("boolean") }),
        tty: typed("boolean", "Needed to send input"),
        yield_time_ms: typed("number", "Default 10000"),
        max_output_tokens: typed("number"),
        ...(offer.escalation && {
          sandbox_permissions: {
            ...typed("string", "require_escalated asks the user to run it outside the sandbox"),
            enum: ["use_default", "require_escalated"],
          },
          justification: typed("string", "Why, for the user"),
        }),
      }),
    ),
  );
}

/** `write_stdin`. */
export function writeStdinSpec(): FunctionToolSpec {
  return shared("write", () =>
    spec(
      "write_stdin",
      "Types into a running command and returns its new output. Empty chars just waits; \\u0003 interrupts.",
      object(["session_id"], {
        session_id: typed("number"),
        chars: typed("string"),
        yield_time_ms: typed("number"),
        max_output_tokens: typed("number"),
      }),
    ),
  );
}
