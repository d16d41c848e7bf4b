import {
  type ErrorCode,
  type HistoryItem,
  type InputMessage,
  isWindlassError,
  type ModelClient,
  type ModelInfo,
  qualifiedName,
  textOf,
  truncateMiddle,
  usableContextWindow,
  WindlassError,
} from "@windlass/protocol";
import { type Prompt, requestFor } from "../session/prepare-prompt.ts";
import { sample } from "../turn/sample.ts";
import type { TurnScope } from "../turn/turn-scope.ts";
import { sizeOf } from "../window/item-size.ts";
import { WINDOW_HINT } from "../window/room.ts";

/** Who writes a summary, and how long it may be. */
export interface Summariser {
  readonly client: ModelClient;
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

/**
 * Asks for a summary of some history, in an ordinary request with no tools. History that does not fit, or that the
 * server refuses, is trimmed to a plain transcript and summarised piece by piece.
 */
export async function summarise(
  turn: TurnScope,
  prompt: Prompt,
  items: readonly HistoryItem[],
  { client, model, maxBytes: wantedBytes }: Summariser,
): Promise<string> {
  const { meter } = turn.state.conversation;
  let maxBytes = wantedBytes;
  let room = Infinity;
  const question = (): string =>
    turn.settings.compaction?.prompt ??
    `The conversation so far is about to be replaced by your summary, so write what is needed to carry on: which requests are finished, which is still open, what was done and found, exact paths and names, and the next steps. Plain text, at most ${Math.min(800, Math.ceil(maxBytes / 8))} words.`;

  /** The writer's window can be far smaller than the one that the summary was sized for. */
  function fitTo(window: number): void {
    maxBytes = Math.min(maxBytes, meter.bytesIn(window * 0.2));
    room = Math.min(room, meter.bytesIn(window) - Buffer.byteLength(prompt.setup.instructions + question()) - maxBytes);
  }
  fitTo(usableContextWindow(model) ?? Infinity);

  /** Resolves to the refusal where a smaller or plainer request could do better. */
  async function ask(input: readonly HistoryItem[]): Promise<string | WindlassError> {
    const request = { ...requestFor(turn.state, prompt, input, model), tools: [], parallelToolCalls: false };
    try {
      const response = await sample(turn, client, request, true);
      await turn.append([], response.usage);
      const parts = response.items.flatMap((item) => (item.type === "assistant_message" ? item.content : []));
      const text = textOf(parts.filter((part) => part.type === "text")).trim();
      return (
        cut(text, maxBytes) ||
        new WindlassError("incomplete", "The model wrote no summary, so history was left as it is.")
      );
    } catch (error) {
      if (!isWindlassError(error) || !(MENDABLE.includes(error.code) || error.details?.refused)) throw error;
      if (error.code === "context_overflow") {
        room = Math.min(room, sizeOf(input) / 2);
        fitTo(error.details?.contextWindow ?? Infinity);
      }
      return error;
    }
  }

  if (sizeOf(items) <= room) {
    const summary = await ask([...items, userText(question())]);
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
