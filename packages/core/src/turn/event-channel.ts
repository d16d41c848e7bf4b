import { type TerminalEvent, type TurnEvent, WindlassError } from "@windlass/protocol";

/** When this many events are queued, producers wait until the reader has taken them all. */
const HIGH_WATER = 16;

type Step = IteratorResult<TurnEvent, undefined>;

const DONE: Step = { done: true, value: undefined };

/** Carries a turn's events to its one reader, if it has one. */
export class EventChannel {
  #state: "unread" | "reading" | "left" = "unread";
  #queue: TurnEvent[] = [];
  #head = 0;
  #ended = false;
  #throttled = true;
  readonly #waitingReads: ((step: Step) => void)[] = [];
  #room: { promise: Promise<void>; open: () => void } | undefined;
  readonly #observe: (event: TurnEvent) => void;

  /** `observe` gets every event at once, whether or not there is a reader. */
  constructor(observe: (event: TurnEvent) => void) {
    this.#observe = observe;
  }

  push(event: TurnEvent): void {
    if (this.#ended) return;
    if (this.#state === "reading") this.#deliver(event);
    this.#observe(event);
  }

  /** A promise while the reader is behind, so that a producer pays for an `await` only then. */
  room(): Promise<void> | undefined {
    if (!this.#throttled || this.#queue.length < HIGH_WATER) return undefined;
    if (!this.#room) {
      let open = (): void => undefined;
      const promise = new Promise<void>((resolve) => {
        open = resolve;
      });
      this.#room = { promise, open };
    }
    return this.#room.promise;
  }

  /** Stops producers from waiting, since a reader may itself be waiting for the turn to stop. */
  unthrottle(): void {
    this.#throttled = false;
    this.#openRoom();
  }

  /** Sends the last event. Even a reader that comes late gets it. */
  end(event: TerminalEvent): void {
    if (this.#state !== "left") this.#deliver(event);
    this.#ended = true;
    this.#observe(event);
    for (const read of this.#waitingReads.splice(0)) read(DONE);
  }

  /** Attaches the reader. `leave` runs if it stops reading. */
  reader(leave: () => Promise<void>): AsyncIterator<TurnEvent, undefined> {
    if (this.#state !== "unread") throw new WindlassError("invalid_argument", "A turn's events can be read only once.");
    this.#state = "reading";
    return {
      next: () => this.#next(),
      return: async () => {
        this.#state = "left";
        this.#queue = [];
        this.#head = 0;
        await leave();
        return DONE;
      },
    };
  }

  #deliver(event: TurnEvent): void {
    const read = this.#waitingReads.shift();
    if (read) read({ done: false, value: event });
    else this.#queue.push(event);
  }

  #next(): Promise<Step> {
    const value = this.#queue[this.#head];
    if (value === undefined) {
      return this.#ended ? Promise.resolve(DONE) : new Promise((resolve) => this.#waitingReads.push(resolve));
    }
    if (++this.#head === this.#queue.length) {
      this.#queue.length = this.#head = 0;
      this.#openRoom();
    }
    return Promise.resolve({ done: false, value });
  }

  #openRoom(): void {
    this.#room?.open();
    this.#room = undefined;
  }
}
