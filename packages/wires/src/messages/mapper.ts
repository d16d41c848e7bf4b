import type { AssistantPart, EventMapper, ModelEvent, OutputItem, Usage } from "@windlass/protocol";
import {
  asCount,
  asObject,
  asObjects,
  asText,
  defined,
  incompleteError,
  isObject,
  type JsonObject,
  malformedError,
  matchDelta,
  statedCost,
  unhandledWarning,
} from "@windlass/protocol/internal";
import { MESSAGES_TEXT } from "../plain-delta.ts";
import { type Block, ResponseReader } from "../response.ts";

/** The stop reasons of a whole response. Any other runs no call. */
const WHOLE = /^(end_turn|tool_use|stop_sequence|pause_turn)$/;
const KINDS = new Map<unknown, Block["kind"]>([
  ["text", "text"],
  ["thinking", "summary"],
  ["redacted_thinking", "summary"],
  ["tool_use", "input"],
]);
const BLOCK_OF_DELTA = new Map<unknown, string>([
  ["text_delta", "text"],
  ["citations_delta", "text"],
  ["thinking_delta", "thinking"],
  ["signature_delta", "thinking"],
  ["input_json_delta", "tool_use"],
]);

/** `input_tokens` counts only what is neither read from the cache nor written to it. */
function readUsage(usage: JsonObject): Usage {
  const cachedInputTokens = asCount(usage.cache_read_input_tokens) ?? 0;
  const cacheWriteInputTokens = asCount(usage.cache_creation_input_tokens) ?? 0;
  const inputTokens = (asCount(usage.input_tokens) ?? 0) + cachedInputTokens + cacheWriteInputTokens;
  const outputTokens = asCount(usage.output_tokens) ?? 0;
  const reasoningTokens = asCount(asObject(usage.output_tokens_details).thinking_tokens) ?? 0;
  const totalTokens = inputTokens + outputTokens;
  return {
    inputTokens,
    cachedInputTokens,
    cacheWriteInputTokens,
    outputTokens,
    reasoningTokens,
    totalTokens,
    ...statedCost(usage),
  };
}

function cite(block: Block, { url, title }: JsonObject): void {
  if (typeof url === "string") block.citations = [...(block.citations ?? []), defined({ url, title: asText(title) })];
}

/** Reads the events of one message. Only `message_stop` completes it. */
export class MessagesMapper extends ResponseReader implements EventMapper {
  usage: Usage | undefined;
  readonly #blocks: Block[] = [];
  /** The blocks by the server's index. One that Windlass does not handle, such as a server's own tool, is null. */
  readonly #byIndex = new Map<unknown, Block | null>();
  /** The input that a call began with, which stands unless deltas follow. */
  readonly #inputs = new Map<Block, JsonObject>();
  readonly #unhandled = new Set<string>();
  #counts: JsonObject = {};
  #message: JsonObject = {};
  #reason: string | undefined;

  map(event: unknown, out: ModelEvent[]): void {
    if (this.completed || !isObject(event)) return;
    const { type } = event;
    if (type === "content_block_delta") this.#delta(event.index, asObject(event.delta), out);
    else if (type === "content_block_start") this.#startBlock(event.index, asObject(event.content_block), out);
    else if (type === "message_start") this.#start(asObject(event.message), out);
    else if (type === "message_delta") this.#finish(asObject(event.delta).stop_reason, event.usage);
    else if (type === "message_stop") this.#stop(out);
    else if (type === "error" || event.error) throw this.serverError(event);
    else if (type === "message") {
      // A server that does not stream sends the whole message.
      this.#start(event, out);
      this.#finish(event.stop_reason, event.usage);
      this.#stop(out);
    }
  }

  mapText(json: string, out: ModelEvent[]): boolean {
    const match = matchDelta(MESSAGES_TEXT, json);
    const block = match && this.#byIndex.get(Number(match[1]));
    if (!match || block?.kind !== "text" || this.completed) return false;
    this.add(block, match[2], out);
    return true;
  }

  #start(message: JsonObject, out: ModelEvent[]): void {
    // A gateway that starts again has dropped what it sent so far, and the two halves would not fit together.
    if (this.#blocks.length > 0 && message.id !== this.#message.id)
      throw malformedError("a second message inside the first", this.context);
    this.#message = message;
    this.#counts = asObject(message.usage);
    for (const [index, block] of asObjects(message.content).entries()) this.#startBlock(index, block, out);
  }

