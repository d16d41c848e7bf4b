import type { Session } from "@windlass/core";
import {
  type ApprovalCall,
  type ApprovalVerdict,
  addUsage,
  type HistoryItem,
  type Middleware,
  type ModelInfo,
  NO_USAGE,
  resolvedContextWindow,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { ChildHost } from "../child.ts";
import { openChild } from "../run-child.ts";
import { evidence } from "./evidence.ts";
import { REVIEWER_INSTRUCTIONS, VERDICT } from "./policy.ts";

/** What {@link autoReview} takes. */
export interface AutoReviewOptions {
  /** The reviewer's slug. The default is the `auto_review_model_override` of the session's model, or else that model. */
  readonly model?: string;
  /** Your own rules, which are added to the reviewer's instructions. */
  readonly policy?: string;
  /** How long one review may take. The default is 90 seconds. */
  readonly timeoutMs?: number;
}

const MAX_STEPS = 20;
/** A turn fails after so many denials in a row, or so many among its latest reviews. */
const DENIALS = { inARow: 3, recent: 10, among: 50 };
const NO_WORKAROUND = "Do not try to reach the same result another way. Do something safer, or tell the user.";

/** The reviews of one turn. They share a conversation, so that each sends only what is new. */
class Reviewer {
  readonly #host: ChildHost;
  readonly #options: AutoReviewOptions;
  readonly #slug: string;
  readonly #denied: boolean[] = [];
  #session: Session | undefined;
  /** The last item of the parent's history that the reviewer has been shown. */
  #seen: HistoryItem | undefined;
  /** Set once there have been too many denials. */
  failure: WindlassError | undefined;

  constructor(host: ChildHost, options: AutoReviewOptions, model: ModelInfo) {
    this.#host = host;
    this.#options = options;
    this.#slug = options.model ?? model.auto_review_model_override ?? model.slug;
  }

  async decide(call: ApprovalCall): Promise<ApprovalVerdict> {
    if (this.failure) return { decision: "deny", reason: this.failure.message };
    const verdict = await this.#review(call);
    // A request that was withdrawn does not count as a denial.
    if (!call.signal.aborted) this.#count(verdict);
    return verdict;
  }

  async close(): Promise<void> {
    const session = this.#session;
    this.#session = this.#seen = undefined;
    await session?.close();
  }

  #count({ decision, review }: ApprovalVerdict): void {
    this.#denied.push(decision === "deny");
    const among = (last: number): number => this.#denied.slice(-last).filter(Boolean).length;
    const inARow = among(DENIALS.inARow) === DENIALS.inARow;
    if (!inARow && among(DENIALS.among) < DENIALS.recent) return;
    const count = inARow ? `${DENIALS.inARow} requests in a row` : `${DENIALS.recent} of the turn's latest requests`;
    this.failure = new WindlassError(
      "denied",
      `Automatic review denied ${count}. The last time: ${review?.rationale}`,
      {
        hint: "If you want this done, say so in the prompt, or answer the requests yourself.",
      },
    );
  }

  async #open(call: ApprovalCall): Promise<Session> {
    const { policy } = this.#options;
    const instructions = policy
      ? `${REVIEWER_INSTRUCTIONS}\n\nThe user's own rules come first:\n${policy}`
      : REVIEWER_INSTRUCTIONS;
    const request = { model: this.#slug, instructions, sandbox: "read-only", tools: [] } as const;
    const session = await openChild(this.#host, call, { kind: "approval_review", name: "reviewer" }, request);
    const hasLow = session.model.supported_reasoning_levels.some(({ effort }) => effort === "low");
    session.update({ reasoningEffort: hasLow ? "low" : undefined });
    return session;
  }

  async #review(call: ApprovalCall): Promise<ApprovalVerdict> {
    const model = this.#slug;
    let usage = NO_USAGE;
    let unsubscribe: (() => void) | undefined;
    try {
      this.#session ??= await this.#open(call);
      const session = this.#session;
      unsubscribe = session.subscribe((event) => {
        if (event.type === "step.completed" || event.type === "usage") usage = addUsage(usage, event.usage);
      });
      const { history, request, signal } = call;
      const from = this.#seen ? history.indexOf(this.#seen) + 1 : 0;
      const window = resolvedContextWindow(session.model) ?? Infinity;
      const prompt = evidence(history.slice(from), request, { isDelta: from > 0, window });
      this.#seen = history.at(-1);
      const limits = { timeoutMs: this.#options.timeoutMs ?? 90_000, maxSteps: MAX_STEPS };
      const { output } = await session.run(prompt, { ...limits, output: VERDICT, signal });
      const { outcome, rationale = "It gave no reason.", risk_level: risk } = output;
      const review = { model, rationale, usage, ...(risk && { risk }) };
      if (outcome === "allow") return { decision: "once", reason: rationale, review };
      return { decision: "deny", reason: `Automatic review refused it: ${rationale} ${NO_WORKAROUND}`, review };
    } catch (error) {
      await this.close();
      const rationale = `The review failed: ${errorMessage(error)}`;
      const reason = `${rationale} That is no verdict on the action, and you may ask once more.`;
      return { decision: "deny", reason, review: { model, rationale, usage } };
    } finally {
      unsubscribe?.();
    }
  }
}

/**
 * Makes middleware in which a read-only session answers each request for approval. It belongs to one session, and goes
 * last in its list. Any failure is a denial, and too many denials fail the turn with `denied`.
 */
export function autoReview(host: ChildHost, options: AutoReviewOptions = {}): Middleware {
  let reviewer: Reviewer | undefined;
  let turnId: string | undefined;
  return {
    async turn(turn, next) {
      // Children inherit this middleware, and their requests are reviewed in the turn that they work for.
      if (turn.parent) return next(turn);
      if (turn.turnId !== turnId || !reviewer) reviewer = new Reviewer(host, options, turn.model);
      turnId = turn.turnId;
      const own = reviewer;
      return next(turn).finally(() => {
        // A compaction passes through `model` alone, and must not meet this turn's failure.
        if (own.failure && reviewer === own) reviewer = undefined;
        return own.close();
      });
    },
    model(call, next) {
      if (reviewer?.failure) throw reviewer.failure;
      return next(call);
    },
    approval: (call) => reviewer?.decide(call) ?? "deny",
  };
}
