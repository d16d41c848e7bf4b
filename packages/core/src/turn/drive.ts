import { WindlassError } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import { compactAfterTurn } from "../compaction/compact.ts";
import { notice } from "../history/messages.ts";
import { actionFor, type NextAction } from "../history/next-action.ts";
import type { TurnState } from "../history/turn-state.ts";
import { askPending } from "../tools/approvals.ts";
import { judgeAnswer } from "./answer.ts";
import type { Answer } from "./start-turn.ts";
import { pendingSteering } from "./steer.ts";
import { runCalls, takeStep } from "./step.ts";
import type { TurnRun } from "./turn-run.ts";

/** The turn loop: does what the records say comes next, until the turn has an answer or is suspended. */
export async function drive(run: TurnRun): Promise<Answer> {
  const { turn, options } = run;
  turn.limits = run.limits;
  for (;;) {
    const steering = pendingSteering(turn);
    if (steering) await turn.unlessStopped(() => steering);
    const action = actionFor(turn.state.conversation);
    if (options.beforeAction && action.type !== "finish" && !mustWait(run, action)) {
      if (!(await turn.unlessStopped(async () => options.beforeAction?.(action)))) turn.suspend();
    }
    if (turn.signal.aborted) throw abortError(turn.signal);
    if (action.type !== "finish" && mustWait(run, action)) throw suspended(action);

    switch (action.type) {
      case "step":
        await takeStep(run);
        break;
      case "calls":
        await runCalls(run, action.callIds);
        break;
      case "approvals":
        await askPending(turn);
        break;
      case "finish": {
        const answer = await finish(run);
        if (answer) return answer;
        break;
      }
      case "idle":
        throw new WindlassError("invalid_argument", "Middleware called `next` after its turn had ended.");
    }
  }
}

/** Whether the host has asked for a suspension, or has deferred every request that the turn waits for. */
function mustWait({ turn }: TurnRun, action: NextAction): boolean {
  return turn.suspending || (action.type === "approvals" && action.pending.every(({ id }) => turn.deferred.has(id)));
}

function suspended({ type }: NextAction): WindlassError {
  return type === "approvals"
    ? new WindlassError("suspended", "The turn is suspended until its requests for approval have answers.", {
        hint: "Answer those in session.pending with session.continue({ approvals }), or give a new prompt.",
      })
    : new WindlassError("suspended", "The turn is suspended.", { hint: "session.continue() goes on with it." });
}

/** Gives the model's answer, unless the turn has to go on: for a toolkit's work, a new message or a correction. */
async function finish({ turn, prompt, contract }: TurnRun): Promise<Answer | undefined> {
  const { state } = turn;
  const work = state.options.toolkits?.flatMap((toolkit) => toolkit.beforeAnswer?.() ?? []) ?? [];
  if (work.length > 0) {
    if (turn.suspending) throw suspended({ type: "finish" });
    await Promise.race([...work, turn.untilMessage()]);
    return undefined;
  }
  const { answer, corrected } = turn.stored as TurnState;
  const verdict = await judgeAnswer(answer as NonNullable<typeof answer>, contract, prompt.plan.specs);
  if (state.conversation.queue.length > 0 || pendingSteering(turn)) return undefined;
  if ("text" in verdict) {
    turn.takesMessages = false;
    if (verdict.text === "") turn.warn("The model ended the turn without a message.");
    await compactAfterTurn(turn, prompt);
    return verdict;
  }
  if (corrected) throw verdict.error;
  await state.commit({ type: "items", items: [notice(verdict.correction)], reason: "correction" });
  return undefined;
}
