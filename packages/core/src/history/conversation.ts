import {
  addUsage,
  type HistoryItem,
  type InputMessage,
  NO_USAGE,
  type RolloutRecord,
  type RolloutSetup,
  type Usage,
} from "@windlass/protocol";
import { TokenMeter } from "../window/token-meter.ts";

/** The state that a series of rollout records adds up to. A live session and a resume both go through `apply`. */
export class Conversation {
  items: HistoryItem[] = [];
  usage: Usage = NO_USAGE;
  setup: RolloutSetup | undefined;
  readonly meter = new TokenMeter();
  /** The latest message under each key. */
  readonly keyed = new Map<string, InputMessage>();

  apply(record: RolloutRecord): void {
    if (record.type === "session") return;
    if (record.type === "setup") {
      this.setup = record;
      return;
    }
    if (record.type !== "items" && record.type !== "reset") return;
    if (record.usage) this.usage = addUsage(this.usage, record.usage);
    if (record.type === "reset") {
      this.items = [];
      this.keyed.clear();
      this.meter.reset(record.items);
    } else if (record.items.length > 0) this.meter.add(record.items, record.usage);
    for (const item of record.items) {
      this.items.push(item);
      if (item.type === "message" && item.key) this.keyed.set(item.key, item);
    }
  }
}
