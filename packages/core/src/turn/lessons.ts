import { resolvedContextWindow, type WindlassError } from "@windlass/protocol";
import { hasImage } from "../history/messages.ts";
import type { TurnScope } from "./turn-scope.ts";

/** Takes the real window from a refusal for length. */
export function learnFromOverflow(turn: TurnScope, { details }: WindlassError): void {
  const { model, state } = turn;
  const stated = details?.contextWindow;
  if (details?.promptTokens) state.conversation.meter.observe(details.promptTokens);
  if (stated === undefined) {
    // An image is few tokens but many bytes, and a proxy's limit on those says nothing about the window.
    if (state.conversation.items.some(hasImage)) return;
    // The size of the refused request is only an upper bound, so it moves compaction but refuses nothing.
    const limit = Math.floor(turn.tokenStatus().activeTokens * 0.8);
    turn.learn({ auto_compact_token_limit: Math.min(limit, model.auto_compact_token_limit ?? limit) });
  } else if (stated < (resolvedContextWindow(model) ?? Infinity)) {
    turn.learn({ context_window: stated, max_context_window: stated });
    turn.warn(`The server's window for ${model.slug} is ${stated} tokens. Windlass keeps to that from now on.`);
    state.options.onContextWindow?.(model.slug, stated);
  }
}

/**
 * Corrects the model's entry when a refusal blames a part of history, which would else be refused for ever. History
 * stays as it is. Returns whether the next request will differ.
 */
export function learnFromRefusal(turn: TurnScope, { details, message }: WindlassError): boolean {
  const { slug, input_modalities, requires_alternating_roles } = turn.model;
  if (details?.refused === "role_order" && !requires_alternating_roles) {
    turn.learn({ requires_alternating_roles: true });
    return true;
  }
  if (details?.refused !== "images" || !input_modalities.includes("image")) return false;
  if (!turn.state.conversation.items.some(hasImage)) return false;
  turn.learn({ input_modalities: input_modalities.filter((modality) => modality !== "image") });
  turn.warn(`The server refused an image, so ${slug} gets none for the rest of this session. ${message}`);
  return true;
}
