import { type ContentPart, type TruncationPolicy, textOf, truncateMiddle } from "@windlass/protocol";
import { approxTokens, budgetBytes } from "@windlass/protocol/internal";

/** The smallest budget for a result. Anything shorter would be of no use to the model. */
const MIN_BYTES = 400;
/** A tool cuts its output to the budget and then adds a header, which should survive. */
const ALLOWANCE = 1.2;

/** The model's own policy, or less when the window has less to spare for one result. */
export function outputBudget(policy: TruncationPolicy, spareBytes: number): TruncationPolicy {
  const bytes = Math.max(MIN_BYTES, Math.floor(spareBytes / ALLOWANCE));
  if (budgetBytes(policy) <= bytes) return policy;
  return { mode: policy.mode, limit: policy.mode === "bytes" ? bytes : approxTokens(bytes) };
}

/** Cuts a result to its budget. Text parts that are too long together become one. */
export function fitContent(content: readonly ContentPart[], budget: TruncationPolicy): readonly ContentPart[] {
  const whole = textOf(content, "\n");
  const text = truncateMiddle(whole, { mode: budget.mode, limit: Math.ceil(budget.limit * ALLOWANCE) });
  // Half of a surrogate pair, which a tool's own cut can leave, makes some servers refuse every later request.
  if (text === whole && text.isWellFormed()) return content;
  return [{ type: "text", text: text.toWellFormed() }, ...content.filter((part) => part.type === "image")];
}
