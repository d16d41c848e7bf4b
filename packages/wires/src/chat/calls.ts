import { asCount, asObject, asText, isObject, type JsonObject, parseJson } from "@windlass/protocol/internal";
import type { Block } from "../response.ts";

/** The fields of a call in which Gemini, or a gateway in front of it, keeps a thought signature. */
const SIGNATURE_FIELDS = ["extra_content", "provider_specific_fields"];

/** Whether a delta that names a tool begins another call, although its index, or the lack of one, points at `call`. */
function beginsAnother(call: Block, id: string | undefined, name: string, piece: string): boolean {
  if (call.name === undefined) return false;
  if (id !== undefined && call.id !== undefined && id !== call.id) return true;
  if (name !== call.name) return true;
  return id === undefined && piece.startsWith("{") && call.text.endsWith("}") && parseJson(call.text) !== undefined;
}

/** Tells which call a delta is about. Servers leave out indexes and ids, repeat them, or give all calls one index. */
export class Calls {
  readonly blocks: Block[] = [];
  readonly #byIndex = new Map<number, Block>();
  readonly #byId = new Map<string, Block>();

  /** The call that an entry of `tool_calls` belongs to, and what the entry adds to its arguments. */
  read(delta: JsonObject): { call: Block; piece: string } {
    const given = asObject(delta.function);
    const piece = isObject(given.arguments) ? JSON.stringify(given.arguments) : (asText(given.arguments) ?? "");
    const [index, id, name] = [asCount(delta.index), asText(delta.id), asText(given.name)];
    let call = index === undefined ? (this.#byId.get(id ?? "") ?? this.blocks.at(-1)) : this.#byIndex.get(index);
    if (!call || (name !== undefined && beginsAnother(call, id, name, piece))) {
      call = { kind: "input", index: this.blocks.length, text: "" };
      this.blocks.push(call);
    }
    if (index !== undefined) this.#byIndex.set(index, call);
    if (id !== undefined) this.#byId.set(id, call);
    call.id ??= id;
    call.name ??= name;
    for (const field of SIGNATURE_FIELDS) if (delta[field]) call.opaque = { ...call.opaque, [field]: delta[field] };
    // Some servers end a call by sending it once more, whole.
    const repeated = name !== undefined && piece === call.text && parseJson(piece) !== undefined;
    return { call, piece: repeated ? "" : piece };
  }
}
