import { type CompactionReason, type HistoryItem, type InputMessage, WindlassError } from "@windlass/protocol";
import { errorMessage, isOutputItem } from "@windlass/protocol/internal";
import { UNFINISHED } from "../history/conversation.ts";
import { contextMessage, isUserMessage, withoutBoundReasoning, withoutReasoning } from "../history/messages.ts";
import type { Prompt } from "../session/prompt.ts";
import { resetRecord } from "../turn/refusals.ts";
import type { TurnScope } from "../turn/turn-scope.ts";
import { sizeOf } from "../window/item-size.ts";
import { fixedTokens, WINDOW_HINT } from "../window/room.ts";
import { hasPast, splitHistory } from "./split-history.ts";
import { type Summariser, summarise } from "./summarise.ts";

const MAX_KEPT_TOKENS = 20_000;
const MAX_SUMMARY_TOKENS = 8000;
/** A summary may be this long however low the limit is set, as long as the window allows. */
const MIN_SUMMARY_TOKENS = 1000;

/**
 * The room that the smallest useful step needs: a call, and a result at the least output budget. With less, each
 * compaction would drop the latest step, and the model would repeat it for ever.
 */
const MIN_ROOM_BYTES = 1400;

const LEAD_IN =
  "Earlier work in this conversation was replaced by the summary below. Do not redo what it calls finished; carry on with the user's latest request.";

interface CompactOptions {
  readonly reason: CompactionReason;
  /** False keeps only the live request beside the summary. */
  readonly keepSteps?: boolean;
  readonly by?: Omit<Summariser, "maxBytes">;
}

/** Replaces older history by a summary, and returns it. A failure leaves history as it was. */
export async function compact(turn: TurnScope, prompt: Prompt, options: CompactOptions): Promise<string> {
  const { reason, keepSteps = true, by = { prompt, model: turn.model } } = options;
  const { items, meter } = turn.state.conversation;
  if (!hasPast(items, turn.request)) return "";
  const { activeTokens, compactLimit, usableWindow } = turn.tokenStatus();

  // Between turns, the user's last request is kept word for word, unless it would fill the window again.
  const last = items.findLast(isUserMessage);
  const lastFits = last && fixedTokens(turn, prompt, [last]) < (usableWindow ?? Infinity) * 0.7;
  const live = turn.request.size > 0 ? turn.request : new Set<HistoryItem>(lastFits ? [last] : []);

  // The shares add up to well under the room, so that many steps fit before the next compaction.
  const fixed = fixedTokens(turn, prompt, live);
  const inWindow = Math.max(0, (usableWindow ?? Infinity) - fixed);
  const underLimit = Math.min(inWindow, Math.max(0, (compactLimit ?? Infinity) - fixed));
  const { covered, before, after } = splitHistory(items, live, {
    lastStep: keepSteps ? meter.bytesIn(inWindow * 0.5) : 0,
    steps: meter.bytesIn(Math.min(MAX_KEPT_TOKENS, underLimit * 0.25)),
    requests: keepSteps ? meter.bytesIn(Math.min(MAX_KEPT_TOKENS, underLimit * 0.1)) : 0,
  });
  if (meter.bytesIn(inWindow) < MIN_ROOM_BYTES && !after.some(isOutputItem)) {
    throw new WindlassError(
      "context_overflow",
      `The instructions, tools and prompt take about ${fixed} of the ${usableWindow} usable tokens of ${turn.model.slug}, which leaves no room to work in.`,
      { hint: WINDOW_HINT },
    );
  }
  turn.events.push({ type: "compaction.started", reason });
  const longest = Math.min(MAX_SUMMARY_TOKENS, turn.settings.maxOutputTokens || Infinity);
  const summaryTokens = Math.min(longest, inWindow * 0.2, Math.max(MIN_SUMMARY_TOKENS, underLimit * 0.2));
  const summary = await summarise(turn, covered, { ...by, maxBytes: meter.bytesIn(summaryTokens) });

  const text = `${LEAD_IN}\n\n${summary}`;
  const message: InputMessage = { type: "message", role: "user", content: [{ type: "text", text }], source: "summary" };
  const steps = reason === "model_change" ? withoutReasoning(after) : withoutBoundReasoning(after);
  const kept = [...prompt.context.map(contextMessage), ...before, message, ...steps];
  const tokens = meter.tokensIn(meter.prefixBytes + sizeOf(kept));
  await turn.state.commit({ ...resetRecord(turn, "compaction", kept), tokens });
  const context = turn.tokenStatus();
  turn.events.push({ type: "compaction.completed", tokensBefore: activeTokens, context });
  return summary;
}

/**
 * Whether history has reached the compaction limit. If compaction cannot get below that limit, it is not repeated at
 * every step.
 */
export function isCompactionDue(turn: TurnScope): boolean {
  const { limitReached, activeTokens, usableWindow } = turn.tokenStatus();
  if (!limitReached) return false;
  const least = turn.stored?.compactedTo;
  if (least === undefined || !turn.state.tokenStatus(turn.model, least).limitReached) return true;
  return activeTokens >= Math.min(least * 2, usableWindow ?? Infinity);
}

/** Compacts when the new model cannot read the old one's history. The old model writes the summary, if it still can. */
export async function compactForNewModel(turn: TurnScope, prompt: Prompt): Promise<void> {
  const { state } = turn;
  const old = state.conversation.setup;
  if (!old?.compHash || !prompt.setup.compHash || old.compHash === prompt.setup.compHash) return;
  try {
    const known = state.previous?.model.slug === old.model ? state.previous : undefined;
    const model =
      known?.model ?? (old.provider === prompt.setup.provider && (await state.options.resolveModel?.(old.model)));
    if (model) {
      // The rollout stores only the names of tools, so a request that another process made cannot be rebuilt and
      // extended.
      const by = known ?? { prompt: { ...prompt, plan: { ...prompt.plan, specs: [] }, toolBytes: 0 }, model };
      await compact(turn, prompt, { reason: "model_change", by });
      return;
    }
  } catch (error) {
    if (turn.signal.aborted) throw error;
    turn.warn(`${old.model} could not summarise the conversation, so ${turn.model.slug} does: ${errorMessage(error)}`);
  }
  await compact(turn, prompt, { reason: "model_change" });
}

/** Compacts after a turn that left the window fuller than the settings allow. The turn has succeeded either way. */
export async function compactAfterTurn(turn: TurnScope, prompt: Prompt): Promise<void> {
  const percent = turn.settings.compaction?.afterTurnPercent;
  if (!percent) return;
  const { activeTokens, usableWindow } = turn.tokenStatus();
  if (usableWindow === null || activeTokens * 100 < usableWindow * percent) return;
  try {
    await compact(turn, prompt, { reason: "limit" });
  } catch (error) {
    turn.warn(`Could not compact after the turn: ${errorMessage(error)}`);
  }
}

/** Compacts between turns. An unfinished turn is ended first, unless it waits for an approval. */
export async function compactOnRequest(turn: TurnScope, prompt: Prompt): Promise<string> {
  const { conversation } = turn.state;
  if (conversation.pending.length > 0) {
    throw new WindlassError("session_busy", "The conversation has a suspended turn that waits for approval.", {
      hint: "Continue that turn first, or give a new prompt.",
    });
  }
  if (conversation.openTurn) await turn.state.commit({ type: "end", error: UNFINISHED });
  return compact(turn, prompt, { reason: "requested" });
}
