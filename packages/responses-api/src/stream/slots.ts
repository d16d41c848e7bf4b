import { asCount, asObjects, asText, type JsonObject, type TextRun } from "@windlass/protocol/internal";

/** A run of streamed text inside an item. */
export interface Part extends TextRun {
  done: boolean;
}

/** All that a stream has said about one output item. */
export interface Slot {
  /** The item's type, or `call` for the calls that stream their input. */
  readonly family: string;
  readonly ordinal: number;
  readonly outputIndex: number | undefined;
  readonly id: string | undefined;
  readonly parts: Map<string, Part>;
  added?: JsonObject;
  done?: JsonObject;
  /** The item as the last event lists it, and where. */
  listed?: JsonObject;
  listedAt?: number;
}

function familyOf({ type }: JsonObject): string {
  return type === "function_call" || type === "custom_tool_call" ? "call" : (asText(type) ?? "untyped");
}

/** llama.cpp's calls have only a call id, which their deltas give as the item id. */
function idOf(item: JsonObject): string | undefined {
  return asText(item.id) ?? asText(item.call_id);
}

function contentKey(item: JsonObject): string {
  const texts = [...asObjects(item.content), ...asObjects(item.summary)].map((part) => part.text ?? part.refusal);
  return JSON.stringify([item.name, item.arguments, item.input, item.action, texts]);
}

/** Keys that match a listed item to a streamed one, the most reliable first. The last matches by position. */
const MATCH_KEYS: readonly ((item: JsonObject) => string | undefined)[] = [
  (item) => asText(item.call_id),
  (item) => asText(item.id),
  contentKey,
  () => "next",
];

/**
 * Tells which item an event is about. Servers leave out indexes, reuse them, and change ids between events, so no
 * single field is trusted.
 */
export class Slots {
  readonly #all: Slot[] = [];
  readonly #open: Slot[] = [];
  readonly #byKey = new Map<string, Slot>();

  /** The slot of a delta, or of the end of a part. */
  ofPart(family: string, event: JsonObject): Slot {
    const id = asText(event.item_id);
    const index = asCount(event.output_index);
    return this.#find(family, id, index, "last") ?? this.#create(family, id, index);
  }

  /** Notes an item that begins. */
  add(item: JsonObject, index: number | undefined): void {
    const family = familyOf(item);
    const id = idOf(item);
    const known = this.#byKey.get(`${family} id ${id}`);
    const repeated = known && !known.done && known.outputIndex === index && known.added?.call_id === item.call_id;
    (repeated ? known : this.#create(family, id, index)).added = item;
  }

  /** Notes a finished item, and returns its slot unless it was finished before. */
  finish(item: JsonObject, index: number | undefined): Slot | undefined {
    const family = familyOf(item);
    const id = idOf(item);
    const known = this.#find(family, id, index, "first");
    const before = known?.done;
    if (before && (item.call_id ? before.call_id === item.call_id : idOf(before) === id)) {
      if (contentKey(before) === contentKey(item)) return undefined;
    }
    const slot = known && !before ? known : this.#create(family, id, index);
    slot.done = item;
    this.#open.splice(this.#open.indexOf(slot), 1);
    if (id) this.#byKey.set(`${family} id ${id}`, slot);
    return slot;
  }

  /** Joins the last event's items with the streamed ones, so that none is lost or doubled, in output order. */
  settle(output: readonly JsonObject[]): Slot[] {
    const only = this.#all[0];
    const listed = output[0];
    // With one item on each side, every way of matching gives the same pair.
    if (only && listed && this.#all.length + output.length === 2 && only.family === familyOf(listed)) {
      only.listed = listed;
      return [only];
    }
    let rest = [...output.entries()];
    for (const keyOf of MATCH_KEYS) {
      if (rest.length === 0) break;
      const waiting = new Map<string, Slot[]>();
      for (const slot of this.#all.toReversed()) {
        const key = slot.listed ? undefined : keyOf(slot.done ?? slot.added ?? { id: slot.id });
        if (key === undefined) continue;
        const name = `${slot.family} ${key}`;
        if (!waiting.get(name)?.push(slot)) waiting.set(name, [slot]);
      }
      rest = rest.filter(([listedAt, listed]) => {
        const slot = waiting.get(`${familyOf(listed)} ${keyOf(listed)}`)?.pop();
        if (slot) Object.assign(slot, { listed, listedAt });
        return !slot;
      });
    }
    for (const [listedAt, listed] of rest) Object.assign(this.#create(familyOf(listed)), { listed, listedAt });
    // If the final list omits some streamed items, it cannot be used to put them in order.
    const whole = this.#all.every((slot) => slot.listed);
    const place = (slot: Slot): number => (whole ? slot.listedAt : slot.outputIndex) ?? slot.ordinal;
    return this.#all.toSorted((a, b) => place(a) - place(b));
  }

  #find(family: string, id: string | undefined, index: number | undefined, end: "first" | "last"): Slot | undefined {
    const latest = this.#all.at(-1);
    if (latest?.family === family && latest.id === id && index !== undefined && latest.outputIndex === index)
      return latest;
    const byIndex = this.#byKey.get(`${family} at ${index}`);
    if (byIndex && byIndex.id === id) return byIndex;
    const byId = this.#byKey.get(`${family} id ${id}`);
    if (byId && (index === undefined || !byId.done || byIndex)) return byId;
    if (byIndex) return byIndex;
    const fits = (slot: Slot): boolean =>
      slot.family === family && (index === undefined || slot.outputIndex === undefined);
    return end === "first" ? this.#open.find(fits) : this.#open.findLast(fits);
  }

  #create(family: string, id?: string, outputIndex?: number): Slot {
    const slot: Slot = { family, ordinal: this.#all.length, outputIndex, id, parts: new Map() };
    this.#all.push(slot);
    this.#open.push(slot);
    if (id !== undefined) this.#byKey.set(`${family} id ${id}`, slot);
    if (outputIndex !== undefined) this.#byKey.set(`${family} at ${outputIndex}`, slot);
    return slot;
  }
}
