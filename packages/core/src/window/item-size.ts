import type { HistoryItem } from "@windlass/protocol";

/** What a chat template puts around an item. */
const FRAME_BYTES = 32;
/** Providers charge about 1,500 tokens for a screenshot, whatever the size of its file. */
const IMAGE_BYTES = 6000;
/** Encrypted reasoning is base64, with an envelope of about this size. */
const ENVELOPE_BYTES = 650;

function payloadBytes(item: HistoryItem): number {
  switch (item.type) {
    case "tool_call":
      return item.name.length + Buffer.byteLength(item.input);
    case "reasoning":
      return item.encrypted
        ? Math.max(0, Math.floor(item.encrypted.length * 0.75) - ENVELOPE_BYTES)
        : Buffer.byteLength(item.raw.join(""));
    case "web_search":
      return item.query?.length ?? 0;
    default: {
      let bytes = item.type === "tool_result" && item.tools ? JSON.stringify(item.tools).length : 0;
      for (const part of item.content) bytes += part.type === "image" ? IMAGE_BYTES : Buffer.byteLength(part.text);
      return bytes;
    }
  }
}

/** About how many bytes of prompt some items make. */
export function sizeOf(items: Iterable<HistoryItem>): number {
  let bytes = 0;
  for (const item of items) bytes += FRAME_BYTES + payloadBytes(item);
  return bytes;
}
