import type { Voice } from "../../display/items.ts";
import type { Style } from "../../text/color.ts";
import { MarkdownStream, markdown } from "./markdown.ts";
import { notice } from "./messages.ts";
import type { Block } from "./rows.ts";

interface Draft {
  readonly stream: MarkdownStream;
  /** Which of the response's streams feeds it. */
  readonly key: string;
}

/**
 * The text of the response that is streaming. It stays in the live area, where a retry can remove it, until it is
 * whole or no longer fits.
 */
export class ResponseView {
  readonly #style: Style;
  readonly #print: (block: Block) => void;
  #drafts: Draft[] = [];
  /** What has scrolled away whole, and still awaits its `message` event. */
  #released: MarkdownStream[] = [];
  /** Blocks that would have split a text whose start has scrolled away. */
  readonly #held: Block[] = [];
  #leaked = false;
  #reasoned = false;

  constructor(style: Style, print: (block: Block) => void) {
    this.#style = style;
    this.#print = print;
  }

  /** Adds a delta to the text that `key` names. */
  append(voice: Voice, key: string, text: string): void {
    let draft = this.#drafts.findLast((candidate) => candidate.key === key);
    if (!draft) {
      draft = { key, stream: new MarkdownStream(this.#style, voice) };
      this.#drafts.push(draft);
    }
    this.#reasoned ||= voice === "reasoning";
    draft.stream.append(text);
  }

  /** Prints the next message. Its whole text counts, where the deltas were fewer or other. */
  message(text: string): void {
    const released = this.#released.shift();
    if (!released) this.#printReasoning();
    const stream = released ?? this.#drafts.shift()?.stream;
    if (released?.text === text) return;
    if (stream && !released && text.startsWith(stream.text)) {
      stream.append(text.slice(stream.text.length));
      this.#print(stream.render);
    } else {
      this.#print(markdown(this.#style, "answer", text));
    }
  }

  /** Prints reasoning: as it was streamed, or else this text. */
  reasoning(text: string): void {
    if (this.#reasoned) this.#printReasoning();
    else this.aside(markdown(this.#style, "reasoning", text));
  }

  /** Prints a block that is no part of the text: now, or after the text if its start has been printed. */
  aside(block: Block): void {
    if (this.#leaked) this.#held.push(block);
    else this.#print(block);
  }

  /** Prints whatever is left, and starts afresh. */
  flush(): void {
    for (const { stream } of this.#drafts) this.#print(stream.render);
    this.#reset();
  }

  /** Drops what has been streamed. The terminal keeps what has scrolled away, so that is marked as void. */
  discard(): void {
    if (this.#leaked) this.#print(notice(this.#style, "The response above was cut off and is void. It starts again."));
    this.#reset();
  }

  /** The live rows. Finished rows for which `height` has no room are printed. */
  render(width: number, height: number): string[] {
    const rows = this.#drafts.flatMap(({ stream }) => stream.render(width));
    const printed: string[][] = [];
    let count = 0;
    for (let first = this.#drafts[0]; first && rows.length - count > height; first = this.#drafts[0]) {
      const { stream } = first;
      const isLast = this.#drafts.length === 1;
      const part = isLast ? stream.release(width, rows.length - count - height) : [...stream.render(width)];
      printed.push(part);
      count += part.length;
      if (isLast) break;
      this.#drafts.shift();
      if (stream.voice === "answer") this.#released.push(stream);
    }
    if (count > 0) {
      this.#leaked = true;
      this.#print(() => printed.flat());
    }
    return rows.slice(count);
  }

  #printReasoning(): void {
    for (let first = this.#drafts[0]; first?.stream.voice === "reasoning"; first = this.#drafts[0]) {
      this.#print(first.stream.render);
      this.#drafts.shift();
    }
  }

  #reset(): void {
    for (const block of this.#held.splice(0)) this.#print(block);
    this.#drafts = [];
    this.#released = [];
    this.#leaked = false;
    this.#reasoned = false;
  }
}
