import { createQueue } from "@windlass/protocol/internal";
import { pause } from "./pause.ts";

/** How many commands a session runs at once. */
export const MAX_RUNNING = 64;

/** Lets commands start in the order of asking, while fewer than {@link MAX_RUNNING} run. */
export class Slots {
  readonly #line = createQueue();
  #taken = 0;
  /** The time until which a call is still waiting for a command that holds a slot. */
  #watchedUntil = 0;
  #wake: (() => void) | undefined;

  /**
   * Takes a slot for a call that will wait `waitMs` for its command. False, if the signal aborts, or if no slot comes
   * free within `waitMs` once every holder has been left running in the background.
   */
  take(waitMs: number, signal: AbortSignal): Promise<boolean> {
    const asked = performance.now();
    return this.#line(async () => {
      while (this.#taken >= MAX_RUNNING) {
        const left = Math.max(asked, this.#watchedUntil) + waitMs - performance.now();
        if (left <= 0 || signal.aborted) return false;
        await pause(left, signal, (wake) => (this.#wake = wake));
      }
      this.#taken++;
      this.#watchedUntil = Math.max(this.#watchedUntil, performance.now() + waitMs);
      return true;
    });
  }

  release(): void {
    if (--this.#taken === 0) this.#watchedUntil = 0;
    this.#wake?.();
  }
}
