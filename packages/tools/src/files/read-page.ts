import { type ToolContext, truncateMiddle } from "@windlass/protocol";
import { budgetBytes } from "@windlass/protocol/internal";
import { splitBytes } from "../diff/pair-lines.ts";
import type { LineRange } from "./known-files.ts";
import type { ReadArguments } from "./specs.ts";

/** What one call of `read_file` shows. `lines` are those that it shows whole. */
export interface Page {
  readonly text: string;
  readonly lines?: LineRange;
  readonly isError?: boolean;
}

/** The lines that a call asks for. A script gets them all as they are, and the model as many as fit, masked. */
export function readPage(text: string, { path, offset = 1, limit = 0 }: ReadArguments, context: ToolContext): Page {
  const forScript = context.parentCallId !== undefined;
  const lines = splitBytes(forScript ? text : context.secrets.text(text));
  const total = lines.length;
  if (total === 0) return { text: forScript ? "" : `${path} is empty.` };
  const from = Math.max(0, Math.floor(offset) - 1);
  if (from >= total) return { text: `${path} has only ${total} lines.`, isError: true };
  const wanted = limit >= 1 ? Math.min(total, from + Math.floor(limit)) : total;

  let to = from;
  for (let room = forScript ? Number.POSITIVE_INFINITY : budgetBytes(context.outputBudget); to < wanted; to++) {
    room -= Buffer.byteLength(lines[to] ?? "");
    if (room < 0) break;
  }
  const next = (line: number): string => (line < total ? ` Continue with offset ${line + 1}.` : "");
  if (to === from) {
    const cut = truncateMiddle(lines[from] ?? "", context.outputBudget);
    return { text: `${cut}\n[Line ${from + 1} of ${total} is too long to show whole.${next(from + 1)}]` };
  }
  const note = forScript || to - from === total ? "" : `\n[Lines ${from + 1}-${to} of ${total}.${next(to)}]`;
  return { text: lines.slice(from, to).join("") + note, lines: { from, to, total } };
}
