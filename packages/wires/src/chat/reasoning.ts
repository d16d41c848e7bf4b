import type { ReasoningItem } from "@windlass/protocol";
import { asObjects, asText, defined, type JsonObject, signedByClaude } from "@windlass/protocol/internal";
import type { Block } from "../response.ts";

/** The fields of a delta that hold reasoning as text. */
const TEXT_FIELDS = ["reasoning_content", "reasoning", "reasoning_text"];
/** The fields that hold a list of entries with signatures: OpenRouter's and LiteLLM's. */
const LIST_FIELDS = ["reasoning_details", "thinking_blocks"];
/** The fields that hold one opaque value: Copilot's and Gemini's. */
const OPAQUE_FIELDS = ["reasoning_opaque", "extra_content"];
/** The keys of an entry that stream in pieces. */
const JOINED = ["text", "summary", "thinking"];

type Entry = Record<string, unknown>;

/** Whether a piece goes on with an entry. A signature ends its entry, and encrypted entries come whole. */
function continues(entry: Entry, piece: JsonObject): boolean {
  const differs = (key: string): boolean => piece[key] != null && entry[key] != null && piece[key] !== entry[key];
  if (["type", "index", "id"].some(differs) || (entry.data && piece.data)) return false;
  return !(entry.signature && JOINED.some((key) => piece[key]));
}

function join(entries: Entry[], piece: JsonObject): void {
  const entry = entries.at(-1);
  if (!entry || !continues(entry, piece)) return void entries.push({ ...piece });
  for (const [key, value] of Object.entries(piece)) {
    if (JOINED.includes(key) && typeof value === "string") entry[key] = (asText(entry[key]) ?? "") + value;
    else if (!entry[key] && value != null) entry[key] = value;
  }
}

/** Collects a response's reasoning, in whichever fields the server puts it, so that it can go back the same way. */
export class Reasoning {
  block: Block = { kind: "raw", index: 0, text: "" };
  /** The first field that had text. Others may repeat that text, so only this one is shown. */
  #source: string | undefined;
  readonly #lists: Record<string, Entry[]> = {};
  readonly #opaque: Entry = {};

  /** Reads a delta, and returns the text that it adds to `block`. */
  read(delta: JsonObject): string {
    let shown = "";
    for (const field of TEXT_FIELDS) if (delta[field]) shown += this.shown(field, delta[field]);
    for (const field of LIST_FIELDS) {
      for (const piece of asObjects(delta[field])) {
        this.#lists[field] ??= [];
        join(this.#lists[field], piece);
        if (!this.#source && piece.summary) this.block = { ...this.block, kind: "summary" };
        shown += this.shown(field, piece.text ?? piece.summary ?? piece.thinking);
      }
    }
    for (const field of OPAQUE_FIELDS) if (delta[field]) this.#opaque[field] = delta[field];
    return shown;
  }

  /** The text if it comes from the field that is shown, else nothing. */
  shown(field: string, text: unknown): string {
    if (typeof text !== "string" || text === "") return "";
    this.#source ??= field;
    return this.#source === field ? text : "";
  }

  /** The history item, unless there was no reasoning. */
  item(): ReasoningItem | undefined {
    const { kind, text } = this.block;
    const field = LIST_FIELDS.includes(this.#source ?? "") ? undefined : this.#source;
    const opaque = defined({ field, ...this.#lists, ...this.#opaque });
    if (Object.keys(opaque).length === 0) return undefined;
    const { reasoning_details = [], thinking_blocks } = this.#lists;
    const bound = thinking_blocks !== undefined || reasoning_details.some(signedByClaude);
    return { type: "reasoning", summary: [], raw: [], [kind]: text ? [text] : [], opaque, ...(bound && { bound }) };
  }
}
