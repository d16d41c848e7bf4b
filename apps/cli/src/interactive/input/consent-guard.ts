import { matchesKey } from "@earendil-works/pi-tui";

/** How long a question must have been on the screen, with no typing, before it takes an answer. */
export const QUIET_MS = 600;

/** Keeps keys that were meant for the composer from answering a question that grants something. */
export class ConsentGuard {
  #quietSince = Number.POSITIVE_INFINITY;
  #chosen = false;
  #replying = false;

  /** Whether the draft was started after the question began to take answers, so that it may be one. */
  get isReplying(): boolean {
    return this.#replying;
  }

  /** Whether the question takes an answer now. */
  isArmed(now: number): boolean {
    return now - this.#quietSince >= QUIET_MS;
  }

  /** Notes that the question is on the screen. */
  shown(now: number): void {
    this.#quietSince = Math.min(this.#quietSince, now);
  }

  /** Notes that the question has left the screen. */
  hidden(): void {
    this.#replying = false;
    this.#quietSince = Number.POSITIVE_INFINITY;
  }

  /** Where a key goes. While there is a draft, Enter sends it, unless the user has since moved in the list. */
  route(key: string, now: number, hasDraft: boolean): "question" | "composer" {
    if (matchesKey(key, "escape") || matchesKey(key, "ctrl+c")) return "question";
    if (matchesKey(key, "up") || matchesKey(key, "down")) {
      this.#chosen = true;
      this.#replying = false;
      return "question";
    }
    if (matchesKey(key, "enter") && this.isArmed(now) && (this.#chosen || !hasDraft)) return "question";
    this.#chosen = false;
    if (!hasDraft) this.#replying ||= this.isArmed(now);
    this.#quietSince = Math.max(this.#quietSince, now);
    return "composer";
  }
}
