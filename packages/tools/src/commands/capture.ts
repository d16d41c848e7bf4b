import { continuesCharacter } from "@windlass/protocol/internal";

/** How much of a command's output is kept. */
export const CAPTURE_BYTES = 1024 * 1024;

/** What is kept of each end, which leaves room for the marker between them. */
const END_BYTES = CAPTURE_BYTES / 2 - 32;

/** Output that may be missing its middle. */
export interface Captured {
  readonly text: string;
  /** The size of all of it. */
  readonly bytes: number;
  readonly omitted: number;
}

/** Collects text of any length in constant memory: its start and its end. */
export class Capture {
  #text = "";
  #bytes = 0;
  /** Past the limit, the end lives in one reused buffer, because strings that are kept a while pile up as garbage. */
  #overflow: { readonly head: string; readonly tail: Buffer; used: number } | undefined;

  push(text: string): void {
    const size = Buffer.byteLength(text);
    this.#bytes += size;
    if (this.#overflow) {
      const { tail, used } = this.#overflow;
      if (size > END_BYTES) {
        this.#overflow.used = Buffer.from(text).copy(tail, 0, size - END_BYTES);
        return;
      }
      const full = used + size > tail.length;
      const at = full ? tail.copy(tail, 0, used - END_BYTES, used) : used;
      this.#overflow.used = at + tail.write(text, at);
    } else if (this.#bytes <= CAPTURE_BYTES) {
      this.#text += text;
    } else {
      const all = Buffer.from(this.#text + text);
      let end = END_BYTES;
      while (continuesCharacter(all[end])) end--;
      const tail = Buffer.allocUnsafe(2 * END_BYTES);
      this.#overflow = { head: all.toString("utf8", 0, end), tail, used: all.copy(tail, 0, all.length - END_BYTES) };
      this.#text = "";
    }
  }

  read(): Captured {
    const bytes = this.#bytes;
    if (!this.#overflow) return { text: this.#text, bytes, omitted: 0 };
    const { head, tail, used } = this.#overflow;
    let start = used - END_BYTES;
    while (continuesCharacter(tail[start])) start++;
    const omitted = bytes - Buffer.byteLength(head) - (used - start);
    return { text: `${head}\n... ${omitted} bytes omitted ...\n${tail.toString("utf8", start, used)}`, bytes, omitted };
  }
}
