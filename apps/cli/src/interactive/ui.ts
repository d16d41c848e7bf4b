import { isKeyRelease, matchesKey, ProcessTerminal } from "@earendil-works/pi-tui";
import { createStyle, type Style } from "../text/color.ts";
import { Composer } from "./input/composer.ts";
import { ConsentGuard } from "./input/consent-guard.ts";
import { guardPaste } from "./input/paste.ts";
import { Picker, type Question } from "./input/picker.ts";
import { Attention } from "./terminal/attention.ts";
import { Screen } from "./terminal/screen.ts";
import { loadHighlighter } from "./view/highlight.ts";
import type { Block } from "./view/rows.ts";
import { SPINNER_MS } from "./view/status-lines.ts";

/** What the application adds to the live area, and which keys it takes before the composer. */
export interface Content {
  /** What is going on, in at most about `height` rows. */
  activity(width: number, height: number): readonly string[];
  footer(width: number): readonly string[];
  /** Returns true when it has used the key. */
  handleKey(key: string): boolean;
}

interface Dialog {
  readonly picker: Pick<Picker<unknown>, "render" | "handleInput" | "selectReply">;
  readonly guard: ConsentGuard | undefined;
  withdraw(): void;
}

/** The terminal's layout and keyboard: the transcript, what is going on, and a composer or a question. */
export class Ui {
  readonly style: Style;
  readonly screen: Screen;
  readonly composer: Composer;
  readonly attention: Attention;
  content: Content | undefined;
  readonly #color: boolean;
  #dialog: Dialog | undefined;
  readonly #keys: string[] = [];
  readonly #held: Block[] = [];

  constructor({ color, bell }: { readonly color: boolean; readonly bell: boolean }) {
    this.#color = color;
    this.style = createStyle(color);
    this.screen = new Screen(new ProcessTerminal(), (width, height) => this.#render(width, height));
    this.composer = new Composer(this.screen, this.style);
    this.attention = new Attention(this.screen.terminal, bell);
    this.screen.addInputListener((key) => {
      // The keys of one read arrive in one tick, and are judged together.
      if (this.attention.takeInput(key)) this.screen.requestRender();
      else if (!isKeyRelease(key) && this.#keys.push(key) === 1) queueMicrotask(() => this.#dispatch());
      return { consume: true };
    });
  }

  /** Adds to the transcript. A request for consent is about what was printed last, so this waits for its answer. */
  readonly print = (block: Block): void => {
    if (this.#dialog?.guard) this.#held.push(block);
    else this.screen.print(block);
  };

  /** Loads what colours code, which no start should wait for. */
  async loadStyles(): Promise<void> {
    if (this.#color) await loadHighlighter();
  }

  /** Prints what is still waiting, and restores the terminal. */
  close(): Promise<void> {
    this.#closeDialog();
    return this.screen.close();
  }

  /** Whether a question is waiting for the user. */
  get isAsking(): boolean {
    return this.#dialog !== undefined;
  }

  /** Redraws steadily until the work settles. */
  async animate<Result>(work: Promise<Result>): Promise<Result> {
    const timer = setInterval(() => this.screen.requestRender(), SPINNER_MS).unref();
    this.screen.requestRender();
    try {
      return await work;
    } finally {
      clearInterval(timer);
      this.screen.requestRender();
    }
  }

  /** Asks the user to choose. Undefined means that they backed out. */
  choose<Value>(question: Question<Value>): Promise<Value | undefined> {
    return this.#ask(question, undefined);
  }

  /** Asks for something that grants a right, which no stray key can answer. Aborting withdraws the question. */
  async consent<Value>(question: Question<Value>, signal?: AbortSignal): Promise<Value | undefined> {
    const inTurn = this.attention.state === "working";
    if (inTurn) this.attention.set("waiting");
    const answer = await this.animate(this.#ask(question, new ConsentGuard(), signal));
    if (this.attention.state === "waiting") this.attention.set("working");
    return answer;
  }

  #ask<Value>(question: Question<Value>, guard?: ConsentGuard, signal?: AbortSignal): Promise<Value | undefined> {
    // A request for approval can arrive while the user has a list open.
    this.#dialog?.withdraw();
    if (question.about) this.print(question.about);
    return new Promise((resolve) => {
      const withdraw = (): void => answer(undefined);
      const answer = (value: Value | undefined): void => {
        signal?.removeEventListener("abort", withdraw);
        this.#closeDialog();
        resolve(value);
      };
      this.#dialog = { picker: new Picker(this.style, question, answer), guard, withdraw };
      if (signal?.aborted) withdraw();
      else signal?.addEventListener("abort", withdraw);
      this.screen.requestRender();
    });
  }

  #closeDialog(): void {
    this.#dialog = undefined;
    for (const block of this.#held.splice(0)) this.screen.print(block);
  }

  #dispatch(): void {
    const keys = this.#keys.splice(0);
    for (const key of !this.#dialog && this.composer.takeImages(keys) ? [] : guardPaste(keys)) {
      const dialog = this.#dialog;
      if (matchesKey(key, "ctrl+z")) {
        dialog?.guard?.hidden();
        this.screen.suspend();
      } else if (!dialog) {
        if (!this.content?.handleKey(key)) this.composer.handleInput(key);
      } else if (dialog.guard?.route(key, performance.now(), this.composer.text !== "") === "composer") {
        this.#typeDuring(dialog, key);
      } else dialog.picker.handleInput(key);
    }
    this.screen.renderNow();
  }

  /** A draft such as `y` selects its answer, and Enter then gives that answer instead of sending the draft. */
  #typeDuring({ picker, guard }: Dialog, key: string): void {
    const select = (): boolean => guard?.isReplying === true && picker.selectReply(this.composer.text);
    if (matchesKey(key, "enter") && select()) {
      this.composer.discard();
      picker.handleInput(key);
      return;
    }
    this.composer.handleInput(key);
    select();
  }

  #render(width: number, height: number): string[] {
    this.screen.setTitle(this.attention.title);
    const bottom = ["", ...(this.#dialog ? this.#renderDialog(this.#dialog, width) : this.#renderComposer(width))];
    // Rows that a resize pushes off the top can no longer be erased, so the live area leaves room to grow.
    const room = Math.floor((height - bottom.length) / 2);
    return [...(this.content?.activity(width, room) ?? []), ...bottom];
  }

  #renderComposer(width: number): string[] {
    const footer = this.composer.isCompleting ? [] : (this.content?.footer(width) ?? []);
    return [...this.composer.render(width), ...footer];
  }

  #renderDialog({ picker, guard }: Dialog, width: number): string[] {
    const rows = picker.render(width);
    if (!guard) return rows;
    const now = performance.now();
    guard.shown(now);
    // The last row lists the keys. They work only after the delay that guards against typing ahead.
    const question = guard.isArmed(now) || guard.isReplying ? rows : [...rows.slice(0, -1), ""];
    return this.composer.text === "" ? question : [...question, ...this.composer.render(width)];
  }
}
