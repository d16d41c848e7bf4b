import type { ApprovalDecision, ApprovalOutcome, ApprovalRequest, Approve, TurnEvent } from "@windlass/protocol";
import { errorMessage, untilAborted } from "@windlass/protocol/internal";
import type { SessionSettings } from "../session/types.ts";

/** One call's request, and where it stands. */
interface Question {
  readonly request: ApprovalRequest;
  readonly callId: string;
  readonly signal: AbortSignal;
  readonly emit: (event: TurnEvent) => void;
}

/** Asks the user, one request at a time, and remembers what was allowed for the session. */
export class Approvals {
  readonly #allowed = new Set<string>();
  #queue: Promise<unknown> = Promise.resolve();

  request(settings: SessionSettings, question: Question): Promise<ApprovalOutcome> {
    const { approvalPolicy, approve } = settings;
    if (approvalPolicy === "never") {
      return Promise.resolve({ approved: false, reason: "This needs approval, and the approval policy is never." });
    }
    if (!approve)
      return Promise.resolve({ approved: false, reason: "This needs approval, and there is no one to ask." });
    const outcome = this.#queue.then(() => this.#ask(approve, question));
    this.#queue = outcome.catch(() => undefined);
    return outcome;
  }

  async #ask(approve: Approve, { request, callId, signal, emit }: Question): Promise<ApprovalOutcome> {
    const { reason: _reason, ...exact } = request;
    const key = JSON.stringify(exact);
    if (signal.aborted) return { approved: false, reason: "The call was cancelled." };
    if (this.#allowed.has(key)) return { approved: true };

    emit({ type: "approval.requested", id: callId, callId, request });
    let decision: ApprovalDecision = "deny";
    let reason = "The user declined.";
    try {
      const answer = await untilAborted(approve(request, { id: callId, callId, signal }), signal);
      if (answer === true || answer === "once") decision = "once";
      else if (answer === "session") decision = "session";
    } catch (error) {
      reason = `The request for approval ended without an answer: ${errorMessage(error)}`;
    }
    if (decision === "session") this.#allowed.add(key);
    emit({ type: "approval.resolved", id: callId, callId, decision });
    return decision === "deny" ? { approved: false, reason } : { approved: true };
  }
}
