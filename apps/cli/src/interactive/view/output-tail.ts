import type { Style } from "../../text/color.ts";
import { plural } from "./format.ts";
import { type Block, breakLine, displayLines, row } from "./rows.ts";

const KEPT_CHARACTERS = 4000;
const SHOWN_ROWS = 6;

/** The end of a stream of output, in constant memory. */
export class OutputTail {
  #text = "";
  #lineEnds = 0;

  /** Whether nothing has been added. */
  get isEmpty(): boolean {
    return this.#text === "";
  }

  /** Adds output. */
  append(text: string): void {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.#lineEnds++;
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
        const states = displayLines((lines.pop() ?? "").trimEnd().replaceAll("\r", "\n"));
        rows = [...states.flatMap((state) => breakLine(state, width)), ...rows];
      }
      const hidden = earlier + lines.length + Number(rows.length > SHOWN_ROWS);
      const note = hidden > 0 ? row(`… ${plural(hidden, "earlier line")}`)(width) : [];
      return [...note, ...rows.slice(-SHOWN_ROWS)].map(style.dim);
    };
  }
}
