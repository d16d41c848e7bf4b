import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ContentPart, HistoryItem, RolloutRecord } from "@windlass/protocol";

/** Smaller images stay in the line. */
const INLINE_LIMIT = 4096;
const REFERENCE = /^stored:([0-9a-f]{64})$/;

type ImageHolder = Extract<HistoryItem, { type: "message" | "tool_result" }>;

function isLarge(part: ContentPart): boolean {
  return part.type === "image" && part.url.length > INLINE_LIMIT;
}

function hasLargeImage(item: HistoryItem): item is ImageHolder {
  return (item.type === "message" || item.type === "tool_result") && item.content.some(isLarge);
}

/** Moves a record's large images into files named for their content, so that each is stored once. */
export function storeImages(record: RolloutRecord, folder: string): RolloutRecord {
  if (!("item" in record ? hasLargeImage(record.item) : "items" in record && record.items.some(hasLargeImage))) {
    return record;
  }
  const store = (part: ContentPart): ContentPart => {
    if (part.type !== "image" || !isLarge(part)) return part;
    const hash = createHash("sha256").update(part.url).digest("hex");
    const file = join(folder, hash);
    if (!existsSync(file)) {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      const draft = `${file}.${randomUUID()}`;
      try {
        writeFileSync(draft, part.url, { mode: 0o600 });
        renameSync(draft, file);
      } finally {
        rmSync(draft, { force: true });
      }
    }
    return { type: "image", url: `stored:${hash}` };
  };
  const move = (item: HistoryItem): HistoryItem =>
    hasLargeImage(item) ? { ...item, content: item.content.map(store) } : item;
  const moved = "item" in record ? { item: move(record.item) } : "items" in record && { items: record.items.map(move) };
  return { ...record, ...moved } as RolloutRecord;
}

/** Makes a `JSON.parse` reviver that puts stored images back. A lost file costs that image, not the conversation. */
export function imageReviver(folder: string): (key: string, value: unknown) => unknown {
  const loaded = new Map<string, ContentPart>();
  return (_key, value) => {
    const { type, url } = (value ?? {}) as { type?: unknown; url?: unknown };
    const hash = type === "image" && typeof url === "string" ? REFERENCE.exec(url)?.[1] : undefined;
    if (hash === undefined) return value;
    const file = join(folder, hash);
    const part: ContentPart =
      loaded.get(hash) ??
      (existsSync(file)
        ? { type: "image", url: readFileSync(file, "utf8") }
        : { type: "text", text: "[An image was here, but its stored file is gone.]" });
    loaded.set(hash, part);
    return part;
  };
}
