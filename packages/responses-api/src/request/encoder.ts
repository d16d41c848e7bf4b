import type { CallableToolSpec, Decision, HistoryItem, ModelRequest } from "@windlass/protocol";
import type { JsonObject } from "../json.ts";
import { decideInto } from "./decisions.ts";
import type { RequestTarget } from "./dialect.ts";
import { compileFields } from "./fields.ts";
import { isBoundary, lowerHistory, newHistoryState } from "./history.ts";
import { compileOpening, type Opening } from "./opening.ts";

/** A request that is ready to send. Its JSON is `prefix`, then the {@link closing} of `fields`. */
export interface EncodedRequest {
  readonly request: ModelRequest;
  readonly opening: Opening;
  /** The JSON up to the end of the last input item. */
  readonly prefix: Buffer;
  readonly fields: JsonObject;
  readonly decisions: readonly Decision[];
  /** The tool that a call names, by the qualified form of its wire name. */
  findTool(name: string): CallableToolSpec | undefined;
}

/** The JSON that follows the last input item. */
export function closing(fields: JsonObject): string {
  return `],${JSON.stringify(fields).slice(1)}`;
}

/** One conversation's encoded prefix. Bytes are only ever added, so a request in flight can share them. */
class Transcript {
  readonly opening: Opening;
  readonly state = newHistoryState();
  readonly #items: HistoryItem[] = [];
  #bytes = Buffer.alloc(0);
  #length = 0;
  #separator = "";

  constructor(opening: Opening) {
    this.opening = opening;
    this.#write(`${JSON.stringify(opening.fields).slice(0, -1)},"input":[`);
    this.#writeItems(opening.items);
  }

  get prefix(): Buffer {
    return this.#bytes.subarray(0, this.#length);
  }

  isStartOf({ model, instructions, tools, input }: ModelRequest): boolean {
    const { source } = this.opening;
    const items = this.#items;
    if (source.model !== model || source.instructions !== instructions || source.tools !== tools) return false;
    return items.every((item, at) => item === input[at]) && isBoundary(items.at(-1), input[items.length]);
  }

  extendTo(input: readonly HistoryItem[]): void {
    const added = input.slice(this.#items.length);
    this.#writeItems(lowerHistory(added, this.opening.dialect, this.state));
    for (const item of added) this.#items.push(item);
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
      const grown = Buffer.allocUnsafeSlow(needed * 2);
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
    transcript.extendTo(request.input);
    const last = request.input.at(-1);
    if (last) transcripts.set(last, transcript);
    const { opening, prefix, state } = transcript;
    const decisions = [...opening.decisions];
    const fields = compileFields(request, opening, decideInto(decisions));
    const findTool = (name: string): CallableToolSpec | undefined => opening.offered.get(name) ?? state.found.get(name);
    return { request, opening, prefix, fields, decisions, findTool };
  };
}
