import {
  type ContentPart,
  type TextPart,
  type ToolContext,
  type ToolOutput,
  textOf,
  truncateMiddle,
} from "@windlass/protocol";
import { BYTES_PER_TOKEN, budgetBytes } from "@windlass/protocol/internal";
import type { CellReport } from "./cell.ts";

/** More parts than this are joined, since each has a cost on the wire that the budget does not count. */
const MAX_TEXT_PARTS = 100;
const MAX_IMAGES = 20;
/** An error stays readable however small a budget the script asked for. */
const ERROR_TOKENS = 500;

const textPart = (text: string): TextPart => ({ type: "text", text });

function withinBudget(parts: readonly ContentPart[], tokens: number, context: ToolContext): readonly ContentPart[] {
  const text = context.secrets.text(textOf(parts, "\n"));
  const cut = truncateMiddle(text, { mode: "tokens", limit: tokens });
  const images = parts.filter((part) => part.type === "image");
  if (cut === text && parts.length <= MAX_TEXT_PARTS && images.length <= MAX_IMAGES) return parts;
  const dropped = images.length - MAX_IMAGES;
  const note = dropped > 0 ? [textPart(`Images left out, past the first ${MAX_IMAGES}: ${dropped}.`)] : [];
  return [...(cut ? [textPart(cut)] : []), ...images.slice(0, MAX_IMAGES), ...note];
}

/** The result of `exec` or `wait`: the status, the output within its budget, and any error. */
export function formatReport(
  { parts, outcome }: CellReport,
  call: { readonly cellId: string; readonly elapsedMs: number; readonly maxTokens: number },
  context: ToolContext,
): ToolOutput {
  const status = outcome?.status ?? `running with cell ID ${call.cellId}`;
  const header = textPart(`Script ${status}\nWall time ${(call.elapsedMs / 1000).toFixed(1)} seconds\nOutput:\n`);
  const tokens = Math.min(call.maxTokens, Math.floor(budgetBytes(context.outputBudget) / BYTES_PER_TOKEN));
  const output = withinBudget(parts, tokens, context);
  if (outcome?.status !== "failed") return { content: [header, ...output], display: textOf(output, "\n") };
  const error = withinBudget(
    [textPart(`Script error:\n${outcome.error}`)],
    Math.max(ERROR_TOKENS, tokens >> 3),
    context,
  );
  return { content: [header, ...output, ...error], display: textOf([...output, ...error], "\n"), isError: true };
}
