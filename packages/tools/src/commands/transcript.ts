import { StringDecoder } from "node:string_decoder";
import type { SecretMask, ToolContext } from "@windlass/protocol";
import { CAPTURE_BYTES, Capture, type Captured } from "./capture.ts";

const STREAM_ENDS = "\n[Live output stops after 1 MiB. The command goes on, and its result has the end.]\n";

/** A command's output, masked before anything is cut, and held for the calls that report it. */
export class Transcript {
  readonly #commandId: number;
  readonly #decoder = new StringDecoder();
  readonly #mask: ReturnType<SecretMask["stream"]>;
  readonly #whole = new Capture();
  #unread = new Capture();
  #unsent = "";
  #streamedBytes = 0;
  #listener: ToolContext | undefined;
  #sending: Promise<void> | undefined;

  constructor(commandId: number, secrets: SecretMask) {
    this.#commandId = commandId;
    this.#mask = secrets.stream();
  }

  push(bytes: Buffer): void {
    this.#add(this.#mask.push(this.#decoder.write(bytes)));
  }

  end(): void {
    this.#add(this.#mask.push(this.#decoder.end()) + this.#mask.end());
  }

  /** Sends output as events through a call until `done` settles. A slow reader gets fewer and larger events. */
  async stream<T>(context: ToolContext, done: Promise<T>): Promise<T> {
    this.#listener = context;
    this.#wake();
    try {
      return await done;
    } finally {
      this.#listener = undefined;
      await this.#sending;
    }
  }

  /** Sends what has not been sent yet. */
  async flush(context: ToolContext): Promise<void> {
    const text = this.#unsent;
    this.#unsent = "";
    if (text) await context.emit({ type: "command.output", commandId: this.#commandId, text });
  }

  /** What is new since the last time. */
  takeUnread(): Captured {
    const unread = this.#unread.read();
    this.#unread = new Capture();
    return unread;
  }

  /** All of the output, or its start and end. */
  whole(): string {
    return this.#whole.read().text;
  }

  #add(text: string): void {
    if (!text) return;
    this.#whole.push(text);
    this.#unread.push(text);
    if (this.#streamedBytes > CAPTURE_BYTES) return;
    this.#streamedBytes += Buffer.byteLength(text);
    this.#unsent += this.#streamedBytes > CAPTURE_BYTES ? STREAM_ENDS : text;
    this.#wake();
  }

  #wake(): void {
    if (this.#listener && this.#unsent) this.#sending ??= this.#drain();
  }

  async #drain(): Promise<void> {
    while (this.#listener && this.#unsent) await this.flush(this.#listener);
    this.#sending = undefined;
  }
}
