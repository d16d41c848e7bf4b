import { WindlassError } from "@windlass/protocol";
import type { TurnLimits } from "../session/types.ts";
import type { TurnScope } from "./turn-scope.ts";

const DEFAULT_MAX_STEPS = 500;

/** The turn's own limits over the session's. */
export function resolveLimits(session: TurnLimits = {}, turn: TurnLimits = {}): TurnLimits {
  const limits = {
    maxSteps: turn.maxSteps ?? session.maxSteps ?? DEFAULT_MAX_STEPS,
    maxTokens: turn.maxTokens ?? session.maxTokens,
    timeoutMs: turn.timeoutMs ?? session.timeoutMs,
  };
  for (const [name, value] of Object.entries(limits)) {
    if (value !== undefined && !(typeof value === "number" && value > 0)) {
      throw new WindlassError("invalid_argument", `${name} must be a positive number, not ${String(value)}.`);
    }
  }
  return limits;
}

/** Throws when the turn may not make another request. */
export function checkLimits({ steps, spentTokens }: TurnScope, { maxSteps, maxTokens }: TurnLimits): void {
  const hint = "Raise the limit, or ask the model to carry on in another turn.";
  if (steps >= (maxSteps ?? Infinity)) {
    throw new WindlassError(
      "step_limit",
      `The turn reached its limit of ${maxSteps} ${maxSteps === 1 ? "step" : "steps"}.`,
      { hint },
    );
  }
  if (spentTokens >= (maxTokens ?? Infinity)) {
    throw new WindlassError("token_limit", `The turn used ${spentTokens} tokens; its limit is ${maxTokens}.`, { hint });
  }
}
