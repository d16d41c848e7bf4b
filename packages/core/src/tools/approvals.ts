import { createHash } from "node:crypto";
import {
  type ApprovalAnswer,
  type ApprovalCall,
  type ApprovalOutcome,
  type ApprovalRequest,
  type ApprovalVerdict,
  type PendingApproval,
  WindlassError,
} from "@windlass/protocol";
import { abortError, errorMessage, isObject, untilAborted } from "@windlass/protocol/internal";
import { notice } from "../history/messages.ts";
import { type ApprovalState, isPending } from "../history/turn-state.ts";
import { having, wrap } from "../session/middleware.ts";
import { newId } from "../session/new-id.ts";
import { canAsk } from "../session/prepare-prompt.ts";
import type { TurnScope } from "../turn/turn-scope.ts";

const DECISIONS: readonly unknown[] = ["once", "session", "deny", "defer"];
const NO_ONE: ApprovalVerdict = { decision: "deny", reason: "This needs approval, and there is no one to ask." };
const NEVER: ApprovalVerdict = { decision: "deny", reason: "This needs approval, and the approval policy is never." };
const LATER =
  "The request has been put to the user, who will answer later, so it was not carried out. You will be told the answer.";
const APPROVED =
  "It was approved. Make that same call again, and it will run. If a script made it, leave out what has run already.";
/** A notice quotes this much of a request. */
const QUOTED_CHARACTERS = 1000;

/** A call's request, and where the call stands. */
export interface Question {
  readonly request: ApprovalRequest;
  readonly callId: string;
  readonly signal: AbortSignal;
  /** Whether the call repeats a deferred request by itself. */
  readonly asksAgain?: boolean;
  /** The model's call that could start again from its beginning, if that would still repeat nothing. */
  restart(): string | undefined;
  /** Called when the answer is deferred, and that call has to stop. */
  pause(): void;
}

/** An answer in its one full form. Undefined for anything that is not an answer. */
function readAnswer(answer: unknown): ApprovalVerdict | undefined {
  if (typeof answer === "boolean") return { decision: answer ? "once" : "deny" };
  const { decision, reason, review }: Record<string, unknown> = isObject(answer) ? answer : { decision: answer };
  if (!DECISIONS.includes(decision)) return undefined;
  return {
    decision,
    ...(typeof reason === "string" && reason && { reason }),
    ...(isObject(review) && { review }),
  } as ApprovalVerdict;
}

function refusalText({ reason }: ApprovalVerdict): string {
  return reason ? `The request was denied. ${reason}` : "The user declined.";
}

/** Puts a request to the middleware and then to `approve`. `announce` gets the request as the middleware left it. */
async function ask(
  turn: TurnScope,
  question: PendingApproval & { readonly signal: AbortSignal },
  unattended: ApprovalVerdict,
  announce: (request: ApprovalRequest) => Promise<void> | undefined,
): Promise<ApprovalVerdict> {
  const { approve, middleware } = turn.settings;
  const { id, callId } = question;
  const signal = AbortSignal.any([question.signal, turn.suspension]);
  let { request } = question;
  let announced: Promise<void> | undefined;
  const announceOnce = (): Promise<void> => {
    announced ??= (async () => {
      const shown = turn.state.secrets.json(JSON.parse(JSON.stringify(request)) as ApprovalRequest);
      const stored = announce(shown);
      turn.events.push({ type: "approval.requested", id, callId, request: shown });
      await stored;
    })();
    return announced;
  };
  const answering =
    (answer: (call: ApprovalCall, next: (call: ApprovalCall) => Promise<ApprovalVerdict>) => unknown) =>
    async (call: ApprovalCall, next: (call: ApprovalCall) => Promise<ApprovalVerdict>): Promise<ApprovalVerdict> => {
      signal.throwIfAborted();
      request = call.request;
      return readAnswer(await answer(call, next)) ?? { decision: "deny" };
    };
  const person = answering(async () => {
    await announceOnce();
    return approve ? approve(request, { id, callId, signal }) : unattended;
  });
  const layers = having(middleware, "approval").map((layer) => answering((call, next) => layer.approval(call, next)));

  let verdict: ApprovalVerdict;
  try {
    const outermost = wrap([...layers, person], async () => unattended);
    verdict = await untilAborted(outermost(turn.context({ id, callId, request, signal })), signal);
  } catch (error) {
    const reason = `The request for approval ended without an answer: ${errorMessage(error)}`;
    verdict = turn.suspending && !question.signal.aborted ? { decision: "defer" } : { decision: "deny", reason };
  }
  await announceOnce();
  return turn.state.secrets.json(verdict);
}

