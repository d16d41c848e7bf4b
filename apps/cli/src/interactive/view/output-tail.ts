import type { Style } from "../../text/color.ts";
import { plural } from "../../text/format.ts";
import { type Block, prose, row } from "./rows.ts";

const KEPT_CHARACTERS = 4000;
const SHOWN_ROWS = 6;
/** Events hold no more than about this much of an output, so a longer one cannot be counted. */
const COUNTED_BYTES = 1_000_000;

/** The end of a stream of output, in constant memory. */
export class OutputTail {
  #text = "";
  #lineEnds = 0;
  #bytes = 0;
  #isCut = false;

  /** Whether nothing has been added. */
  get isEmpty(): boolean {
    return this.#text === "";
  }

  /** Whether the rows that were drawn last left something out. */
  get isCut(): boolean {
    return this.#isCut;
  }

  /** Adds output. */
  append(text: string): void {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.#lineEnds++;
    this.#bytes += Buffer.byteLength(text);
    this.#text = (this.#text + text.slice(-KEPT_CHARACTERS)).slice(-KEPT_CHARACTERS);
  }

  /** The last rows, under a count of the lines that are not shown whole. */
  block(style: Style): Block {
    return (width) => {
      const kept = this.#text.split("\n");
      const earlier = this.#lineEnds + 1 - kept.length;
      const lines = kept.slice(0, kept.findLastIndex((line) => line.trim() !== "") + 1);
      let rows: string[] = [];
      while (lines.length > 0 && rows.length < SHOWN_ROWS) {
        // A progress bar redraws its line after a carriage return: each state gets a row.
        rows = [...prose((lines.pop() ?? "").trimEnd().replaceAll("\r", "\n"))(width), ...rows];
      }
      const hidden = earlier + lines.length + Number(rows.length > SHOWN_ROWS);
      const amount = this.#bytes > COUNTED_BYTES ? "over 1 MB of earlier output" : plural(hidden, "earlier line");
      this.#isCut = hidden > 0;
      const note = hidden > 0 ? row(`… ${amount} (ctrl-o)`)(width) : [];
      return [...note, ...rows.slice(-SHOWN_ROWS)].map(style.dim);
    };
  }
}
