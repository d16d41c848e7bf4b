import type {
  Decision,
  HistoryItem,
  ModelRequest,
  RequestCompiler,
  RequestOpening,
  RequestTarget,
  Wire,
} from "@windlass/protocol";
import { continuesFrom, type JsonObject } from "@windlass/protocol/internal";
import { adjustDecisions, adjustFields, withoutRefused } from "./adjust.ts";

/** A request's fields after its history, with what they were compiled from. */
interface Tail {
  readonly request: ModelRequest;
  readonly fields: JsonObject;
  readonly json: string;
  readonly decisions: readonly Decision[];
  readonly warnings: readonly string[];
}

/** A request that is ready to send. */
export interface EncodedRequest extends Omit<Tail, "json"> {
  readonly wire: Wire;
  readonly target: RequestTarget;
  readonly compiler: RequestCompiler;
  /** The whole JSON. It ends with the {@link closing} of `fields`, and is valid until `release`. */
  readonly body: Buffer;
  /** Lets the conversation's next request go on from these bytes. */
  release(): void;
}

/** The JSON that follows the last input item. */
export function closing(fields: JsonObject): string {
  return `],${JSON.stringify(fields).slice(1)}`;
}

/** Room for the first several steps. Pages that are never written cost no memory. */
const FIRST_BUFFER_BYTES = 32 * 1024;

function sameBesidesInput(a: ModelRequest, b: ModelRequest): boolean {
  let key: keyof ModelRequest;
  for (key in a) if (key !== "input" && a[key] !== b[key]) return false;
  for (key in b) if (key !== "input" && a[key] !== b[key]) return false;
  return true;
}

/** One conversation's latest request, as bytes. The next one overwrites its end, and copies nothing. */
class RequestBuffer {
  readonly #wire: Wire;
  readonly #target: RequestTarget;
  readonly #opening: RequestOpening;
  readonly #compiler: RequestCompiler;
  readonly #items: HistoryItem[] = [];
  #tail: Tail | undefined;
  #bytes = Buffer.alloc(0);
  #length = 0;
  readonly #listStart: number;

  constructor(wire: Wire, { model, instructions, tools }: RequestOpening, target: RequestTarget) {
    this.#wire = wire;
    this.#target = target;
    this.#opening = { model, instructions, tools };
    this.#compiler = wire.createCompiler(this.#opening, target);
    const head = { ...withoutRefused(this.#compiler.head, target), [wire.historyField]: [] };
    this.#write(JSON.stringify(head).slice(0, -"]}".length));
    this.#listStart = this.#length;
  }

  isStartOf({ model, instructions, tools, input }: ModelRequest, target: RequestTarget): boolean {
    const opening = this.#opening;
    if (opening.model !== model || opening.instructions !== instructions || opening.tools !== tools) return false;
    return this.#target === target && continuesFrom(this.#items, input);
  }

  encode(request: ModelRequest, release: () => void): EncodedRequest {
    const compiler = this.#compiler;
    const added = request.input.slice(this.#items.length);
    this.#writeEntries(compiler.append(added));
    for (const item of added) this.#items.push(item);

    const { fields, json, decisions, warnings } = this.#tailFor(request);
    const settled = this.#length;
    if (compiler.pending) this.#writeEntries(compiler.pending());
    this.#write(json);
    const body = this.#bytes.subarray(0, this.#length);
    this.#length = settled;
    return { request, wire: this.#wire, target: this.#target, compiler, body, fields, decisions, warnings, release };
  }

  #tailFor(request: ModelRequest): Tail {
    if (this.#tail && sameBesidesInput(request, this.#tail.request)) return this.#tail;
    const made = [...this.#compiler.decisions];
    const reserved = [...Object.keys(this.#compiler.head), this.#wire.historyField];
    const fields = adjustFields(this.#compiler.fields(request, made), reserved, this.#target);
    const decisions = adjustDecisions(made, this.#target);
    const warnings = decisions.flatMap(({ warning }) => warning ?? []);
    this.#tail = { request: { ...request }, fields, json: closing(fields), decisions, warnings };
    return this.#tail;
  }

  #writeEntries(entries: readonly JsonObject[]): void {
    const field = this.#wire.historyField;
    for (const entry of entries) {
      const sent = this.#target.refusedFields ? withoutRefused({ [field]: [entry] }, this.#target)[field]?.[0] : entry;
      this.#write((this.#length > this.#listStart ? "," : "") + JSON.stringify(sent ?? entry));
    }
  }

  #write(text: string): void {
    // No character takes more than three bytes, so most texts need not be measured.
    const fits = this.#length + text.length * 3 <= this.#bytes.length;
    const needed = fits ? 0 : this.#length + Buffer.byteLength(text);
    if (needed > this.#bytes.length) {
      const grown = Buffer.allocUnsafeSlow(Math.max(needed * 2, FIRST_BUFFER_BYTES));
      this.#bytes.copy(grown, 0, 0, this.#length);
      this.#bytes = grown;
    }
    this.#length += this.#bytes.write(text, this.#length);
  }
}

/**
 * Makes the function that turns requests into bytes, which is the one place where a request is compiled. It encodes
 * only what a request adds to an earlier one, as long as the target is the same object.
 */
export function createRequestEncoder(wire: Wire): (request: ModelRequest, target: RequestTarget) => EncodedRequest {
  // Each buffer is keyed by its last history item. So conversations and forks can share a client, and the buffer is
  // freed with its conversation.
  const buffers = new WeakMap<HistoryItem, RequestBuffer>();

  function take(request: ModelRequest, target: RequestTarget): RequestBuffer {
    const last = request.input.findLast((item) => buffers.has(item));
    const buffer = last && buffers.get(last);
    // A buffer that no longer matches is dropped too. Otherwise the items that survive a compaction would keep the old
    // history in memory.
    if (last) buffers.delete(last);
    return buffer?.isStartOf(request, target) ? buffer : new RequestBuffer(wire, request, target);
  }

  return (request, target) => {
    const buffer = take(request, target);
    const last = request.input.at(-1);
    return buffer.encode(request, () => last && buffers.set(last, buffer));
  };
}
