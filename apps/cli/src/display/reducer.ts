import { type RateLimit, type TokenStatus, type TurnEvent, textOf } from "@windlass/protocol";
import type { Config } from "@windlass/sdk";
import { formatCount } from "../text/format.ts";
import { agentNotice } from "./agents.ts";
import type { CallItem, CallUpdate, CommandItem, Update } from "./items.ts";

/** How many characters are kept of the output of a command that has not ended. */
const MAX_PARTIAL_OUTPUT = 2 ** 20;

const APPROVALS = { once: "granted", session: "granted", deny: "denied", defer: "asked" } as const;

/** The kinds of reasoning text to show. */
export type ReasoningKinds = readonly ("summary" | "raw")[];

/** The reasoning that the settings let through. */
export function shownReasoning(config: Config): ReasoningKinds {
  if (config.hide_agent_reasoning) return [];
  return config.show_raw_agent_reasoning ? ["summary", "raw"] : ["summary"];
}

/** Turns the events of a conversation into what front ends show. It is the only code that reads events for display. */
export class DisplayReducer {
  /** What the turn is doing, for a spinner. */
  activity = "Working";
  rateLimits: readonly RateLimit[] = [];
  /** How full the window was at the last report. */
  context: TokenStatus | undefined;
  readonly #reasoning: ReasoningKinds;
  readonly #calls = new Map<string, CallItem>();
  /** The commands whose end has not been reported. */
  readonly #commands = new Map<number, CommandItem>();

  constructor(reasoning: ReasoningKinds = ["summary"]) {
    this.#reasoning = reasoning;
  }

  /** What an event changes on the display, if anything. */
  reduce(event: TurnEvent): Update | undefined {
    switch (event.type) {
      case "turn.started":
        this.activity = "Working";
        return { type: "turn.started", sessionId: event.sessionId };
      case "text.delta":
        this.activity = "Writing";
        return { type: "delta", voice: "answer", key: `text ${event.index}`, index: event.index, text: event.text };
      case "reasoning.delta": {
        const { kind, index, text } = event;
        this.activity = "Thinking";
        if (!this.#reasoning.includes(kind)) return undefined;
        return { type: "delta", voice: "reasoning", key: `${kind} ${index}`, index, text };
      }
      case "tool.input.delta":
        this.activity = "Preparing a tool call";
        return undefined;
      case "retry": {
        const { attempt, maxAttempts, delayMs, error } = event;
        this.activity = "Retrying";
        const text = `Retry ${attempt}/${maxAttempts} in ${(delayMs / 1000).toFixed(1)} s: ${error.message}`;
        return { type: "retry", text };
      }
      case "rate_limits":
        this.rateLimits = event.limits;
        return undefined;
      case "warning":
        return { type: "notice", level: "warning", text: event.message };
      case "repair":
        // A model that writes think tags does so in every response.
        return event.kind === "think_tags" ? undefined : { type: "notice", level: "info", text: event.message };
      case "message":
      case "web_search":
        return event;
      case "reasoning":
        return { type: "reasoning", sections: this.#reasoning.flatMap((kind) => event[kind] || []) };
      case "step.completed":
        this.activity = "Working";
        this.context = event.context;
        return { type: "response.ended" };
      case "turn.steered":
        return { type: "prompt", text: event.text, images: 0 };
      case "compaction.started": {
        const why = event.reason === "model_change" ? ", since the new model cannot read its history" : " to make room";
        this.activity = "Compacting the conversation";
        return { ...event, text: `Summarising the conversation${why}…` };
      }
      case "compaction.completed": {
        const [before, after] = [event.tokensBefore, event.context.activeTokens].map(formatCount);
        this.activity = "Working";
        this.context = event.context;
        return { type: "notice", level: "info", text: `Compacted the conversation from ${before} to ${after} tokens.` };
      }
      case "usage":
      case "turn.diff":
        return undefined;
      case "turn.completed":
      case "turn.suspended":
      case "turn.failed":
        this.activity = "Working";
        this.#calls.clear();
        return { type: "turn.ended", error: event.type === "turn.failed" ? event.error : undefined };
      default:
        // A new event that has no `callId` fails to compile here, and one that has fails in #reduceCall.
        return this.#reduceCall(event);
    }
  }

  #reduceCall(event: Exclude<Extract<TurnEvent, { callId: string }>, { type: "warning" }>): Update | undefined {
    if (event.type === "tool.started") {
      const { callId: id, description, input, mcp, parentCallId } = event;
      const parent = parentCallId === undefined ? undefined : this.#calls.get(parentCallId);
      const command = description.commandId === undefined ? undefined : this.#commands.get(description.commandId);
      const agent = parent?.agents?.[0]?.name ?? parent?.agent;
      const call: CallItem = { id, description, input, mcp, parent, agent, command };
      this.#calls.set(id, call);
      return { type: "call", change: "started", call };
    }
    const call = this.#calls.get(event.callId);
    if (!call) return undefined;
    const set = <Field extends Exclude<CallUpdate["change"], "started">>(change: Field, value: CallItem[Field]) => {
      call[change] = value;
      return { type: "call", change, call } as const;
    };
    switch (event.type) {
      case "tool.progress":
        return set("progress", event.text);
      case "approval.requested":
        call.review = undefined;
        return set("approval", "asked");
      case "approval.resolved":
        call.review = event.review;
        call.approvalReason = event.reason;
        return set("approval", APPROVALS[event.decision]);
      case "patch.started":
        return set("patch", { changes: event.changes, diff: event.diff, texts: event.texts });
      case "patch.completed":
        return set("patch", { diff: "", ...call.patch, changes: event.changes, applied: event.applied });
      case "plan.updated":
        return set("plan", { steps: event.plan, explanation: event.explanation });
      case "agents.updated":
        return call.result ? agentNotice(event.agents) : set("agents", event.agents);
      case "tool.completed": {
        const { content, value, display, isError, durationMs } = event;
        // A subagent goes on reporting under the call that put it to work.
        if (!call.agents) this.#calls.delete(call.id);
        return set("result", { text: display ?? textOf(content, "\n"), content, value, isError, durationMs });
      }
      case "command.started":
        call.command = { id: event.commandId, script: event.command, argv: event.argv, output: "" };
        this.#commands.set(event.commandId, call.command);
        return { type: "command", change: "started", command: call.command, call, text: "" };
      case "command.output": {
        const command = this.#commands.get(event.commandId);
        if (!command) return undefined;
        command.output += event.text.slice(0, MAX_PARTIAL_OUTPUT - command.output.length);
        return { type: "command", change: "output", command, call, text: event.text };
      }
      case "command.completed": {
        const command = this.#commands.get(event.commandId);
        if (!command) return undefined;
        this.#commands.delete(command.id);
        command.output = event.output;
        command.exitCode = event.exitCode;
        return { type: "command", change: "ended", command, call, text: "" };
      }
      default:
        return event satisfies never;
    }
  }
}
