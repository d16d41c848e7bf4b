/** Reading stops at the socket while this much waits for the reader. */
const HIGH_WATER_BYTES = 256 * 1024;

/** The socket behind an {@link Inbox}. */
export interface InboxSource {
  pause(): void;
  resume(): void;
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
  #timer: NodeJS.Timeout | undefined;

  constructor(source: InboxSource) {
    this.#source = source;
  }

  /** Whether the source has ended or failed. */
  get ended(): boolean {
    return this.#ended;
  }

  /** Sets how long the reader may wait. */
  setTimeout(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#wake && this.#source.onSilence(), ms);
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
      this.#timer?.refresh();
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    const pieces = this.#pieces;
    this.#pieces = [];
    this.#size = 0;
    if (pieces.length > 0) return pieces;
    if (this.#error) throw this.#error;
    return undefined;
  }

  #notify(): void {
    const wake = this.#wake;
    this.#wake = undefined;
    wake?.();
  }
}
