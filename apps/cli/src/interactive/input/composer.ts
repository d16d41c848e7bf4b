import {
  type AutocompleteSuggestions,
  CombinedAutocompleteProvider,
  CURSOR_MARKER,
  Editor,
  type SlashCommand,
  type TUI,
} from "@earendil-works/pi-tui";
import type { Style } from "../../text/color.ts";
import { safeText } from "../../text/safe-text.ts";
import { asPaste, fromDraft, toDraft } from "./paste.ts";
import { listTheme } from "./picker.ts";

const PLACEHOLDER = "Ask anything, or type / for commands";

/** Completes commands and paths, but no name that holds a control character. */
class Completions extends CombinedAutocompleteProvider {
  override async getSuggestions(
    ...args: Parameters<CombinedAutocompleteProvider["getSuggestions"]>
  ): Promise<AutocompleteSuggestions | null> {
    const found = await super.getSuggestions(...args);
    const items = found?.items.filter(({ value }) => safeText(value) === value && !/[\t\n]/.test(value)) ?? [];
    return found && items.length > 0 ? { ...found, items } : null;
  }
}

/** Where the user types. */
export class Composer {
  /** Gets each text that is sent. */
  onSubmit: (text: string) => void = () => {};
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

  /** Sets what completes: these commands, and paths from this folder. */
  complete(commands: readonly SlashCommand[], cwd: string): void {
    this.#editor.setAutocompleteProvider(new Completions([...commands], cwd));
  }

  /** Lets the Up key recall a text. */
  remember(text: string): void {
    this.#editor.addToHistory(toDraft(text));
  }

  /** Empties the editor. The Up key brings the text back. */
  clear(): void {
    this.remember(this.text);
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
    this.#editor.handleInput(key.length === 1 && key > "\x7f" ? safeText(key) : key);
  }

  /** The editor between its two rules, and any completions. */
  render(width: number): string[] {
    const { cyan, dim } = this.#style;
    // The editor cannot lay out a wide character in less room; the screen cuts what is too wide.
    const [rule = "", first = "", ...rest] = this.#editor.render(Math.max(8, width)).map((row) => row.trimEnd());
    const line = this.#editor.getText() === "" ? CURSOR_MARKER + dim(PLACEHOLDER) : first.slice(2);
    return [rule, cyan("› ") + line, ...rest];
  }
}
