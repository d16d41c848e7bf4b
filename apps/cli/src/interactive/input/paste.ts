import { safeText } from "../../text/safe-text.ts";

const PASTE_START = "\x1b[200~";
const PASTE_END = "\x1b[201~";
/** Stands for a tab in the editor, which would turn a real one into spaces. */
const TAB = "␉";

/** Text in the form that the editor holds: controls are spelt out, and tabs have a sign. */
export function toDraft(text: string): string {
  return safeText(text.replace(/\r\n?/g, "\n")).replaceAll("\t", TAB);
}

/** The text that a draft stands for. */
export function fromDraft(draft: string): string {
  return draft.replaceAll(TAB, "\t");
}

/** The input that makes the editor take this text as a paste. */
export function asPaste(text: string): string {
  return PASTE_START + toDraft(text) + PASTE_END;
}

/** The text of a paste, or undefined for any other input. */
export function pastedText(key: string): string | undefined {
  return key.startsWith(PASTE_START) ? key.slice(PASTE_START.length, -PASTE_END.length) : undefined;
}

/**
 * Makes the keys of one read from the terminal safe. More text after an Enter means a paste that the terminal did not
 * mark, or one that holds its own end mark; then all of it is one paste.
 */
export function guardPaste(keys: readonly string[]): string[] {
  const enter = keys.indexOf("\r");
  const isText = (key: string): boolean => key >= " " || key === PASTE_END;
  if (enter !== -1 && keys.slice(enter).some(isText)) {
    const inner = keys.at(-1) === PASTE_END ? keys.slice(0, -1) : keys;
    return [asPaste(inner.map((key) => pastedText(key) ?? key).join(""))];
  }
  return keys.map((key) => {
    const pasted = pastedText(key);
    return pasted === undefined ? key : asPaste(pasted);
  });
}
