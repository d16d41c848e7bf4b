import type { CommandOutput, SecretMask, ToolContext } from "@windlass/protocol";
import { MIB } from "../files/read-result.ts";
import { SCRIPT_LIMIT_MIB } from "../workspace/place.ts";
import { CAPTURE_BYTES, Capture, type Captured } from "./capture.ts";

const STREAM_ENDS = "\n[Live output stops after 1 MiB. The command goes on, and its result has the end.]\n";

/**
 * Output after a gap may begin in the middle of a secret, which the mask would not recognise. This length exceeds that
 * of any secret.
 */
const SKIPPED_AFTER_GAP = 16 * 1024;

/** What a command has printed since the last call. */
export interface Unread {
  /** For the model: masked before anything was cut. */
  readonly masked: Captured;
  /** For a script: the real text, or nothing if it was over the limit. */
  readonly real: string | undefined;
}

/** A command's output, held for the calls and events that report it. */
export class CommandLog {
  readonly #commandId: number;
  readonly #mask: ReturnType<SecretMask["stream"]>;
  readonly #whole = new Capture();
  #unread = new Capture();
  #real = "";
  #realBytes = 0;
  #unsent = "";
  #streamedBytes = 0;
  #listener: ToolContext | undefined;
  #sending: Promise<void> | undefined;

  constructor(commandId: number, secrets: SecretMask) {
    this.#commandId = commandId;
    this.#mask = secrets.stream();
  }

  push({ text, dropped = 0 }: CommandOutput): void {
    this.#realBytes += dropped > 0 ? Number.POSITIVE_INFINITY : Buffer.byteLength(text);
    this.#real = this.#realBytes > SCRIPT_LIMIT_MIB * MIB ? "" : this.#real + text;
    const masked = this.#mask.push(text);
    this.#add(dropped > 0 ? `\n... over ${dropped} bytes omitted ...\n${masked.slice(SKIPPED_AFTER_GAP)}` : masked);
  }

  end(): void {
    this.#add(this.#mask.end());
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
  takeUnread(): Unread {
    const real = this.#realBytes > SCRIPT_LIMIT_MIB * MIB ? undefined : this.#real;
    const unread = { masked: this.#unread.read(), real };
    this.#unread = new Capture();
    this.#real = "";
    this.#realBytes = 0;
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
