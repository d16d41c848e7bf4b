import type { Command, Word } from "unbash";

/** The text of a word that the shell would not expand. */
export function literal(word: Command["args"][number] | undefined): string | undefined {
  const isPlain = (part: NonNullable<Word["parts"]>[number]): boolean =>
    part.type === "DoubleQuoted" ? part.parts.every(isPlain) : /^(Literal|SingleQuoted|AnsiCQuoted)$/.test(part.type);
  return word?.type === "Word" && (word.parts ?? []).every(isPlain) && word.text[0] !== "~" ? word.value : undefined;
}
