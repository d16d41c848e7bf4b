import type { InputMessage, RolloutRecord } from "@windlass/protocol";
import { compactForNewModel } from "../compaction/compact.ts";
import { contextChanges } from "../history/context-changes.ts";
import { hasImage } from "../history/messages.ts";
import { type Prompt, preparePrompt } from "../session/prepare-prompt.ts";
import { assertFits } from "../window/room.ts";
import type { TurnScope } from "./turn-scope.ts";

/** Prepares the turn's prompt, and reports what the user should know about it. */
export async function openPrompt(turn: TurnScope): Promise<Prompt> {
  const { state, settings, model, signal } = turn;
  if (state.openingWarning) turn.warn(state.openingWarning);
  for (const warning of state.options.warnings?.() ?? []) turn.warn(warning);
  if (model.used_fallback_model_metadata) {
    turn.warn(
      `The model ${model.slug} is in no catalog, so it runs with fallback metadata and a window of ${model.context_window} tokens.`,
    );
  }
  const prompt = await turn.unlessStopped(() =>
    preparePrompt(state, settings, { signal, warn: (text) => turn.warn(text) }),
  );
  if (!model.supports_tools && prompt.tools.length > 0)
    turn.warn(`The model ${model.slug} cannot call tools, so it gets none.`);
  return prompt;
}

/** Puts the turn's request into history, after any change of model, tools or context. */
export async function enterRequest(turn: TurnScope, prompt: Prompt, request: readonly InputMessage[]): Promise<void> {
  const { state, model } = turn;
  const { conversation } = state;
  assertFits(turn, prompt, request);
  await compactForNewModel(turn, prompt);
  state.previous = { client: turn.settings.client, model };

  if (request.some(hasImage) && !model.input_modalities.includes("image"))
    turn.warn(`The model ${model.slug} cannot see images.`);
  for (const message of request) turn.live.add(message);
  const items: RolloutRecord = {
    type: "items",
    items: [...contextChanges(conversation.keyed, prompt.context), ...request],
  };
  await (prompt.setup === conversation.setup ? state.commit(items) : state.commit(prompt.setup, items));
}
