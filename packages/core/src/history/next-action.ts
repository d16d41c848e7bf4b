import type { PendingApproval } from "@windlass/protocol";
import type { Conversation } from "./conversation.ts";

/** What a conversation does next. */
export type NextAction =
  /** No turn is open. */
  | { readonly type: "idle" }
  /** Ask the model. */
  | { readonly type: "step" }
  /** Give these calls their results. One that was running when its process stopped is not run again. */
  | { readonly type: "calls"; readonly callIds: readonly string[] }
  /** Get answers to these requests. */
  | { readonly type: "approvals"; readonly pending: readonly PendingApproval[] }
  /** Check the model's answer, and end the turn with it. */
  | { readonly type: "finish" };

/** The requests that keep the open turn from going on, as hosts see them. */
export function pendingOf(conversation: Conversation): PendingApproval[] {
  return conversation.pending.map(({ id, callId, request }) => ({ id, callId, request }));
}

/** Decides the next action from what the records add up to, and from nothing else. */
export function actionFor(conversation: Conversation): NextAction {
  const { openTurn, pending, step, queue } = conversation;
  if (!openTurn) return { type: "idle" };
  // A call that has not started may depend on an earlier one, so it waits until every request has an answer.
  const ready = step.unfinished.filter(({ item, status }) =>
    status === "new" ? pending.length === 0 : !pending.some(({ restart }) => restart === item.callId),
  );
  if (ready.length > 0) return { type: "calls", callIds: ready.map(({ item }) => item.callId) };
  if (pending.length > 0) return { type: "approvals", pending: pendingOf(conversation) };
  return { type: openTurn.answer && queue.length === 0 ? "finish" : "step" };
}
