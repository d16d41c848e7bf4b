import type { AgentState } from "@windlass/protocol";
import { safeLine } from "../text/safe-text.ts";
import type { CallItem, Update } from "./items.ts";

/** Says how a subagent's task has ended. */
export function agentNotice([agent]: readonly AgentState[]): Update | undefined {
  if (!agent) return undefined;
  const { id, name = id, status, message } = agent;
  if (status === "errored") return { type: "notice", level: "warning", text: `The agent ${name} failed: ${message}` };
  return {
    type: "notice",
    level: "info",
    text: `The agent ${name} ${status === "completed" ? "has finished" : "was stopped"}.`,
  };
}

/** What goes before the title of a call that a subagent made. */
export function agentLabel({ agent }: CallItem): string {
  return agent ? `[${safeLine(agent)}] ` : "";
}

/** A call's subject, after the names of the subagents that it concerns. It is not safe for a terminal yet. */
export function agentSubject({ agents = [], description }: CallItem): string {
  return [agents.flatMap(({ name }) => name ?? []).join(", "), description.subject].filter(Boolean).join(": ");
}

/** How a model decided a call's latest request for approval, if one did. It is not safe for a terminal yet. */
export function reviewNotice({ review, approval }: CallItem): string | undefined {
  return review && `Automatic review ${approval === "denied" ? "denied" : "allowed"} this: ${review.rationale}`;
}
