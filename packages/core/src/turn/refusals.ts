import { type ErrorDetails, type HistoryItem, resolvedContextWindow, WindlassError } from "@windlass/protocol";
import { hasImage, isOutputItem } from "@windlass/protocol/internal";
import { isUserMessage } from "../history/messages.ts";
import type { RecordOf } from "../history/turn-state.ts";
import { withheld, withoutStoppedInput, withoutSuspectImages, withoutSuspectText } from "../history/withhold.ts";
import type { TurnScope } from "./turn-scope.ts";

/** Takes the real window from a refusal for length. */
export function learnFromOverflow(turn: TurnScope, { details }: WindlassError): void {
  const { model, state } = turn;
  const stated = details?.contextWindow;
  if (details?.promptTokens) state.conversation.meter.observe(details.promptTokens);
  if (details?.requestLimit) {
    // A rate limit can be raised at any time, so it is kept for this session alone and never as the window.
    state.requestLimits.set(model.slug, details.requestLimit);
    turn.warn(
      `The rate limit for ${model.slug} allows ${details.requestLimit} tokens in a request. This session keeps to that.`,
    );
  } else if (stated === undefined) {
    // An image is few tokens but many bytes, and a proxy's limit on those says nothing about the window.
    if (state.conversation.items.some(hasImage)) return;
    // The refused request's size is only an upper bound on the window. It makes compaction start sooner, but no request
    // is refused because of it.
    const limit = Math.floor(turn.tokenStatus().activeTokens * 0.8);
    turn.learn({ auto_compact_token_limit: Math.min(limit, model.auto_compact_token_limit ?? limit) });
  } else if (stated < (resolvedContextWindow(model) ?? Infinity)) {
    turn.learn({ context_window: stated, max_context_window: stated });
    turn.warn(`The server's window for ${model.slug} is ${stated} tokens. Windlass keeps to that from now on.`);
    state.options.onContextWindow?.(model.slug, stated);
  }
}

/**
 * Corrects the model's entry when a refusal blames a part of history. Otherwise every later request would be refused
 * too. History stays as it is. Returns whether the next request will differ.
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

/** The record that replaces history, with the places in it of the turn's request. */
export function resetRecord(
  turn: TurnScope,
  reason: RecordOf<"reset">["reason"],
  items: readonly HistoryItem[],
  isRequest = (item: HistoryItem): boolean => turn.request.has(item),
): RecordOf<"reset"> {
  return { type: "reset", reason, items, request: items.flatMap((item, at) => (isRequest(item) ? at : [])) };
}

/**
 * Removes the input that made a filter stop a response, so that later responses are not stopped too. Gives the turn's
 * error. It makes no trial requests, because each is billed and one that passes by chance would prove nothing.
 */
export async function dropStoppedInput(turn: TurnScope, error: WindlassError): Promise<WindlassError> {
  const items = withoutStoppedInput(turn.state.conversation.items);
  await turn.state.commit(resetRecord(turn, "content_refused", items));
  const hint =
    "The provider's filter stopped it. What led to it has been taken out of the conversation, so you can go on with other words.";
  return new WindlassError(error.code, error.message, { ...error.toJSON(), hint, cause: error });
}

/** The part of a request that a failure blames. A limit on bytes names none, but an image is the likely cause. */
function refusedPart({ details = {} }: WindlassError): ErrorDetails["refused"] {
  const { refused, status, contextWindow, requestLimit } = details;
  return refused ?? (status === 413 && !contextWindow && !requestLimit ? "image" : undefined);
}

/** Looks for the text or the image that a server has refused for good, by trying requests without it. */
export class RefusedContent {
  readonly #turn: TurnScope;
  readonly #trials = new Map<unknown, Iterator<HistoryItem[], undefined>>();
  readonly #items: readonly HistoryItem[];
  #latest: WindlassError | undefined;

  constructor(turn: TurnScope, items: readonly HistoryItem[] = turn.state.conversation.items) {
    this.#turn = turn;
    this.#items = items;
  }

  /** Whether a failure blames some text or an image in the request. */
  static explains(error: WindlassError): boolean {
    const part = refusedPart(error);
    return part === "content" || part === "image";
  }

  /** The next history to try, or undefined when none is left. */
  nextTrial(error: WindlassError): HistoryItem[] | undefined {
    const { request, state } = this.#turn;
    const kind = refusedPart(error);
    const trials =
      this.#trials.get(kind) ??
      (kind === "image"
        ? withoutSuspectImages(this.#items)
        : withoutSuspectText(this.#items, request, state.conversation.keyed));
    this.#trials.set(kind, trials);
    this.#latest = error;
    return trials.next().value;
  }

  /** Replaces history with the version that the server has accepted. */
  async accept(items: readonly HistoryItem[]): Promise<void> {
    const turn = this.#turn;
    const what = this.#latest && refusedPart(this.#latest) === "image" ? "an image" : "part of the conversation";
    turn.warn(`The server refused ${what}, so the model gets a notice in its place. ${this.#latest?.message}`);
    // A message of the request that has lost an image is a new item.
    const isRequest = (item: HistoryItem): boolean =>
      turn.request.has(item) || (what === "an image" && isUserMessage(item) && !this.#items.includes(item));
    await turn.state.commit(resetRecord(turn, "content_refused", items, isRequest));
  }

  /**
   * Removes the user's unanswered messages from history, because the server refused every other version. Gives the
   * turn's error.
   */
  async giveUp(error: WindlassError): Promise<WindlassError> {
    const turn = this.#turn;
    const answered = this.#items.findLastIndex(isOutputItem);
    const isSuspect = (item: HistoryItem, at: number): boolean => at > answered && turn.request.has(item);
    if (error.details?.refused !== "content" || !this.#items.some(isSuspect)) return error;
    const items = this.#items.flatMap((item, at) => (isSuspect(item, at) ? withheld(item) : item));
    await turn.state.commit(resetRecord(turn, "content_refused", items));
    const hint = "The prompt has been taken out of the conversation, so you can go on with other words.";
    return new WindlassError(error.code, error.message, { ...error.toJSON(), hint, cause: error });
  }
}
