import type { InputMessage, JsonSchema } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import type * as z from "zod";
import { compactAfterTurn } from "../compaction/compact.ts";
import { notice } from "../history/messages.ts";
import type { TurnLimits } from "../session/types.ts";
import { RepeatGuard } from "../tools/repeat-guard.ts";
import { judgeAnswer } from "./answer.ts";
import { takeSteering } from "./input.ts";
import { checkLimits } from "./limits.ts";
import { enterRequest, openPrompt } from "./open-turn.ts";
import { respond } from "./respond.ts";
import { acceptResponse, runCalls } from "./step.ts";
import { outputContract } from "./structured-output.ts";
import type { TurnScope } from "./turn-scope.ts";

/** The turn loop: asks the model, runs its calls, and goes round until it answers. */
export async function runTurn(
  turn: TurnScope,
  message: InputMessage,
  limits: TurnLimits,
  schema: z.ZodType | JsonSchema | undefined,
): Promise<{ text: string; output: unknown; json?: unknown }> {
  const contract = schema && (await outputContract(schema));
  const prompt = await openPrompt(turn);
  // Providers refuse a format whose root is not an object, so such a schema goes into the prompt alone.
  const sentSchema = contract?.schema.type === "object" ? contract.schema : undefined;
  const format =
    contract && !(sentSchema && turn.settings.capabilities?.structured_output)
      ? [
          notice(
            `Give your final answer to the next request as JSON alone, fitting this JSON Schema:\n${JSON.stringify(contract.schema)}`,
          ),
        ]
      : [];
  await enterRequest(turn, prompt, [...format, message]);

  const guard = new RepeatGuard();
  let corrected = false;
  for (;;) {
    checkLimits(turn, limits);
    if (turn.steering?.length) await takeSteering(turn);
    const response = await respond(turn, prompt, sentSchema);
    const calls = await acceptResponse(turn, prompt, response);

    if (calls.length > 0) {
      await runCalls(turn, prompt, calls, guard);
      if (turn.signal.aborted) throw abortError(turn.signal);
      const advice = guard.check();
      if (advice) await turn.append([notice(advice)]);
      corrected = false;
      continue;
    }
    if (response.endTurn === false) continue;

    const verdict = await judgeAnswer(response, contract, prompt.plan.specs);
    if (turn.steering?.length) continue;
    if ("text" in verdict) {
      turn.steering = undefined;
      if (verdict.text === "") turn.warn("The model ended the turn without a message.");
      await compactAfterTurn(turn, prompt);
      return verdict;
    }
    if (corrected) throw verdict.error;
    corrected = true;
    await turn.append([notice(verdict.correction)]);
  }
}
