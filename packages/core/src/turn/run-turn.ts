import {
  type InputMessage,
  type Schema,
  type TurnAnswer,
  type TurnCall,
  textOf,
  WindlassError,
} from "@windlass/protocol";
import { hasImage, isOutputItem, untilAborted } from "@windlass/protocol/internal";
import { UNFINISHED } from "../history/conversation.ts";
import { notice } from "../history/messages.ts";
import type { TurnState } from "../history/turn-state.ts";
import { having, wrap } from "../session/middleware.ts";
import type { ContinueOptions } from "../session/types.ts";
import { takeAnswers } from "../tools/approvals.ts";
import { assertFits } from "../window/room.ts";
import { judgeAnswer } from "./answer.ts";
import { drive } from "./drive.ts";
import { userMessage } from "./input.ts";
import { ownLimits } from "./limits.ts";
import type { Answer } from "./start-turn.ts";
import { outputContract } from "./structured-output.ts";
import { TurnRun } from "./turn-run.ts";
import type { TurnScope } from "./turn-scope.ts";

type Request = Pick<TurnCall, "input" | "context">;

function messagesOf({ state }: TurnScope, { input, context }: Request): InputMessage[] {
  const notes = context.map((text) => notice(state.secrets.text(text.toWellFormed())));
  return input.length > 0 ? [...notes, userMessage(input, state.secrets)] : notes;
}

/** Stores the start of the turn, or its new start after a failure. */
async function storeStart(run: TurnRun, messages: readonly InputMessage[]): Promise<void> {
  const { turn, contract, options } = run;
  const { state, model, settings } = turn;
  const format =
    contract && !(run.sentSchema && settings.capabilities?.structured_output)
      ? [
          notice(
            `Give your final answer to the next request as JSON alone, fitting this JSON Schema:\n${JSON.stringify(contract.schema)}`,
          ),
        ]
      : [];
  const request = [...format, ...messages];
  assertFits(turn, run.prompt, request);
  if (request.some(hasImage) && !model.input_modalities.includes("image")) {
    turn.warn(`The model ${model.slug} cannot see images.`);
  }
  if (state.conversation.openTurn) await state.commit({ type: "end", error: UNFINISHED });
  const { setup, context } = await run.changes();
  const limits = ownLimits(options);
  const stored = state.commit(...setup, {
    type: "turn",
    id: turn.id,
    items: [...context, ...request],
    ...(limits && { limits }),
    ...(contract && { outputSchema: contract.schema }),
  });
  turn.enter();
  await stored;
}

/** Brings the turn into the conversation: as a new turn, a failed one that starts again, or one that is still open. */
async function enter(run: TurnRun, messages: InputMessage[]): Promise<void> {
  const { turn, options } = run;
  if (!turn.stored && messages.length === 0) throw new WindlassError("invalid_argument", "The prompt is empty.");
  if (turn.stored?.status === "open") {
    await takeAnswers(turn, options.approvals);
    for (const message of messages) turn.send(message);
    turn.enter();
  } else {
    const endsWithAnswer = turn.stored && isOutputItem(turn.state.conversation.items.at(-1));
    await storeStart(run, endsWithAnswer ? [notice("Go on with the latest request."), ...messages] : messages);
  }
}

/** Runs the turn inside its middleware. Each `next` after the first gives the same turn more to do. */
async function intercept(
  turn: TurnScope,
  request: Request,
  next: (request: Request) => Promise<Answer>,
): Promise<Answer> {
  const layers = having(turn.settings.middleware, "turn");
  if (layers.length === 0) return next(request);
  let latest: Answer | undefined;
  let running: Promise<Answer> | undefined;
  turn.cleanUps.unshift(() => Promise.allSettled([running]));
  const outermost = wrap<TurnCall, Promise<TurnAnswer>>(
    layers.map((layer) => async (call, inner) => layer.turn(call, inner)),
    async (call) => {
      turn.signal.throwIfAborted();
      if (running) throw new WindlassError("invalid_argument", "Middleware called `next` while the turn was running.");
      running = next(call);
      try {
        latest = await running;
      } finally {
        running = undefined;
      }
      return { text: latest.text, output: latest.output, usage: turn.usage };
    },
  );
  const answer = await untilAborted(outermost(turn.lastingContext({ model: turn.model, ...request })), turn.signal);
  if (typeof answer?.text !== "string") {
    throw new WindlassError("invalid_argument", "Turn middleware must return what `next` gives, or its own { text }.");
  }
  const { text, output } = answer;
  return { text, output, json: output === latest?.output ? latest?.json : output };
}

/** Refuses to go on with a turn that is not there, or that later turns have followed. */
function checkTarget(turn: TurnScope, continues: boolean, named: boolean): void {
  if (named && !turn.stored && turn.state.conversation.turns.some(({ id }) => id === turn.id)) {
    throw new WindlassError("invalid_argument", `The turn ${turn.id} has ended, and later turns have followed it.`);
  }
  if (continues && (!turn.stored || (turn.stored.status === "completed" && !named))) {
    throw new WindlassError("invalid_argument", "The conversation has no unfinished turn to continue.", {
      hint: "Give a prompt to start a new turn.",
    });
  }
}

/** Starts a turn with this input, or without one goes on with the stored turn. */
export async function runTurn(
  turn: TurnScope,
  input: InputMessage["content"] | undefined,
  options: ContinueOptions<Schema | undefined>,
): Promise<Answer> {
  const { stored } = turn;
  const named = options.turnId !== undefined;
  checkTarget(turn, input === undefined, named);
  const schema = options.output ?? stored?.outputSchema;
  const contract = schema && (await outputContract(schema));
  if (named && stored && stored.status !== "open") return outcomeOf(stored, contract);

  let run: TurnRun | undefined;
  return intercept(turn, { input: (!stored && input) || [], context: [] }, async (request) => {
    const messages = messagesOf(turn, request);
    run ??= await new TurnRun(turn, options, contract, textOf(request.input, "\n") || undefined).open();
    if (turn.entered) {
      turn.takesMessages = true;
      for (const message of messages) turn.send(message);
    } else await enter(run, messages);
    return drive(run);
  });
}

/** The stored outcome of a turn that has ended, for a caller that repeats its `turnId`. */
async function outcomeOf({ error, answer }: TurnState, contract: TurnRun["contract"]): Promise<Answer> {
  if (error) throw new WindlassError(error.code, error.message, error);
  const verdict = await judgeAnswer(answer ?? { items: [] }, contract, []);
  if ("text" in verdict) return verdict;
  throw verdict.error;
}
