import * as z from "zod";

function buildSchemas() {
  const limits = { yield_time_ms: z.coerce.number().optional(), max_output_tokens: z.coerce.number().optional() };
  return {
    exec: z.object({
      cmd: z.string().min(1),
      workdir: z.string().optional(),
      shell: z.string().optional(),
      login: z.boolean().optional(),
      tty: z.boolean().optional(),
      sandbox_permissions: z.enum(["", "use_default", "require_escalated"]).optional(),
      justification: z.string().optional(),
      ...limits,
    }),
    write: z.object({ session_id: z.coerce.number(), chars: z.string().default(""), ...limits }),
  };
}
type Schemas = ReturnType<typeof buildSchemas>;
let schemas: Schemas | undefined;

/** The arguments of `exec_command`. */
export type ExecArguments = z.output<Schemas["exec"]>;

/** A call's arguments, or what is wrong with them. Nulls and parameters that were not offered are no error. */
export function parseArguments<Name extends keyof Schemas>(
  name: Name,
  input: unknown,
): z.output<Schemas[Name]> | string {
  schemas ??= buildSchemas();
  const given = Object.entries(input ?? {}).filter(([, value]) => value !== null);
  const parsed = z.safeParse(schemas[name], Object.fromEntries(given));
  return parsed.success
    ? (parsed.data as z.output<Schemas[Name]>)
    : `Invalid arguments:\n${z.prettifyError(parsed.error)}`;
}