/** Stores and reports a decision. With `late`, no call is waiting for it, so the model may have to be told. */
function decide(
  turn: TurnScope,
  approval: ApprovalState,
  verdict: ApprovalVerdict,
  late: boolean,
): Promise<void> | undefined {
  const { id, callId, key, request, restart, asksAgain } = approval;
  const { decision } = verdict;
  if (decision === "defer") turn.deferred.add(id);
  if (decision === "session") turn.state.allowed.add(key);
  const advice = decision === "deny" ? refusalText(verdict) : APPROVED;
  const told = late &&
    decision !== "defer" &&
    !asksAgain &&
    restart === undefined && {
      notice: notice(
        `The user has answered this request: ${JSON.stringify(request).slice(0, QUOTED_CHARACTERS).toWellFormed()}\n${advice}`,
      ),
    };
  const stored = turn.state.commit({ type: "decision", id, ...verdict, ...told });
  turn.events.push({ type: "approval.resolved", id, callId, ...verdict });
  return stored;
}

/** The answer that the turn holds for this exact request, if no call has used it up. */
function storedAnswer({ stored }: TurnScope, key: string): ApprovalState | undefined {
  for (const approval of stored?.approvals.values() ?? []) {
    const decision = approval.key === key ? approval.verdict?.decision : undefined;
    if (decision === "session" || (decision && decision !== "defer" && !approval.used)) return approval;
  }
  return undefined;
}

async function answerFor(turn: TurnScope, question: Question): Promise<ApprovalOutcome> {
  const { state, settings } = turn;
  const { callId, signal } = question;
  const { reason: _reason, ...exact } = question.request;
  const key = createHash("sha256").update(JSON.stringify(exact)).digest("hex");
  if (signal.aborted) return { approved: false, reason: "The call was cancelled." };

  let approval = storedAnswer(turn, key);
  if (!approval) {
    if (settings.approvalPolicy === "never") return { approved: false, reason: NEVER.reason as string };
    if (state.allowed.has(key)) return { approved: true };
    if (!canAsk(settings)) return { approved: false, reason: NO_ONE.reason as string };
    const id = newId();
    const verdict = await ask(turn, { ...question, id }, NO_ONE, (request) => {
      const restart = question.restart();
      return state.commit({
        type: "approval",
        id,
        callId,
        request,
        key,
        ...(restart !== undefined && { restart }),
        ...(question.asksAgain && { asksAgain: true }),
      });
    });
    approval = turn.stored?.approvals.get(id);
    if (!approval) return { approved: false, reason: "The call's turn has ended." };
    if (verdict.decision === "defer") {
      const pauses = approval.restart !== undefined;
      if (pauses) question.pause();
      await decide(turn, approval, verdict, false);
      if (pauses) throw new WindlassError("suspended", "The call waits for approval.");
      return { approved: false, reason: LATER, deferred: true };
    }
    // The next commit reports a failure to store this one.
    decide(turn, approval, verdict, false)?.catch(() => undefined);
  }
  await state.commit({ type: "answer_used", id: approval.id });
  if (signal.aborted) return { approved: false, reason: abortError(signal).message };
  const verdict = approval.verdict as ApprovalVerdict;
  return verdict.decision === "deny" ? { approved: false, reason: refusalText(verdict) } : { approved: true };
}

/** Answers a call's request: from what the turn or the session remembers, or else by asking, one request at a time. */
export function requestApproval(turn: TurnScope, question: Question): Promise<ApprovalOutcome> {
  return turn.state.approvalQueue(() => answerFor(turn, question));
}

/** Asks again about the requests that an earlier run left. With no one to ask, those that were deferred stay so. */
export async function askPending(turn: TurnScope): Promise<void> {
  for (const approval of turn.state.conversation.pending) {
    if (turn.deferred.has(approval.id) || turn.signal.aborted) continue;
    const unattended: ApprovalVerdict = approval.verdict ? { decision: "defer" } : NO_ONE;
    const question = { ...approval, signal: turn.signal };
    const verdict =
      turn.settings.approvalPolicy === "never" ? NEVER : await ask(turn, question, unattended, () => undefined);
    await decide(turn, approval, verdict, true);
  }
}

/** Stores the answers that were given to `continue`. An answer to a request that is already decided is ignored. */
export async function takeAnswers(
  turn: TurnScope,
  answers: Readonly<Record<string, ApprovalAnswer>> = {},
): Promise<void> {
  const given = Object.entries(answers).map(([id, answer]) => {
    const [approval, verdict] = [turn.stored?.approvals.get(id), readAnswer(answer)];
    if (approval && verdict) return { approval, verdict: turn.state.secrets.json(verdict) };
    const problem = approval
      ? `The answer to ${id} must be "once", "session", "deny", "defer", a boolean or { decision, reason }.`
      : `The turn has no request for approval with the id ${JSON.stringify(id)}.`;
    throw new WindlassError("invalid_argument", problem, { hint: "session.pending lists the open requests." });
  });
  for (const { approval, verdict } of given) if (isPending(approval)) await decide(turn, approval, verdict, true);
}
