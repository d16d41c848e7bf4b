import { type ModelEvent, type OutputItem, textOf } from "@windlass/protocol";
import { asCount, asText, DeltaJoiner, type JsonObject, matchDelta } from "@windlass/protocol/internal";
import { deltasLike } from "./delta-pattern.ts";
import type { Part, Slot, Slots } from "./slots.ts";

/** One kind of streamed text: the item that it belongs to, and the field in which its `done` event repeats it. */
export interface Channel {
  readonly kind: Part["kind"];
  readonly family: string;
  readonly whole: string;
}

/** The channels, by what stands between `response.` and `.delta` or `.done`. */
export const CHANNELS: Readonly<Record<string, Channel>> = {
  output_text: { kind: "text", family: "message", whole: "text" },
  refusal: { kind: "refusal", family: "message", whole: "refusal" },
  reasoning_summary_text: { kind: "summary", family: "reasoning", whole: "text" },
  reasoning_text: { kind: "raw", family: "reasoning", whole: "text" },
  reasoning: { kind: "raw", family: "reasoning", whole: "text" },
  function_call_arguments: { kind: "input", family: "call", whole: "arguments" },
  custom_tool_call_input: { kind: "input", family: "call", whole: "input" },
};

/** Making a pattern costs about as much as parsing this many deltas, so a part gets one only after that. */
const DELTAS_BEFORE_PATTERN = 100;

/** The deltas that have gone to one part in a row. */
interface Run {
  readonly event: JsonObject;
  readonly slot: Slot;
  readonly part: Part;
  count: number;
  pattern: RegExp | undefined;
}

function samePart(a: JsonObject, b: JsonObject): boolean {
  return (
    a.type === b.type &&
    a.item_id === b.item_id &&
    a.output_index === b.output_index &&
    a.content_index === b.content_index &&
    a.summary_index === b.summary_index
  );
}

/** Collects streamed text in its slots, and turns it into delta events. */
export class Deltas {
  readonly #slots: Slots;
  #sections = 0;
  /** Where the previous delta went, which is nearly always where the next one goes. */
  #recent: Run | undefined;
  readonly #joiner = new DeltaJoiner();

  constructor(slots: Slots) {
    this.#slots = slots;
  }

  /** Takes a `delta` event. It is merged into the last event of `out` when that is a delta of the same part. */
  add(channel: Channel, event: JsonObject, out: ModelEvent[]): void {
    if (typeof event.delta !== "string") return;
    const run = this.#locate(channel, event);
    if (++run.count === DELTAS_BEFORE_PATTERN) run.pattern = deltasLike(event);
    if (!run.slot.done) this.#append(run.slot, run.part, event.delta, out);
  }

  /** Takes an event's JSON without parsing it, if it is a delta like those before it, and says whether it was. */
  addText(json: string, out: ModelEvent[]): boolean {
    const run = this.#recent;
    const text = run?.pattern && matchDelta(run.pattern, json)?.[1];
    if (!run || text === undefined) return false;
    if (!run.slot.done) this.#append(run.slot, run.part, text, out);
    return true;
  }

  /** Takes a `done` event, which holds the part's whole text. */
  finish(channel: Channel, event: JsonObject, out: ModelEvent[]): void {
    const whole = asText(event[channel.whole]);
    const slot = this.#slots.ofPart(channel.family, event);
    if (slot.done || whole === undefined) return;
    const part = this.#part(slot, channel.kind, event);
    if (whole.startsWith(part.text)) this.#append(slot, part, whole.slice(part.text.length), out);
    part.text = whole;
    part.done = true;
    this.#joiner.close();
  }

  /** Shows the text of a finished item that no delta has shown. */
  catchUp(slot: Slot, item: OutputItem, out: ModelEvent[]): void {
    const shown = [...slot.parts.values()].map((part) => part.text).join("");
    if (item.type === "assistant_message") {
      const whole = textOf(item.content);
      if (whole.startsWith(shown))
        this.#append(
          slot,
          this.#part(slot, "text", { content_index: slot.parts.size }),
          whole.slice(shown.length),
          out,
        );
    } else if (item.type === "reasoning" && shown === "") {
      for (const kind of ["raw", "summary"] as const) {
        for (const [content_index, text] of item[kind].entries()) {
          this.#append(slot, this.#part(slot, kind, { content_index }), text, out);
        }
      }
    }
  }

  /** An item has begun or ended, so the same ids and indexes may now mean another. */
  forget(): void {
    this.#recent = undefined;
  }

  #locate(channel: Channel, event: JsonObject): Run {
    if (this.#recent && samePart(this.#recent.event, event)) return this.#recent;
    const slot = this.#slots.ofPart(channel.family, event);
    this.#recent = { event, slot, part: this.#part(slot, channel.kind, event), count: 0, pattern: undefined };
    return this.#recent;
  }

  #part(slot: Slot, kind: Part["kind"], event: JsonObject): Part {
    const key = kind === "input" ? kind : kind + (asCount(event.summary_index) ?? asCount(event.content_index) ?? 0);
    let part = slot.parts.get(key);
    if (!part) {
      part = { kind, index: slot.family === "reasoning" ? this.#sections++ : slot.ordinal, text: "", done: false };
      slot.parts.set(key, part);
    }
    return part;
  }

  #append(slot: Slot, part: Part, text: string, out: ModelEvent[]): void {
    if (part.kind === "input") part.name = asText(slot.added?.name);
    this.#joiner.add(part, text, out);
  }
}
