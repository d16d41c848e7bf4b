import { WindlassError } from "@windlass/protocol";
import { MAX_DELAY_MS } from "../messages.ts";

/** How long a call waits for its script, and how much output it takes. */
export interface ReportLimits {
  readonly yieldMs: number;
  readonly maxTokens: number;
}

type Fields = Readonly<Record<string, unknown>>;

const invalid = (message: string): WindlassError => new WindlassError("invalid_argument", message);

function limits(fields: Fields, defaultYieldMs: number, tokensKey: string): ReportLimits {
  const read = (key: string, fallback: number): number => {
    const value = fields[key] ?? fallback;
    if (typeof value !== "number" || value < 0) throw invalid(`${key} must be a number, 0 or more.`);
    return Math.min(Math.floor(value), MAX_DELAY_MS);
  };
  return { yieldMs: read("yield_time_ms", defaultYieldMs), maxTokens: read(tokensKey, 10_000) };
}

function parseOptions(json: string): Fields {
  try {
    if (json.trimStart().startsWith("{")) return JSON.parse(json);
  } catch {
    // Reported below, with the form to use.
  }
  throw invalid('The first line must hold one JSON object, as in // @exec: {"yield_time_ms": 60000}. Nothing was run.');
}

/** Reads the optional `// @exec: {…}` line of a script. */
export function parseExec(source: string): ReportLimits {
  if (source.trimStart().startsWith("```")) throw invalid("Send the JavaScript itself, without a Markdown fence.");
  const json = /^\s*\/\/ *@exec:(.*)/.exec(source)?.[1];
  return limits(json === undefined ? {} : parseOptions(json), 30_000, "max_output_tokens");
}

/** Checks the arguments of `wait`. */
export function parseWait(input: unknown): ReportLimits & { readonly cellId: string; readonly terminate: boolean } {
  const fields: Fields = Object(input);
  const { cell_id: id } = fields;
  const terminate = fields.terminate ?? false;
  if (typeof id !== "string" && typeof id !== "number") throw invalid("cell_id must be the ID that exec gave.");
  if (typeof terminate !== "boolean") throw invalid("terminate must be true or false.");
  return { ...limits(fields, 10_000, "max_tokens"), cellId: String(id), terminate };
}
