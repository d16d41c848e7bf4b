import { type Middleware, NO_USAGE, type ToolContext, textOf } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import type { ChildHost } from "../child.ts";
import { follow, openChild } from "../run-child.ts";
import { REVIEW, type Review, RUBRIC, reviewText } from "./findings.ts";
import { describeTarget, type ReviewTarget, taskFor } from "./target.ts";

/** What {@link codeReview} takes. */
export interface CodeReviewOptions {
  readonly target: ReviewTarget;
  /** The reviewer's slug. The default is the session's model. */
  readonly model?: string;
  /** Gives a context in the running turn, as a toolkit's `contextFor` does. */
  contextFor(callId: string): ToolContext;
}

async function review(host: ChildHost, options: CodeReviewOptions): Promise<{ text: string; output?: Review }> {
  const call = options.contextFor("review");
  const task = await taskFor(options.target, call);
  const request = { model: options.model, instructions: RUBRIC, sandbox: "read-only", tools: [] } as const;
  const session = await openChild(host, call, { kind: "code_review", name: "reviewer" }, request);
  try {
    const { output } = await follow(session.run(task, { output: REVIEW, signal: call.signal }), call);
    return { text: reviewText(output), output };
  } catch (error) {
    const answer = session.history.findLast((item) => item.type === "assistant_message");
    if (toWindlassError(error).code !== "invalid_output" || !answer) throw error;
    call.warn("The reviewer's answer does not have the form of a review, so it is shown as it came.");
    return { text: textOf(answer.content) };
  } finally {
    await session.close();
  }
}

/**
 * Makes the outermost middleware of one turn, which turns it into a code review. A read-only child does the review and
 * answers in place of the session's model, so later turns can refer to the findings. They are the turn's `output`.
 */
export function codeReview(host: ChildHost, options: CodeReviewOptions): Required<Pick<Middleware, "turn" | "model">> {
  let result: Awaited<ReturnType<typeof review>> | undefined;
  return {
    async turn(turn, next) {
      const answer = await next({ ...turn, input: [{ type: "text", text: describeTarget(options.target) }] });
      return { ...answer, output: result?.output };
    },
    async *model(call, next) {
      if (call.purpose === "compaction") return yield* next(call);
      result ??= await review(host, options);
      yield { type: "item", item: { type: "assistant_message", content: [{ type: "text", text: result.text }] } };
      // The child's usage is counted already. A limit on cost refuses a response that states no cost.
      yield { type: "completed", ...("maxCost" in call.remaining() && { usage: { ...NO_USAGE, cost: 0 } }) };
    },
  };
}