  #startBlock(at: unknown, given: JsonObject, out: ModelEvent[]): void {
    const kind = KINDS.get(given.type);
    if (!kind) {
      this.#byIndex.set(at, null);
      this.#unhandled.add(asText(given.type) ?? "");
      return;
    }
    // Each citation has a text block of its own, and together they are one message.
    const before = this.#blocks.at(-1);
    const index = kind === "text" && before?.kind === "text" ? before.index : this.#blocks.length;
    const block: Block = { kind, index, text: "", id: asText(given.id), name: asText(given.name) };
    this.#blocks.push(block);
    this.#byIndex.set(at, block);
    if (kind === "summary")
      block.opaque = given.data ? { data: given.data } : { signature: asText(given.signature) ?? "" };
    if (isObject(given.input)) this.#inputs.set(block, given.input);
    for (const citation of asObjects(given.citations)) cite(block, citation);
    this.add(block, given.text ?? given.thinking, out);
  }

  /** The block that a delta of this type belongs to. Some gateways do not announce text or thinking. */
  #blockFor(at: unknown, type: string, out: ModelEvent[]): Block | null | undefined {
    const block = this.#byIndex.get(at);
    if (block === null || block?.kind === KINDS.get(type)) return block;
    if (type === "tool_use") throw malformedError("arguments for a call that it never started", this.context);
    this.#startBlock(at, { type }, out);
    return this.#byIndex.get(at);
  }

  #delta(at: unknown, delta: JsonObject, out: ModelEvent[]): void {
    const type = BLOCK_OF_DELTA.get(delta.type);
    const piece = delta.text ?? delta.partial_json ?? delta.thinking;
    // Gateways send empty deltas to blocks of any type.
    const block = type && piece !== "" && this.#blockFor(at, type, out);
    if (!block) return;
    if (delta.type === "citations_delta") cite(block, asObject(delta.citation));
    else if (delta.type === "signature_delta") {
      block.opaque = { signature: `${block.opaque?.signature ?? ""}${asText(delta.signature) ?? ""}` };
    } else this.add(block, piece, out);
  }

  /** The final counts replace those of `message_start`, one by one. */
  #finish(reason: unknown, usage: unknown): void {
    this.#reason = asText(reason) ?? this.#reason;
    const stated = Object.entries(asObject(usage)).filter(([, count]) => count !== null);
    this.#counts = { ...this.#counts, ...Object.fromEntries(stated) };
    if (Object.keys(this.#counts).length > 0) this.usage = readUsage(this.#counts);
  }

  #stop(out: ModelEvent[]): void {
    const reason = this.#reason;
    if (reason === undefined) this.assertWhole(this.#blocks);
    else if (reason === "max_tokens") throw this.lengthError(this.#blocks, this.usage);
    else if (reason === "model_context_window_exceeded") throw this.windowError();
    else if (!WHOLE.test(reason)) throw incompleteError(reason);
    const items = this.#items();
    for (const type of this.#unhandled) out.push(unhandledWarning(type));
    const { id, model } = this.#message;
    const endTurn = reason === "pause_turn" ? false : undefined;
    this.complete(items, { responseId: asText(id), model: asText(model), usage: this.usage, endTurn }, out);
  }

  #items(): OutputItem[] {
    const items: OutputItem[] = [];
    let content: AssistantPart[] = [];
    for (const block of this.#blocks) {
      const { kind, text, opaque, citations } = block;
      if (kind === "input") {
        items.push(this.call({ ...block, text: text || JSON.stringify(this.#inputs.get(block) ?? {}) }));
      } else if (kind === "summary") {
        const bound = Boolean(opaque?.signature || opaque?.data);
        items.push({ type: "reasoning", summary: text ? [text] : [], raw: [], opaque, ...(bound && { bound }) });
      } else if (text) {
        if (items.at(-1)?.type !== "assistant_message") {
          content = [];
          items.push({ type: "assistant_message", content });
        }
        content.push(defined({ type: "text", text, citations }));
      }
    }
    return items;
  }
}
