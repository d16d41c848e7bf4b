import { CURSOR_MARKER, Editor, matchesKey, type SlashCommand, type TUI } from "@earendil-works/pi-tui";
import type { Style } from "../../text/color.ts";
import { safeText } from "../../text/safe-text.ts";
import { Completions, type SkillSource } from "./completions.ts";
import { DroppedImages } from "./dropped-images.ts";
import { asPaste, fromDraft, pastedText, toDraft } from "./paste.ts";
import { listTheme } from "./picker.ts";

const PLACEHOLDER = "Ask anything · / commands · @ files · ! shell";

/** Where the user types. */
export class Composer {
  /** Gets each text that is sent. */
  onSubmit: (text: string) => void = () => {};
  readonly images: DroppedImages = new DroppedImages();
  #commands: readonly SlashCommand[] = [];
  readonly #editor: Editor;
  readonly #style: Style;

  constructor(tui: TUI, style: Style) {
    this.#style = style;
    const theme = { borderColor: style.dim, selectList: listTheme(style) };
    this.#editor = new Editor(tui, theme, { paddingX: 2, autocompleteMaxVisible: 10 });
    this.#editor.focused = true;
    this.#editor.onSubmit = (draft) => {
      this.#editor.addToHistory(draft);
      if (draft) this.onSubmit(fromDraft(draft));
    };
  }

  /** What has been typed and not sent. */
  get text(): string {
    return fromDraft(this.#editor.getExpandedText());
  }

  /** Whether a list of completions is open. */
  get isCompleting(): boolean {
    return this.#editor.isShowingAutocomplete();
  }

  /** Sets what completes: these commands and skills, and paths from this folder. */
  complete(commands: readonly SlashCommand[], cwd: string, skills?: SkillSource): void {
    this.#commands = commands;
    this.images.cwd = cwd;
    this.#editor.setAutocompleteProvider(new Completions(commands, cwd, skills));
  }

  /** Lets the Up key recall a text. */
  remember(text: string): void {
    this.#editor.addToHistory(toDraft(text));
  }

  /** Replaces the draft. The Up key brings the old one back. */
  replace(text: string): void {
    this.remember(this.text);
    this.#editor.setText(toDraft(text));
  }

  /** Drops the draft for good. */
  discard(): void {
    this.#editor.setText("");
  }

  /** Puts texts that were not sent back, ahead of what has been typed since. */
  restore(texts: readonly string[]): void {
    if (texts.length === 0) return;
    const all = [...texts, this.text].filter(Boolean).join("\n");
    this.#editor.setText("");
    this.#editor.handleInput(asPaste(all));
  }

  /** Takes one key, or one paste. */
  handleInput(key: string): void {
    const editor = this.#editor;
    if (this.isCompleting && matchesKey(key, "enter") && /^\/[^\s/]*$/.test(this.text)) {
      // The editor would run whichever command its list selects. Only a name that is there in full may run.
      const typed = this.text.slice(1);
      const names = this.#commands.map(({ name }) => name);
      const isUnfinished = !names.includes(typed) && names.some((name) => name.startsWith(typed));
      if (!isUnfinished) editor.setText(this.text);
      editor.handleInput(isUnfinished ? "\t" : key);
    } else editor.handleInput(key.length === 1 && key > "\x7f" ? safeText(key) : key);
  }

  /** Takes the keys of one read if they are the paths of images, pasted or typed by the terminal for a drop. */
  takeImages(keys: readonly string[]): boolean {
    const text = keys.map((key) => pastedText(key) ?? key).join("");
    const markers = this.text.startsWith("!") ? undefined : this.images.mark(text);
    if (markers) this.#editor.insertTextAtCursor(markers);
    return markers !== undefined;
  }

  /** The editor between its two rules, and any completions. */
  render(width: number): string[] {
    const { cyan, dim, magenta } = this.#style;
    // The editor cannot lay out a wide character in less room; the screen cuts what is too wide.
    const [rule = "", first = "", ...rest] = this.#editor.render(Math.max(8, width)).map((row) => row.trimEnd());
    const line = this.#editor.getText() === "" ? CURSOR_MARKER + dim(PLACEHOLDER) : first.slice(2);
    return [rule, (this.#editor.getText().startsWith("!") ? magenta : cyan)("› ") + line, ...rest];
  }
}
