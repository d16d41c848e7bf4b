import { setCapabilities, type Terminal, TuiMainScreen, truncateToWidth, visibleWidth } from "@earendil-works/pi-tui";
import type { Block } from "../view/rows.ts";
import { ATTENTION_OFF, ATTENTION_ON } from "./attention.ts";

const BEGIN_FRAME = "\x1b[?2026h\x1b[?25l";
const END_FRAME = "\x1b[?2026l";
const SHOW_CURSOR = "\x1b[?25h";
const ERASE_ROW = "\x1b[0m\x1b[2K";
const ERASE_BELOW = "\x1b[0m\x1b[J";
const WRAP_OFF = "\x1b[?7l";
const WRAP_ON = "\x1b[?7h";

const up = (rows: number): string => (rows > 0 ? `\x1b[${rows}A` : "");

/**
 * Draws a live area under ordinary terminal output. A printed block is written once and then belongs to the terminal,
 * so a frame's cost does not depend on the transcript. The library's own renderer is replaced because it erases the
 * user's scrollback on a resize, and writes a log and throws on a wide row.
 */
export class Screen extends TuiMainScreen {
  readonly #live: (width: number, height: number) => readonly string[];
  #queue: Block[] = [];
  #shown: readonly string[] = [];
  #cursor = { row: 0, col: 0 };
  #size = "";
  #title = "";

  /** `live` gives the rows of the live area. What it prints meanwhile is part of the same frame. */
  constructor(terminal: Terminal, live: (width: number, height: number) => readonly string[]) {
    super(terminal, true);
    this.#live = live;
    this.stopped = true;
    // Detection would run whichever `tmux` is on PATH, outside the sandbox. Without hyperlinks, a link shows its target.
    setCapabilities({ images: null, trueColor: false, hyperlinks: false });
    this.setSuspendSignalHandler(() => this.suspend());
  }

  /** Adds to the transcript, above the live area. */
  print(block: Block): void {
    this.#queue.push(block);
    this.requestRender();
  }

  /** Gives the terminal to the shell until the job is continued. */
  suspend(): void {
    this.stop();
    process.kill(0, "SIGTSTP");
    this.start();
  }

  /** Gives the terminal to another program until the work settles. What is printed meanwhile waits. */
  async lend<Result>(work: () => Promise<Result>): Promise<Result> {
    this.stop();
    try {
      return await work();
    } finally {
      this.start();
    }
  }

  /** Moves what is on the screen into the scrollback, so that the next rows start at its top. */
  clearRows(): void {
    this.#draw([]);
    this.terminal.write(`${"\n".repeat(this.terminal.rows - 1)}\x1b[H`);
  }

  /** Sets the window's title to a safe text. */
  setTitle(title: string): void {
    if (title !== this.#title) this.terminal.setTitle(title);
    this.#title = title;
  }

  override start(): void {
    super.start();
    this.terminal.write(ATTENTION_ON);
  }

  /** Removes the live area and restores the terminal. It may be called again. */
  override stop(): void {
    if (!this.stopped) super.stop();
  }

  /** Stops the screen. It first reads the terminal's pending replies, which would otherwise reach the shell. */
  async close(): Promise<void> {
    if (this.stopped) return;
    this.#draw([]);
    this.stopped = true;
    await this.terminal.drainInput();
    this.#queue = [];
    super.stop();
  }

  protected override beforeTerminalStop(): void {
    this.#draw([]);
    this.#title = "";
    this.terminal.write(ATTENTION_OFF);
  }

  protected override doRender(): void {
    if (this.stopped) return;
    const height = this.terminal.rows;
    this.#draw(this.#live(this.#width, height).slice(-height));
  }

  /** The last column stays empty, since terminals differ on where the cursor is after it. */
  get #width(): number {
    return Math.max(1, this.terminal.columns - 1);
  }

  #draw(rows: readonly string[]): void {
    const width = this.#width;
    const printed = this.#queue.flatMap((block) => block(width));
    this.#queue = [];
    const marked = this.resolveFakeCursors(rows);
    const cursor = this.extractCursorPosition(marked, marked.length);
    const live = marked.map((row) => (visibleWidth(row) > width ? truncateToWidth(row, width, "…") : row));
    const size = `${this.terminal.columns}x${this.terminal.rows}`;
    const intact = printed.length === 0 && size === this.#size ? this.#shown : [];
    const last = Math.max(0, live.length - 1);
    const frame = [
      `${BEGIN_FRAME}\r${up(this.#rowsAboveCursor())}`,
      printed.map((row) => `${ERASE_ROW}${row}\r\n`).join(""),
      // A terminal that draws an emoji wider than we measure it must not add a row to the live area.
      WRAP_OFF,
      live.map((row, index) => (index < last && row === intact[index] ? "" : ERASE_ROW + row)).join("\r\n"),
      ERASE_BELOW + WRAP_ON,
      cursor ? `${up(last - cursor.row)}\x1b[${cursor.col + 1}G${SHOW_CURSOR}` : "\r",
      END_FRAME,
    ];
    this.terminal.write(frame.join(""));
    this.#shown = live;
    this.#cursor = cursor ?? { row: last, col: 0 };
    this.#size = size;
  }

  /** Counts the rows that a terminal made narrower has wrapped, too. */
  #rowsAboveCursor(): number {
    const { columns } = this.terminal;
    return this.#shown
      .slice(0, this.#cursor.row)
      .reduce(
        (sum, row) => sum + (Math.ceil(visibleWidth(row) / columns) || 1),
        Math.floor(this.#cursor.col / columns),
      );
  }
}
