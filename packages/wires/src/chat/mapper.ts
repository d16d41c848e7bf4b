import type { AssistantPart, Citation, EventMapper, ModelEvent, OutputItem, Usage } from "@windlass/protocol";
import {
  asCount,
  asObject,
  asObjects,
  asText,
  defined,
  incompleteError,
  isObject,
  type JsonObject,
  matchDelta,
} from "@windlass/protocol/internal";
import { CHAT_TEXT } from "../plain-delta.ts";
import { type Block, ResponseReader } from "../response.ts";
import { Calls } from "./calls.ts";
import { Reasoning } from "./reasoning.ts";
import { readChatUsage } from "./usage.ts";

/** The finish reasons of a whole response. Any other runs no call. */
const WHOLE = /^(stop|stop_sequence|tool_calls?|tool_use|function_call|eos|eos_token|end|end_turn|completed?)$/i;
const TOO_LONG = /^(length|max_tokens|max_output_tokens)$/i;
const WINDOW_FULL = /^(model_length|model_context_window_exceeded)$/i;
/** The reasons with which a server admits that it failed, so that asking again may work. */
const SERVER_FAILED = /error|abort|insufficient_system_resource|malformed_function_call/i;

function citation({ url_citation }: JsonObject): Citation | [] {
  const { url, title, start_index, end_index } = asObject(url_citation);
  if (typeof url !== "string") return [];
  return defined({ url, title: asText(title), startIndex: asCount(start_index), endIndex: asCount(end_index) });
}

/** Reads the chunks of one chat completion. Usage or an error can follow the finish reason, so it reads to the end. */
export class ChatMapper extends ResponseReader implements EventMapper {
  readonly #text: Block = { kind: "text", index: 0, text: "" };
  readonly #refusal: Block = { kind: "refusal", index: 0, text: "" };
  readonly #reasoning = new Reasoning();
  readonly #calls = new Calls();
  #usage: JsonObject = {};
  #id: string | undefined;
  #model: string | undefined;
  #reason: string | undefined;
  #started = false;

  get usage(): Usage | undefined {
    return readChatUsage(this.#usage);
  }

  map(chunk: unknown, out: ModelEvent[]): void {
    if (this.completed || !isObject(chunk)) return;
    const choice: unknown = Array.isArray(chunk.choices) ? chunk.choices[0] : undefined;
    const { delta, message, finish_reason, usage: ownUsage, error } = asObject(choice);
    const usage = chunk.usage ?? ownUsage ?? (chunk.x_groq && asObject(chunk.x_groq).usage);
    if (isObject(usage) && typeof usage.prompt_tokens === "number") this.#usage = usage;
    if (chunk.error || chunk.type === "error" || chunk.object === "error") throw this.serverError(chunk);
    if (error) throw this.serverError({ error });
    if (!choice) return;
    this.#id ??= asText(chunk.id);
    this.#model ??= asText(chunk.model);
    // A server that does not stream sends one whole message. Perplexity repeats the text so far beside each delta.
    const news = delta ?? (this.#started ? undefined : message);
    if (isObject(news)) this.#read(news, out);
    this.#started = true;
    // A later "stop" does not mend a response that was cut off.
    if (finish_reason && WHOLE.test(this.#reason ?? "stop")) this.#reason = asText(finish_reason);
  }

  mapText(json: string, out: ModelEvent[]): boolean {
    const match = this.#id && this.#model && !this.completed && matchDelta(CHAT_TEXT, json);
    if (match) this.add(this.#text, match[1], out);
    return !!match;
  }

  end(how: "done" | "closed", out: ModelEvent[]): void {
    const reason = this.#reason;
    if (this.completed || (reason === undefined && (how === "closed" || !this.#started))) return;
    const { usage } = this;
    const blocks = [this.#reasoning.block, this.#text, this.#refusal, ...this.#calls.blocks];
    if (reason === undefined) this.assertWhole(blocks);
    else if (TOO_LONG.test(reason)) throw this.lengthError(blocks, usage);
    else if (WINDOW_FULL.test(reason)) throw this.windowError();
    else if (SERVER_FAILED.test(reason)) throw this.serverError({ message: `The response ended with "${reason}".` });
    else if (!WHOLE.test(reason)) throw incompleteError(reason);
    this.complete(this.#items(), { responseId: this.#id, model: this.#model, usage }, out);
  }

  #read(delta: JsonObject, out: ModelEvent[]): void {
    const { content, refusal, tool_calls, annotations } = delta;
    const thought = this.#reasoning.read(delta);
    this.add(this.#reasoning.block, thought, out);
    if (Array.isArray(content)) for (const part of asObjects(content)) this.#readPart(part, out);
    else this.add(this.#text, content, out);
    this.add(this.#refusal, refusal, out);
    if (annotations)
      this.#text.citations = [...(this.#text.citations ?? []), ...asObjects(annotations).flatMap(citation)];
    if (!tool_calls) return;
    for (const entry of asObjects(tool_calls)) {
      const { call, piece } = this.#calls.read(entry);
      this.add(call, piece, out);
    }
  }

  /** Mistral's content is a list of parts, and its reasoning is one kind of part. */
  #readPart({ type, text, thinking }: JsonObject, out: ModelEvent[]): void {
    if (type === "text") this.add(this.#text, text, out);
    const thought =
      asText(thinking) ??
      asObjects(thinking)
        .map((piece) => asText(piece.text))
        .join("");
    this.add(this.#reasoning.block, this.#reasoning.shown("content", thought), out);
  }

  #items(): OutputItem[] {
    const { text, citations } = this.#text;
    const content: AssistantPart[] = [];
    if (text) content.push({ type: "text", text, ...(!!citations?.length && { citations }) });
    if (this.#refusal.text) content.push({ type: "refusal", text: this.#refusal.text });
    const message: OutputItem | undefined = content.length > 0 ? { type: "assistant_message", content } : undefined;
    // Some servers end with an entry that says nothing at all.
    const calls = this.#calls.blocks.filter((call) => call.name ?? call.id ?? call.text).map((call) => this.call(call));
    return [this.#reasoning.item(), message, ...calls].filter((item) => item !== undefined);
  }
}
