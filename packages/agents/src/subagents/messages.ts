import type { HistoryItem } from "@windlass/protocol";
import { isOutputItem } from "@windlass/protocol/internal";
import type { Agent, Outcome } from "./agent.ts";
import type { Version } from "./types.ts";

/** An outcome in the form that models are trained on. */
export function statusOf({ status, message = "" }: Outcome): unknown {
  return status === "completed" || status === "errored" ? { [status]: message } : status;
}

/** A v2 message from one agent to another. */
export function envelope(type: "NEW_TASK" | "MESSAGE" | "FINAL_ANSWER", from: Agent, to: string, text: string): string {
  return `Message Type: ${type}\nTask name: ${to}\nSender: ${from.identity.name}\nPayload:\n${text}`;
}

/** Tells a parent how its child's task ended. */
export function report(version: Version, child: Agent): string {
  const { outcome, id, parent } = child;
  if (version === "v1") {
    // Escaped so that the child's text cannot close the tag around it.
    const json = JSON.stringify({ agent_path: id, status: statusOf(outcome) }).replaceAll("</", "<\\/");
    return `<subagent_notification>\n${json}\n</subagent_notification>`;
  }
  const { status, message } = outcome;
  const problem = status === "errored" ? `Agent errored: ${message}` : "Agent was interrupted before it finished.";
  return envelope("FINAL_ANSWER", child, parent?.identity.name ?? "", status === "completed" ? `${message}` : problem);
}

/**
 * What a fork starts from: the parent's latest request, so that the prompt cache hits, or its last `turns` turns. The
 * response that asks for the fork is left out, because its calls are the parent's to make.
 */
export function forkOf(history: readonly HistoryItem[], turns = Infinity): HistoryItem[] {
  let end = history.findLastIndex(isOutputItem);
  while (isOutputItem(history[end - 1])) end--;
  const prompts = history.flatMap((item, at) =>
    item.type === "message" && item.role === "user" && !item.source ? at : [],
  );
  const start = turns >= prompts.length ? 0 : (prompts.at(-turns) as number);
  // A signature that covers all earlier items is void once some of them are gone.
  return history.slice(start, end).filter((item) => start === 0 || item.type !== "reasoning" || !item.bound);
}
