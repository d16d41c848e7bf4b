import {
  decodePrintableKey,
  fuzzyFilter,
  matchesKey,
  SelectList,
  type SelectListTheme,
  visibleWidth,
} from "@earendil-works/pi-tui";
import type { Style } from "../../text/color.ts";
import { safeLine } from "../../text/safe-text.ts";
import { type Block, hang, prose } from "../view/rows.ts";

/** One answer to a {@link Question}. */
interface Choice<Value> {
  readonly value: Value;
  readonly label: string;
  readonly description?: string;
  /** A word that, like its first letter, can be typed to give this answer to a request for consent. */
  readonly reply?: string;
}

/** A question with a list of answers. Its texts need not be safe. */
export interface Question<Value> {
  /** What the question is about. It is printed just above it. */
  readonly about?: Block;
  readonly title: string;
  readonly choices: readonly Choice<Value>[];
  /** The value that is selected at first. */
  readonly initial?: Value;
  /** Says which keys do what. */
  readonly keys?: string;
}

const VISIBLE_CHOICES = 8;

/** The look of every list. */
export function listTheme({ cyan, dim }: Style): SelectListTheme {
  return { selectedPrefix: cyan, selectedText: cyan, description: dim, scrollInfo: dim, noMatch: dim };
}

/** A list to choose from with the arrow keys. Typing narrows it. */
export class Picker<Value> {
  readonly #style: Style;
  readonly #question: Question<Value>;
  readonly #answer: (value: Value | undefined) => void;
  #filter = "";
  /** What was selected before a typed word selected its own choice. */
  #beforeReply: number | undefined;
  #list: SelectList;

  /** `answer` gets undefined when the user backs out. */
  constructor(style: Style, question: Question<Value>, answer: (value: Value | undefined) => void) {
    this.#style = style;
    this.#question = question;
    this.#answer = answer;
    this.#list = this.#createList();
    this.#list.setSelectedIndex(question.choices.findIndex(({ value }) => value === question.initial));
  }

  /** Takes one key. */
  handleInput(key: string): void {
    const typed = decodePrintableKey(key) ?? (key >= " " ? key : undefined);
    if (matchesKey(key, "backspace")) this.#narrow([...this.#filter].slice(0, -1).join(""));
    else if (typed === undefined) this.#list.handleInput(key);
    else this.#narrow(this.#filter + typed);
  }

  /** Selects the choice that a typed word stands for. With none, it undoes that and returns false. */
  selectReply(text: string): boolean {
    const word = text.trim().toLowerCase();
    const at = this.#question.choices.findIndex(({ reply }) => reply && (word === reply || word === reply[0]));
    const before = this.#beforeReply ?? Number(this.#list.getSelectedItem()?.value);
    this.#beforeReply = at >= 0 ? before : undefined;
    this.#list.setSelectedIndex(at >= 0 ? at : before);
    return at >= 0;
  }

  /** The question, its answers and its keys. */
  render(width: number): string[] {
    const { bold, dim } = this.#style;
    const { title, keys = "↑↓ choose · type to search · enter confirm · esc back" } = this.#question;
    const choices = this.#list.getSelectedItem() ? this.#list.render(width) : [dim("  Nothing matches.")];
    const hint = this.#filter ? `Search: ${safeLine(this.#filter)}` : dim(keys);
    return [dim("─".repeat(width)), ...hang("  ", prose(title, bold))(width), "", ...choices, "", `  ${hint}`];
  }

  #narrow(filter: string): void {
    this.#filter = filter;
    this.#list = this.#createList();
  }

  #createList(): SelectList {
    const { choices } = this.#question;
    const all = choices.map(({ label, description = "" }, index) => ({
      value: String(index),
      label: safeLine(label),
      description: safeLine(description),
    }));
    const items = fuzzyFilter(all, this.#filter, ({ label, description }) => `${label} ${description}`);
    const column = all.reduce((widest, { label }) => Math.max(widest, visibleWidth(label) + 2), 0);
    const list = new SelectList(items, VISIBLE_CHOICES, listTheme(this.#style), { minPrimaryColumnWidth: column });
    list.onSelect = (item) => this.#answer(choices[Number(item.value)]?.value);
    list.onCancel = () => this.#answer(undefined);
    return list;
  }
}
