import { type Usage, WindlassError } from "@windlass/protocol";
import type { TurnLimits } from "../session/types.ts";
import type { TurnScope } from "./turn-scope.ts";

const DEFAULT_MAX_STEPS = 500;

/** The turn's own limits over the session's. */
export function resolveLimits(session: TurnLimits = {}, turn: TurnLimits = {}): TurnLimits {
  const limits = {
    maxSteps: turn.maxSteps ?? session.maxSteps ?? DEFAULT_MAX_STEPS,
    maxTokens: turn.maxTokens ?? session.maxTokens,
    maxCost: turn.maxCost ?? session.maxCost,
    timeoutMs: turn.timeoutMs ?? session.timeoutMs,
  };
  for (const [name, value] of Object.entries(limits)) {
    if (value !== undefined && !(typeof value === "number" && value > 0)) {
      throw new WindlassError("invalid_argument", `${name} must be a positive number, not ${String(value)}.`);
    }
  }
  return limits;
}

/** The limits that were given for one turn alone, which the turn keeps when it continues elsewhere. */
export function ownLimits({ maxSteps, maxTokens, maxCost }: TurnLimits): Record<string, number> | undefined {
  const given = Object.entries({ maxSteps, maxTokens, maxCost }).flatMap(([name, value]) =>
    // JSON has no infinity.
    typeof value !== "number" ? [] : [[name, Math.min(value, Number.MAX_SAFE_INTEGER)]],
  );
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/** Throws when a limit on cost cannot be kept, because a response came without a price. */
export function checkPriced({ model }: TurnScope, { maxCost }: TurnLimits, usage: Usage | undefined): void {
  if (maxCost === undefined || usage?.cost !== undefined) return;
  throw new WindlassError("invalid_config", `maxCost is set, but no price is known for ${model.slug}.`, {
    hint: `Set prices = { input = 3, output = 15 } (US dollars for a million tokens) under [models."${model.slug}"], or remove the limit.`,
  });
}

/** Throws when the turn may not make another request. */
export function checkLimits({ stored, usage }: TurnScope, { maxSteps, maxTokens, maxCost }: TurnLimits): void {
  const { steps = 0, estimatedTokens = 0 } = stored ?? {};
  const spentTokens = usage.totalTokens + estimatedTokens;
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
  if ((usage.cost ?? 0) >= (maxCost ?? Infinity)) {
    throw new WindlassError("cost_limit", `The turn cost $${usage.cost?.toFixed(4)}; its limit is $${maxCost}.`, {
      hint,
    });
  }
}
