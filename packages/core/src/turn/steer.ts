import type { SteerCall } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { having, wrap } from "../session/middleware.ts";
import { userMessage } from "./input.ts";
import type { TurnScope } from "./turn-scope.ts";

const passing = new WeakMap<TurnScope, Promise<void>>();

/** While middleware holds text that was given to `steer`, a promise that settles when it is done. */
export function pendingSteering(turn: TurnScope): Promise<void> | undefined {
  return passing.get(turn);
}

/** Gives a turn the user's text, through its middleware and in order. Returns false when it is too late. */
export function steer(turn: TurnScope, text: string, id: string | undefined): boolean {
  const send = (given: string): boolean => given.trim() !== "" && turn.send(userMessage(given, turn.state.secrets), id);
  const layers = having(turn.settings.middleware, "steer");
  if (layers.length === 0) return send(text);
  if (text.trim() === "" || turn.signal.aborted || !turn.takesMessages) return false;
  const outermost = wrap<SteerCall, Promise<void>>(
    layers.map((layer) => async (call, next) => layer.steer(call, next)),
    async (call) => void send(call.text),
  );
  const done: Promise<void> = Promise.resolve(passing.get(turn))
    .then(() => outermost(turn.context({ text })))
    .catch((error) => turn.warn(`A message was dropped, because middleware failed on it: ${errorMessage(error)}`))
    .finally(() => passing.get(turn) === done && passing.delete(turn));
  passing.set(turn, done);
  return true;
}
