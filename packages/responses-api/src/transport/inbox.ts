import { now } from "@windlass/protocol/internal";

/** Reading stops at the socket while this much waits for the reader. */
const HIGH_WATER_BYTES = 256 * 1024;

/** How many readers wait in all of the process's inboxes, and those among them for which something has arrived. */
let waitingReaders = 0;
const due: (() => void)[] = [];

function wakeDue(): void {
  waitingReaders -= due.length;
  for (const wake of due.splice(0)) wake();
}

/**
 * When several readers wait, those whose sockets are read in one turn of the event loop wake together. Their
 * conversations then pass through each function one after another, while its code is still in the processor's caches.
 */
function wakeReader(wake: () => void): void {
  due.push(wake);
  if (waitingReaders === 1) wakeDue();
  else setImmediate(wakeDue);
}

/** The socket behind an {@link Inbox}. */
export interface InboxSource {
  pause(): void;
  resume(): void;
  /** How long the reader may wait, as things stand. */
  timeoutMs(): number;
  /** The reader has waited for the whole timeout. */
  onSilence(): void;
}

/** Holds what a socket pushes until a reader pulls it. Its timer counts only the time that the reader waits. */
export class Inbox<Piece extends { readonly length: number }> {
  readonly #source: InboxSource;
  #pieces: Piece[] = [];
  #size = 0;
  #ended = false;
  #error: Error | undefined;
  #wake: (() => void) | undefined;
  #timer: NodeJS.Timeout;
  #waitingSince = 0;

  /** The first look at the clock comes after `firstCheckMs`, which must not exceed any of the source's timeouts. */
  constructor(source: InboxSource, firstCheckMs: number) {
    this.#source = source;
    this.#timer = setTimeout(() => this.#checkSilence(), firstCheckMs);
  }

  /** Whether the source has ended or failed. */
  get ended(): boolean {
    return this.#ended;
  }

  push(piece: Piece): void {
    if (this.#ended) return;
    this.#pieces.push(piece);
    this.#size += piece.length;
    if (this.#size > HIGH_WATER_BYTES) this.#source.pause();
    this.#notify();
  }

  /** Ends it. The reader gets the error after the pieces that came before. */
  end(error?: Error): void {
    if (this.#ended) return;
    this.#ended = true;
    this.#error = error;
    clearTimeout(this.#timer);
    this.#notify();
  }

  /** Ends it, and drops what was not read. */
  abort(error: Error): void {
    this.end();
    this.#pieces = [];
    this.#error = error;
  }

  /** All that has arrived, or undefined at the end. */
  async read(): Promise<Piece[] | undefined> {
    if (this.#pieces.length === 0 && !this.#ended) this.#source.resume();
    if (this.#pieces.length === 0 && !this.#ended) {
      this.#waitingSince = now();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        waitingReaders++;
      });
    }
    const pieces = this.#pieces;
    this.#pieces = [];
    this.#size = 0;
    if (pieces.length > 0) return pieces;
    if (this.#error) throw this.#error;
    return undefined;
  }

  /** One timer checks how long the reader has waited. That costs less than resetting a timer for every read. */
  #checkSilence(polled = false): void {
    if (this.#ended) return;
    const left = this.#source.timeoutMs() - (this.#wake ? now() - this.#waitingSince : 0);
    if (left > 0) this.#timer = setTimeout(() => this.#checkSilence(), left);
    else if (polled) this.#source.onSilence();
    // If this process was busy, data may be waiting unread, so the sockets are read once more before the timeout
    // counts.
    else setImmediate(() => this.#checkSilence(true));
  }

  #notify(): void {
    if (this.#wake) wakeReader(this.#wake);
    this.#wake = undefined;
  }
}
