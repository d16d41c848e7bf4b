import type { ErrorInfo, TurnEvent, Usage } from "@windlass/protocol";
import type { Review, WindlassSession } from "@windlass/sdk";
import type { ReasoningKinds } from "../display/reducer.ts";

/** How a run ended. With both an answer and an error, the model answered and something after that failed. */
export interface Outcome {
  readonly answer?: string;
  /** The findings of a code review. */
  readonly review?: Review;
  readonly error?: Pick<ErrorInfo, "code" | "message" | "hint">;
  /** The total of the whole conversation. */
  readonly usage: Usage;
}

/** One way of showing a run. `end` is always called, and last; `start` is not if start-up fails. */
export interface Report {
  start(session: WindlassSession, prompt: string, reasoning: ReasoningKinds): void;
  event(event: TurnEvent): void;
  end(outcome: Outcome): void;
}
