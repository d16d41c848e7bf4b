import {
  type ToolContext,
  type ToolOutput,
  type TruncationPolicy,
  toolOutput,
  truncateMiddle,
} from "@windlass/protocol";
import { approxTokens, budgetBytes } from "@windlass/protocol/internal";
import { SCRIPT_LIMIT_MIB } from "../workspace/place.ts";
import type { Captured } from "./capture.ts";
import type { Unread } from "./command-log.ts";

const DEFAULT_OUTPUT_TOKENS = 10_000;
const TOO_LONG = `The command printed more than the ${SCRIPT_LIMIT_MIB} MiB that a script can get from one call, so none of its output is given. Send the output to a file, and read that in parts.`;

/** Where a command stands at the end of a call. */
export interface Progress {
  readonly id: number;
  readonly exitCode: number | undefined;
  readonly output: Unread;
  readonly seconds: number;
  readonly aborted: boolean;
  /** Bytes of input for which the terminal had no room. */
  readonly untyped: number;
  /** What the sandbox kept from it. */
  readonly notes: readonly string[];
}

function body({ text, bytes, omitted }: Captured, limit: TruncationPolicy): string {
  if (bytes <= budgetBytes(limit) && omitted === 0) return text;
  const extent = omitted
    ? `... ${omitted} bytes omitted ...`
    : `Total output lines: ${text.replace(/\n$/, "").split("\n").length}`;
  const warning = `Warning: truncated output (original token count: ${approxTokens(bytes)})`;
  return `${warning}\n${extent}\n\n${truncateMiddle(text, limit)}`;
}

/** The result of a call. The model gets output that is masked and cut, and a script gets the real output or an error. */
export function commandResult(progress: Progress, context: ToolContext, maxTokens: number | undefined): ToolOutput {
  const { id, exitCode, seconds, aborted, untyped } = progress;
  const { masked, real } = progress.output;
  const budget = context.outputBudget;
  const asked: TruncationPolicy = {
    mode: "tokens",
    limit: maxTokens && maxTokens > 0 ? Math.ceil(maxTokens) : DEFAULT_OUTPUT_TOKENS,
  };
  const output = context.parentCallId ? real : body(masked, budgetBytes(asked) < budgetBytes(budget) ? asked : budget);
  const value = {
    chunk_id: Math.floor(Math.random() * 0x1000000)
      .toString(16)
      .padStart(6, "0"),
    wall_time_seconds: Number(seconds.toFixed(4)),
    ...(exitCode === undefined ? { session_id: id } : { exit_code: exitCode }),
    original_token_count: approxTokens(masked.bytes),
    output: output ?? TOO_LONG,
  };
  const state = exitCode === undefined ? `running with session ID ${id}` : `exited with code ${exitCode}`;
  const content = [
    `Chunk ID: ${value.chunk_id}`,
    `Wall time: ${seconds.toFixed(4)} seconds`,
    aborted ? "Process aborted by user" : `Process ${state}`,
    ...(untyped ? [`The command did not take the last ${untyped} bytes of the input`] : []),
    ...progress.notes,
    `Original token count: ${value.original_token_count}`,
    "Output:",
    value.output,
  ].join("\n");
  return toolOutput({ content, value, ...((aborted || output === undefined) && { isError: true }) });
}
