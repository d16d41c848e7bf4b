import {
  type ErrorCode,
  type HistoryItem,
  type InputMessage,
  isWindlassError,
  type ModelInfo,
  qualifiedName,
  textOf,
  truncateMiddle,
  usableContextWindow,
  WindlassError,
} from "@windlass/protocol";
import { isOutputItem } from "@windlass/protocol/internal";
import { withoutBoundReasoning } from "../history/messages.ts";
import { requestFor } from "../session/prepare-prompt.ts";
import type { Prompt } from "../session/prompt.ts";
import { askModel } from "../turn/ask-model.ts";
import { RefusedContent } from "../turn/refusals.ts";
import type { TurnScope } from "../turn/turn-scope.ts";
import { sizeOf } from "../window/item-size.ts";
import { WINDOW_HINT } from "../window/room.ts";

/** Who writes a summary, and how long it may be. */
export interface Summariser {
  /** What the requests so far were made with. */
  readonly prompt: Prompt;
  readonly model: ModelInfo;
  readonly maxBytes: number;
}

const MENDABLE: readonly ErrorCode[] = ["context_overflow", "invalid_request", "reasoning_refused"];
const MAX_PIECES = 16;
const MIN_PIECE_BYTES = 256;
/** In a transcript, a call or a result keeps this much. */
const EXCERPT_BYTES = 1500;

function cut(text: string, limit: number): string {
  return truncateMiddle(text, { mode: "bytes", limit });
}

function userText(text: string): InputMessage {
  return { type: "message", role: "user", content: [{ type: "text", text }], source: "notice" };
}

function transcriptLine(item: HistoryItem): string | [] {
  switch (item.type) {
    case "message":
      return item.source === "context" ? [] : `${item.source ?? "user"}: ${textOf(item.content, "\n")}`;
    case "assistant_message":
      return `assistant: ${textOf(item.content)}`;
    case "tool_call":
      return `call ${qualifiedName(item)}: ${cut(item.input, EXCERPT_BYTES)}`;
    case "tool_result":
      return `result: ${cut(textOf(item.content, "\n"), EXCERPT_BYTES)}`;
    default:
      return [];
  }
}

/** The input of the latest request that was answered: everything before the latest response. */
function previousInput(items: readonly HistoryItem[]): readonly HistoryItem[] {
  let end = items.findLastIndex(isOutputItem);
  while (isOutputItem(items[end - 1])) end--;
  return items.slice(0, Math.max(0, end));
}

/** Asks for a summary of the start of history. What a server refuses to read is left out of it. */
export async function summarise(turn: TurnScope, covered: readonly HistoryItem[], by: Summariser): Promise<string> {
  const previous = previousInput(turn.state.conversation.items);
  const refused = new RefusedContent(turn, covered);
  for (let items = covered; ; ) {
    try {
      return await summariseItems(
        turn,
        items,
        items === covered && previous.length > items.length ? previous : items,
        by,
      );
    } catch (error) {
      const trial = isWindlassError(error) && RefusedContent.explains(error) && refused.nextTrial(error);
      if (!trial) throw error;
      items = withoutBoundReasoning(trial);
    }
  }
}

/**
 * The request for a summary extends `cached`, the previous request, so that the prompt cache hits. History that does
 * not fit, or that the server refuses, is trimmed to a plain transcript and summarised piece by piece, with no tools.
 */
async function summariseItems(
  turn: TurnScope,
  items: readonly HistoryItem[],
  cached: readonly HistoryItem[],
  { prompt, model, maxBytes: wantedBytes }: Summariser,
): Promise<string> {
  const { meter } = turn.state.conversation;
  let maxBytes = wantedBytes;
  let room = Infinity;
  const question = (): string =>
    turn.settings.compaction?.prompt ??
    `The conversation so far is about to be replaced by your summary, so write what is needed to carry on: which requests are finished, which is still open, what was done and found, exact paths and names, and the next steps. Call no tool. Plain text, at most ${Math.min(800, Math.ceil(maxBytes / 8))} words.`;

  /** The writer's window can be far smaller than the one that the summary was sized for. */
  function fitTo(window: number): void {
    maxBytes = Math.min(maxBytes, meter.bytesIn(window * 0.2));
    room = Math.min(room, meter.bytesIn(window) - Buffer.byteLength(prompt.setup.instructions + question()) - maxBytes);
  }
  fitTo(usableContextWindow(turn.state.withinRequestLimit(model)) ?? Infinity);

  /** Resolves to the refusal where a smaller or plainer request could do better. */
  async function ask(input: readonly HistoryItem[], withTools = false): Promise<string | WindlassError> {
    const request = {
      ...requestFor(turn.state, prompt, input, model),
      ...(withTools && prompt.plan.specs.length > 0 ? { toolChoice: "none" as const } : { tools: [] }),
    };
    try {
      const response = await askModel(turn, { request, purpose: "compaction" }, prompt.settings.client);
      turn.spend(response.usage, "compaction");
      // Some servers ignore `toolChoice`. Words that only lead up to a call are not a summary.
      if (withTools && response.items.some((item) => item.type === "tool_call")) {
        return new WindlassError("incomplete", "The model made a call in place of a summary.");
      }
      const parts = response.items.flatMap((item) => (item.type === "assistant_message" ? item.content : []));
      const text = textOf(parts.filter((part) => part.type === "text")).trim();
      return (
        cut(text, maxBytes) ||
        new WindlassError("incomplete", "The model wrote no summary, so history was left as it is.")
      );
    } catch (error) {
      if (!isWindlassError(error) || !(MENDABLE.includes(error.code) || error.details?.refused)) throw error;
      if (error.details?.refused === "content") throw error;
      if (error.code === "context_overflow") {
        room = Math.min(room, sizeOf(input)) / 2;
        fitTo(error.details?.contextWindow ?? error.details?.requestLimit ?? Infinity);
      }
      return error;
    }
  }

  const whole = [cached, items].find((input) => sizeOf(input) + prompt.toolBytes <= room);
  if (whole || sizeOf(items) <= room) {
    const summary = await ask([...(whole ?? items), userText(question())], whole !== undefined);
    if (typeof summary === "string") return summary;
  }

  let rest = items.flatMap(transcriptLine).join("\n\n");
  let summary = "";
  for (let pieces = MAX_PIECES; rest !== "" && pieces > 0; ) {
    const pieceBytes = Math.floor(Math.min(room * 0.9 - Buffer.byteLength(summary), rest.length * 3 + MIN_PIECE_BYTES));
    if (pieceBytes < MIN_PIECE_BYTES) {
      throw new WindlassError(
        "context_overflow",
        `The window of ${model.slug} is too small to summarise the conversation.`,
        {
          hint: WINDOW_HINT,
        },
      );
    }
    rest = cut(rest, pieceBytes * pieces - MIN_PIECE_BYTES / 2);
    const { read } = new TextEncoder().encodeInto(rest, new Uint8Array(pieceBytes));
    const earlier = summary && `<summary_so_far>\n${summary}\n</summary_so_far>\n`;
    const answer = await ask([
      userText(`${earlier}<transcript>\n${rest.slice(0, read)}\n</transcript>\n\n${question()}`),
    ]);
    if (typeof answer === "string") {
      summary = answer;
      rest = rest.slice(read);
      pieces--;
    } else if (answer.code !== "context_overflow") throw answer;
  }
  return summary;
}
