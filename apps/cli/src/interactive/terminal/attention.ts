import type { Terminal } from "@earendil-works/pi-tui";
import { safeLine } from "../../text/safe-text.ts";

const FOCUS_IN = "\x1b[I";
const FOCUS_OUT = "\x1b[O";
const MARKS = { idle: "", working: "Working · ", waiting: "Waiting for you · ", done: "Done · " } as const;

/** Saves the title, and asks for reports of the focus. */
export const ATTENTION_ON = "\x1b[22;0t\x1b[?1004h";
/** Undoes {@link ATTENTION_ON}. The empty title is for terminals that cannot restore the saved one. */
export const ATTENTION_OFF = "\x1b[?1004l\x1b]0;\x07\x1b[23;0t";

/** Tells a user who is looking elsewhere where the conversation stands, by the terminal's title and its bell. */
export class Attention {
  /** What the title names. */
  subject = "Windlass";
  state: keyof typeof MARKS = "idle";
  readonly #terminal: Terminal;
  readonly #bell: boolean;
  /** It stays false in a terminal that does not report its focus. */
  #focused = false;

  constructor(terminal: Terminal, bell: boolean) {
    this.#terminal = terminal;
    this.#bell = bell;
  }

  /** The title for the present state. */
  get title(): string {
    return MARKS[this.state] + safeLine(this.subject);
  }

  /** Changes the state, and rings if the user is needed and may not be looking. */
  set(state: Attention["state"]): void {
    this.state = state;
    if (this.#bell && !this.#focused && (state === "waiting" || state === "done")) this.#terminal.write("\x07");
  }

  /** Notes some input. It returns true for a report of the focus, which is not a key. */
  takeInput(input: string): boolean {
    if (this.state === "done" && input !== FOCUS_OUT) this.state = "idle";
    if (input !== FOCUS_IN && input !== FOCUS_OUT) return false;
    this.#focused = input === FOCUS_IN;
    return true;
  }
}
