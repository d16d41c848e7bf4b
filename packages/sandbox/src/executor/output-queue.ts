import { StringDecoder } from "node:string_decoder";
import type { CommandOutput } from "@windlass/protocol";

/** A reader that falls further behind than this loses the oldest output, so a flood cannot fill the memory. */
const MAX_UNREAD_BYTES = 16 * 1024 * 1024;

/** Holds a command's output until its one reader asks for it. */
export class OutputQueue {
  readonly #decoder = new StringDecoder();
  #pieces: { readonly text: string; readonly bytes: number }[] = [];
  #bytes = 0;
  #dropped = 0;
  #hosts: string[] = [];
  #exitCode: number | undefined;
  #wake: (() => void) | undefined;

  push(bytes: Buffer): void {
    this.#pieces.push({ text: this.#decoder.write(bytes), bytes: bytes.length });
    this.#bytes += bytes.length;
    while (this.#bytes - this.#dropped > MAX_UNREAD_BYTES) this.#dropped += this.#pieces.shift()?.bytes ?? 0;
    this.#wake?.();
  }

  /** Tells the reader that a connection to a host waits for an answer. */
  askAbout(host: string): void {
    this.#hosts.push(host);
    this.push(Buffer.alloc(0));
  }

  end(exitCode: number): void {
    this.#pieces.push({ text: this.#decoder.end(), bytes: 0 });
    this.#exitCode = exitCode;
    this.#wake?.();
  }

  /** Waits until there is output or the command has ended, and takes all that there is. */
  async take(): Promise<CommandOutput> {
    if (this.#pieces.length === 0) await new Promise<void>((resolve) => (this.#wake = resolve));
    const [pieces, dropped, exitCode] = [this.#pieces, this.#dropped, this.#exitCode];
    this.#pieces = [];
    this.#bytes = this.#dropped = 0;
    const text = pieces.map((piece) => piece.text).join("");
    const hosts = this.#hosts.splice(0);
    return {
      text,
      ...(hosts.length > 0 && { hosts }),
      ...(dropped > 0 && { dropped }),
      ...(exitCode !== undefined && { exitCode }),
    };
  }
}
