import type { LiveModelEvent } from "@windlass/protocol";
import { THINK } from "./response.ts";
import { CALL_OPENINGS } from "./text-calls.ts";

type TextDelta = Extract<LiveModelEvent, { type: "text.delta" }>;

/** Text that is still only white space after this many characters is passed on. */
const MAX_HELD = 64;

/** The length of the longest end of `text` that could be the start of the closing tag. */
function unfinishedTag(text: string): number {
  const at = text.lastIndexOf("<");
  return at !== -1 && THINK.close.startsWith(text.slice(at)) ? text.length - at : 0;
}

/**
 * Passes on a response's text deltas, as reasoning or as a call's input where a message begins like one. It holds
 * back only what could be part of a tag.
 */
export class DeltaSorter {
  readonly #emit: (event: LiveModelEvent) => void;
  readonly #openings: readonly string[];
  #state: "start" | "thought" | "after thought" | "call" | "text" = "start";
  #index = 0;
  #held = "";

  constructor(emit: (event: LiveModelEvent) => void, mayCall: boolean) {
    this.#emit = emit;
    this.#openings = mayCall ? CALL_OPENINGS : [];
  }

  add(delta: TextDelta): void {
    if (delta.index !== this.#index) {
      this.end();
      this.#index = delta.index;
    }
    if (this.#state === "text") this.#emit(delta);
    else this.#sort(this.#held + delta.text);
  }

  /** Ends a message, and passes on what was held. */
  end(): void {
    this.#pass(this.#held);
    this.reset();
  }

  /** Forgets a message that is sampled again. */
  reset(): void {
    this.#held = "";
    this.#state = "start";
  }

  #sort(text: string): void {
    this.#held = "";
    if (this.#state === "call") this.#pass(text);
    else if (this.#state === "thought") this.#sortThought(text);
    else this.#sortStart(this.#state === "start" ? text : text.trimStart());
  }

  #sortStart(text: string): void {
    const start = text.trimStart();
    if (this.#state === "start" && start.startsWith(THINK.open)) {
      this.#state = "thought";
      this.#sort(start.slice(THINK.open.length));
    } else if (text.length < MAX_HELD && [THINK.open, ...this.#openings].some((tag) => tag.startsWith(start))) {
      this.#held = text;
    } else {
      this.#state = this.#openings.some((tag) => start.startsWith(tag)) ? "call" : "text";
      this.#pass(text);
    }
  }

  #sortThought(text: string): void {
    const close = text.indexOf(THINK.close);
    const end = close === -1 ? text.length - unfinishedTag(text) : close;
    this.#pass(text.slice(0, end));
    if (close === -1) this.#held = text.slice(end);
    else {
      this.#state = "after thought";
      this.#sort(text.slice(close + THINK.close.length));
    }
  }

  #pass(text: string): void {
    if (text === "") return;
    const index = this.#index;
    if (this.#state === "thought") this.#emit({ type: "reasoning.delta", kind: "raw", text, index });
    else this.#emit({ type: this.#state === "call" ? "tool.input.delta" : "text.delta", text, index });
  }
}
