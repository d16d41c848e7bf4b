import type { CallableToolSpec, HistoryItem, ModelRequest } from "@windlass/protocol";
import type { JsonObject } from "../json.ts";
import { decideInto } from "./decisions.ts";
import type { RequestTarget } from "./dialect.ts";
import { compileFields } from "./fields.ts";
import { isBoundary, lowerHistory, newHistoryState } from "./history.ts";
import { compileOpening, type Opening } from "./opening.ts";

/** A request's fields after `input`, with what they were compiled from. */
interface Tail {
  readonly request: ModelRequest;
  readonly fields: JsonObject;
  readonly json: string;
  readonly warnings: readonly string[];
}

/** A request that is ready to send. */
export interface EncodedRequest extends Omit<Tail, "json"> {
  readonly opening: Opening;
  /** The whole JSON. It ends with the {@link closing} of `fields`, and is valid until `release`. */
  readonly body: Buffer;
  /** The tool that a call names, by the qualified form of its wire name. */
  findTool(name: string): CallableToolSpec | undefined;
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

/** One conversation's latest request, as bytes. The next one overwrites its closing, and copies nothing. */
class Transcript {
  readonly #opening: Opening;
  readonly #state = newHistoryState();
  readonly #items: HistoryItem[] = [];
  #tail: Tail | undefined;
  #bytes = Buffer.alloc(0);
  #length = 0;
  #separator = "";

  constructor(opening: Opening) {
    this.#opening = opening;
    this.#write(`${JSON.stringify(opening.fields).slice(0, -1)},"input":[`);
    this.#writeItems(opening.items);
  }

  isStartOf({ model, instructions, tools, input }: ModelRequest): boolean {
    const { source } = this.#opening;
    const items = this.#items;
    if (source.model !== model || source.instructions !== instructions || source.tools !== tools) return false;
    return items.every((item, at) => item === input[at]) && isBoundary(items.at(-1), input[items.length]);
  }

  encode(request: ModelRequest, release: () => void): EncodedRequest {
    const opening = this.#opening;
    const added = request.input.slice(this.#items.length);
    this.#writeItems(lowerHistory(added, opening.dialect, this.#state));
    for (const item of added) this.#items.push(item);

    const { fields, json, warnings } = this.#tailFor(request);
    const end = this.#length;
    this.#write(json);
    const body = this.#bytes.subarray(0, this.#length);
    this.#length = end;
    const findTool = (name: string): CallableToolSpec | undefined =>
      opening.offered.get(name) ?? this.#state.found.get(name);
    return { request, opening, body, fields, warnings, findTool, release };
  }

  #tailFor(request: ModelRequest): Tail {
    if (this.#tail && sameBesidesInput(request, this.#tail.request)) return this.#tail;
    const decisions = [...this.#opening.decisions];
    const fields = compileFields(request, this.#opening, decideInto(decisions));
    const warnings = decisions.map(({ warning }) => warning).filter((warning) => warning !== undefined);
    this.#tail = { request: { ...request }, fields, json: closing(fields), warnings };
    return this.#tail;
  }

  #writeItems(items: readonly JsonObject[]): void {
    for (const item of items) {
      this.#write(this.#separator + JSON.stringify(item));
      this.#separator = ",";
    }
  }

  #write(text: string): void {
    const needed = this.#length + Buffer.byteLength(text);
    if (needed > this.#bytes.length) {
      const grown = Buffer.allocUnsafeSlow(Math.max(needed * 2, FIRST_BUFFER_BYTES));
      this.#bytes.copy(grown, 0, 0, this.#length);
      this.#bytes = grown;
    }
    this.#length += this.#bytes.write(text, this.#length);
  }
}

/** Makes the function that turns requests into bytes. It encodes only what a request adds to an earlier one. */
export function createRequestEncoder(target: RequestTarget): (request: ModelRequest) => EncodedRequest {
  // Each transcript hangs on its last item: conversations and forks can share a client, and it goes when they do.
  const transcripts = new WeakMap<HistoryItem, Transcript>();

  function take(request: ModelRequest): Transcript {
    const last = request.input.findLast((item) => transcripts.has(item));
    const transcript = last && transcripts.get(last);
    // One that does not fit is dropped too, or the items that outlive a compaction would keep the old history alive.
    if (last) transcripts.delete(last);
    return transcript?.isStartOf(request) ? transcript : new Transcript(compileOpening(request, target));
  }

  return (request) => {
    const transcript = take(request);
    const last = request.input.at(-1);
    return transcript.encode(request, () => last && transcripts.set(last, transcript));
  };
}
