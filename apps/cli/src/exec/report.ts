import type { ErrorInfo, TurnEvent, Usage } from "@windlass/protocol";
import type { Config, WindlassSession } from "@windlass/sdk";

/** How a run ended. With both an answer and an error, the model answered and something after that failed. */
export interface Outcome {
  readonly answer?: string;
  readonly error?: Pick<ErrorInfo, "code" | "message" | "hint">;
  /** The total of the whole conversation. */
  readonly usage: Usage;
}

/** The kinds of reasoning text to show. */
export type ReasoningKinds = readonly ("summary" | "raw")[];

/** One way of showing a run. `end` is always called, and last; `start` is not if start-up fails. */
export interface Report {
  start(session: WindlassSession, prompt: string, reasoning: ReasoningKinds): void;
  event(event: TurnEvent): void;
  end(outcome: Outcome): void;
}

/** The reasoning that the settings let through. */
export function shownReasoning(config: Config): ReasoningKinds {
  if (config.hide_agent_reasoning) return [];
  return config.show_raw_agent_reasoning ? ["summary", "raw"] : ["summary"];
}
