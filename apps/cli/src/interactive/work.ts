import type { Ui } from "./ui.ts";
import { type Block, gap, stack } from "./view/rows.ts";
import { spinnerLine } from "./view/status-lines.ts";

/** What the user is waiting for, if anything: its spinner, and the way to interrupt it. */
export class Work {
  /** Whether the user has interrupted what is going on. */
  interrupted = false;
  readonly #ui: Ui;
  #current: { readonly label: () => string; readonly since: number; readonly cancel?: () => void } | undefined;

  constructor(ui: Ui) {
    this.#ui = ui;
  }

  /** Whether anything is going on. */
  get isBusy(): boolean {
    return this.#current !== undefined;
  }

  /** Whether {@link Work.interrupt} would stop something. */
  get canInterrupt(): boolean {
    return this.#current?.cancel !== undefined;
  }

  /** Shows a spinner until the work settles. */
  async wait<Result>(label: () => string, work: Promise<Result>, cancel?: () => void): Promise<Result> {
    this.#current = { label, since: performance.now(), cancel };
    try {
      return await this.#ui.animate(work);
    } finally {
      this.#current = undefined;
      this.interrupted = false;
    }
  }

  /** Asks what is going on to stop. */
  interrupt(): void {
    this.interrupted = this.canInterrupt;
    this.#current?.cancel?.();
  }

  /** The spinner, while there is work. */
  spinner(): Block | undefined {
    if (!this.#current) return undefined;
    const label = this.interrupted ? "Interrupting" : this.#current.label();
    const hint = this.canInterrupt && !this.interrupted ? "esc to interrupt" : undefined;
    return stack(gap, spinnerLine(this.#ui.style, label, performance.now() - this.#current.since, hint));
  }
}
