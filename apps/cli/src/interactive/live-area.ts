import { matchesKey } from "@earendil-works/pi-tui";
import { shortLine } from "../text/safe-text.ts";
import type { CommandContext } from "./commands/context.ts";
import { type Action, shortcutFor } from "./keys.ts";
import type { Outbox } from "./outbox.ts";
import type { Content } from "./ui.ts";
import { row, stack } from "./view/rows.ts";
import { footer } from "./view/status-lines.ts";
import type { Work } from "./work.ts";

/** What the live area reads and drives. */
interface Parts {
  readonly context: CommandContext;
  readonly work: Work;
  readonly outbox: Outbox;
  /** Runs an action, and shows its failure. */
  perform(action: Action): void;
}

/** The rows around the composer, and the keys that are not for it. */
export class LiveArea implements Content {
  readonly #parts: Parts;
  /** No event says that a command in the background has ended, so the footer looks again while there is one. */
  readonly #footerTimer = setTimeout(() => this.#parts.context.ui.screen.requestRender(), 1000).unref();
  /** The key that does something more if it is pressed again next. */
  #armed: "ctrl+c" | "escape" | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  activity(width: number, height: number): string[] {
    const { context, work, outbox } = this.#parts;
    const { style, isAsking } = context.ui;
    const transcript = context.conversation.opened?.transcript;
    const queued = outbox.texts.map((text) => row(style.dim(`  ↳ ${shortLine(text, 1000)}`)));
    const status = stack(!isAsking && work.spinner(), transcript?.retryNotice, ...queued)(width);
    // A question is about what was printed last, so nothing may come between the two.
    const running = isAsking ? [] : (transcript?.render(width, height - status.length) ?? []);
    return [...running, ...status];
  }

  footer(width: number): readonly string[] {
    const { context, work } = this.#parts;
    const { style } = context.ui;
    const { session, reducer } = context.conversation.opened ?? {};
    if (this.#armed === "ctrl+c") return [style.yellow("  Press Ctrl-C again to quit.")];
    if (this.#armed === "escape") return [style.dim("  Press Esc again to go back to an earlier turn.")];
    if (!session || !reducer?.context) return [""];
    // During a turn, the transcript shows what is running.
    const running = work.isBusy ? 0 : session.runningCommands().length;
    if (running > 0) this.#footerTimer.refresh();
    return footer(style, session.info, { context: reducer.context, usage: session.usage, running })(width);
  }

  handleKey(key: string): boolean {
    const { context, perform } = this.#parts;
    const { composer } = context.ui;
    const armed = this.#armed;
    this.#armed = undefined;
    const shortcut = shortcutFor(key);
    if (shortcut) perform(shortcut);
    else if (matchesKey(key, "escape") && !composer.isCompleting) this.#escape(armed === "escape");
    // The terminal delivers two quick presses of Esc as a single key event.
    else if (key === "\x1b\x1b") this.#escape(true);
    else if (matchesKey(key, "ctrl+d") && composer.text === "") context.quit();
    else if (matchesKey(key, "ctrl+c")) this.#controlC(armed === "ctrl+c");
    else return false;
    return true;
  }

  #escape(again: boolean): void {
    const { context, work, outbox } = this.#parts;
    if (work.isBusy) work.interrupt();
    else if (context.ui.composer.text !== "") return;
    else if (again) outbox.send("/rewind");
    else this.#armed = "escape";
  }

  #controlC(again: boolean): void {
    const { context, work } = this.#parts;
    if (work.canInterrupt && !work.interrupted) work.interrupt();
    else if (context.ui.composer.text !== "") context.ui.composer.replace("");
    else if (again) context.quit();
    else this.#armed = "ctrl+c";
  }
}
