import { type ContentPart, type HistoryItem, type InputMessage, textOf } from "@windlass/protocol";
import { isOutputItem } from "@windlass/protocol/internal";
import { isContextMessage, isUserMessage } from "./messages.ts";

const NO_TEXT = "[This was removed, because the provider's content filter refused a request that held it.]";
const NO_IMAGE = "[An image was removed, because the provider refused it. A smaller one, or another format, may work.]";
/** How many images are left out one at a time, before several are left out together. */
const SINGLE_IMAGES = 4;

/** An item without its words. Calls and results keep their pairing. */
export function withheld(item: HistoryItem): HistoryItem[] {
  const content = [{ type: "text" as const, text: NO_TEXT }];
  switch (item.type) {
    case "message":
    case "tool_result":
      return [{ ...item, content }];
    case "assistant_message":
      return [{ type: item.type, content }];
    case "tool_call": {
      const { id: _id, ...call } = item;
      return [{ ...call, input: item.kind === "freeform" ? NO_TEXT : "{}" }];
    }
    default:
      return [];
  }
}

/**
 * Versions of a history without what a content filter may object to, the least loss first. A filter does not say
 * what it refused, so they leave out what came since the latest response, then 1, 4, 16 and more whole steps.
 * The turn's request and the current context stay.
 */
export function* withoutSuspectText(
  items: readonly HistoryItem[],
  request: ReadonlySet<HistoryItem>,
  keyed: ReadonlyMap<string, InputMessage>,
): Generator<HistoryItem[]> {
  const stays = (item: HistoryItem): boolean =>
    request.has(item) || (isContextMessage(item) && keyed.get((item as InputMessage).key ?? "") === item);
  const steps = items.flatMap((item, at) => (isOutputItem(item) && !isOutputItem(items[at - 1]) ? at : []));
  const starts = [items.findLastIndex(isOutputItem) + 1];
  for (let count = 1; count <= steps.length; count *= 4) starts.push(steps[steps.length - count] as number);
  let tried = items.length;
  for (const start of [...starts, 0]) {
    if (!items.slice(start, tried).every(stays)) {
      yield items.flatMap((item, at) => (at < start || stays(item) ? item : withheld(item)));
    }
    tried = start;
  }
}

/**
 * History without what led to a response that a filter stopped: the prompts and results since the latest response.
 * If such results were taken out before and that has not helped, all of their turn goes.
 */
export function withoutStoppedInput(items: readonly HistoryItem[]): HistoryItem[] {
  const answered = items.findLastIndex(isOutputItem);
  const isGone = (item: HistoryItem): boolean => item.type === "tool_result" && textOf(item.content) === NO_TEXT;
  const start = items.slice(answered + 1).some(isGone)
    ? items.findLastIndex((item, at) => at < answered && isUserMessage(item))
    : answered + 1;
  return items.flatMap((item, at) =>
    at < start || (item.type === "message" && !isUserMessage(item)) ? item : withheld(item),
  );
}

/** Versions of a history without one image, the newest and largest first, and then without more and more of them. */
export function* withoutSuspectImages(items: readonly HistoryItem[]): Generator<HistoryItem[]> {
  const answered = items.findLastIndex(isOutputItem);
  const found = items.flatMap((item, at) =>
    "content" in item
      ? item.content.flatMap((part) => (part.type === "image" ? { ...part, isNew: at > answered } : []))
      : [],
  );
  found.sort((a, b) => Number(b.isNew) - Number(a.isNew) || b.url.length - a.url.length);
  const urls = [...new Set(found.map(({ url }) => url))];
  const without = (dropped: readonly string[]): HistoryItem[] => {
    const isDropped = (part: ContentPart): boolean => part.type === "image" && dropped.includes(part.url);
    return items.map((item) => {
      if (isOutputItem(item) || !item.content.some(isDropped)) return item;
      return {
        ...item,
        content: item.content.map((part) => (isDropped(part) ? { type: "text", text: NO_IMAGE } : part)),
      };
    });
  };
  for (const url of urls.slice(0, SINGLE_IMAGES)) yield without([url]);
  for (let count = 1; count < urls.length; count *= 2) yield without(urls.slice(0, count * 2));
}
