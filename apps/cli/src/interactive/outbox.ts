import type { Turn } from "@windlass/sdk";

/** What the user has sent and the conversation has not yet taken. Every text leaves it exactly once. */
export class Outbox {
  #steering: string[] = [];
  #waiting: string[] = [];
  #wake: (() => void) | undefined;

  /** The texts, oldest first. */
  get texts(): readonly string[] {
    return [...this.#steering, ...this.#waiting];
  }

  /** Steers the turn with a text. If there is none, or it is too late, the text waits for {@link next}. */
  send(text: string, turn?: Pick<Turn, "steer">): void {
    if (turn?.steer(text)) this.#steering.push(text);
    else this.#waiting.push(text);
    this.#wake?.();
  }

  /** Notes that the turn has taken a steering text. One that it has masked or changed is taken to be the oldest. */
  steered(text = ""): void {
    this.#steering.splice(Math.max(0, this.#steering.indexOf(text)), 1);
  }

  /** The oldest text, once there is one. Call it between turns: what a turn did not take comes first. */
  async next(): Promise<string> {
    for (;;) {
      const text = this.#steering.shift() ?? this.#waiting.shift();
      if (text !== undefined) return text;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
  }

  /** Removes and gives all the texts. */
  takeAll(): readonly string[] {
    const { texts } = this;
    this.#steering = [];
    this.#waiting = [];
    return texts;
  }
}
