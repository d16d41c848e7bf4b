import { type HistoryItem, type InputMessage, textOf, truncateMiddle } from "@windlass/protocol";
import { isOutputItem } from "@windlass/protocol/internal";
import { isContextMessage, isUserMessage } from "../history/messages.ts";
import { sizeOf } from "../window/item-size.ts";

/** How much may be kept word for word, in bytes. */
export interface KeepBudget {
  /** For the latest step alone. */
  readonly lastStep: number;
  /** For all the steps that are kept. */
  readonly steps: number;
  /** For what the user asked in earlier turns. */
  readonly requests: number;
}

/** History, divided around the place of its summary. */
export interface Split {
  /** What the summary has to cover. */
  readonly covered: readonly HistoryItem[];
  /** The user's own messages from the covered part. */
  readonly before: readonly HistoryItem[];
  /** The latest steps. */
  readonly after: readonly HistoryItem[];
}

/** An earlier request is dropped if it would have to be cut to fewer bytes than this. */
const MIN_REQUEST_BYTES = 200;

/** Whether there is anything that compaction could drop. */
export function hasPast(items: readonly HistoryItem[], live: ReadonlySet<HistoryItem>): boolean {
  return items.some((item) => !live.has(item) && !isContextMessage(item));
}

/** Where the kept steps start. A step is kept or dropped whole, so reasoning, calls and results stay together. */
function findCut(items: readonly HistoryItem[], live: ReadonlySet<HistoryItem>, budget: KeepBudget): number {
  let cut = items.findLastIndex((item) => !live.has(item) && !isContextMessage(item)) + 1;
  let allowed = budget.lastStep;
  let bytes = 0;
  for (let at = cut - 1; at >= 0; at--) {
    const item = items[at] as HistoryItem;
    if (live.has(item) || isContextMessage(item)) continue;
    bytes += sizeOf([item]);
    if (bytes > allowed || (item.type === "message" && item.source === "summary")) break;
    if (isOutputItem(item) && !isOutputItem(items[at - 1])) {
      cut = at;
      allowed = budget.steps;
    }
  }
  // A request stays next to the step that answered it.
  while (live.has(items[cut - 1] as HistoryItem)) cut--;
  return cut;
}

/** The live request, and as many earlier ones as fit, newest first. The one that crosses the budget is cut. */
function keptRequests(items: readonly HistoryItem[], live: ReadonlySet<HistoryItem>, budget: number): HistoryItem[] {
  const kept: HistoryItem[] = [];
  let left = budget;
  for (const item of items.toReversed()) {
    if (live.has(item)) kept.push(item);
    else if (isUserMessage(item) && left > 0) {
      const bytes = sizeOf([item]);
      if (bytes <= left) kept.push(item);
      else if (left >= MIN_REQUEST_BYTES) kept.push(shortened(item, left));
      left -= bytes;
    }
  }
  return kept.reverse();
}

function shortened(message: InputMessage, limit: number): InputMessage {
  const text = truncateMiddle(textOf(message.content, "\n") || "[An image]", { mode: "bytes", limit });
  return { ...message, content: [{ type: "text", text }] };
}

/** Decides what compaction keeps. Context messages are left out, since fresh ones replace them. */
export function splitHistory(items: readonly HistoryItem[], live: ReadonlySet<HistoryItem>, budget: KeepBudget): Split {
  let cut = findCut(items, live, budget);
  // Steps that all fit would leave nothing to summarise, so only the latest is kept.
  if (!items.slice(0, cut).some(isOutputItem)) cut = findCut(items, live, { ...budget, steps: 0 });
  const older = items.slice(0, cut);
  const after = items.slice(cut).filter((item) => !isContextMessage(item) && !(item.type === "message" && item.key));
  return {
    covered: hasPast(older, live) ? older : items.slice(0, findCut(items, live, { ...budget, lastStep: 0 })),
    before: keptRequests(older, live, budget.requests),
    after,
  };
}
