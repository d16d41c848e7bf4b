import { expandTabs } from "./rows.ts";

/** A piece of a Markdown text that renders the same whatever follows it. */
export interface Chunk {
  readonly kind: "prose" | "code" | "fence";
  readonly text: string;
  /** The word after the fence that a line of code is in. */
  readonly language?: string;
  /** The indent of the list item that it is in, already removed from `text`. */
  readonly indent: number;
  /** Whether a blank line came before it. */
  readonly spaced: boolean;
}

/** Past this size a block or a line is cut, which bounds the work that one frame repeats. */
const MAX_CHUNK = 4000;
const FENCE = /^( *)(`{3,}(?=[^`]*$)|~{3,})/;
const LIST_ITEM = /^(?:[-*+]|\d{1,9}[.)]) /;
const TABLE_RULE = /^(?=.*\|)[ |:]*-[ |:-]*$/;

const indentOf = (line: string): number => line.length - line.trimStart().length;
const dedent = (line: string, indent: number): string => line.slice(Math.min(indent, indentOf(line)));

/** Cuts streamed Markdown into chunks, looking at each line once. How the text is divided into deltas has no effect. */
export class MarkdownChunker {
  #partial = "";
  #block: string[] = [];
  #blockSize = 0;
  /** The head of a table that was cut, which its next part repeats. */
  #tableHead: string[] = [];
  #fence: { readonly marker: string; readonly indent: number; readonly language?: string } | undefined;
  #inList = false;
  #spaced = false;

  /** Takes more text, and gives the chunks that it finishes. */
  push(text: string): Chunk[] {
    const chunks: Chunk[] = [];
    for (const [index, piece] of text.split("\n").entries()) {
      if (index > 0) this.#endLine(chunks);
      this.#partial += piece;
      while (this.#partial.length > MAX_CHUNK) this.#cutLine(chunks);
    }
    return chunks;
  }

  /** The chunks that the unfinished rest would make if the text ended here. */
  rest(): Chunk[] {
    const copy = new MarkdownChunker();
    copy.#partial = this.#partial;
    copy.#block = [...this.#block];
    copy.#blockSize = this.#blockSize;
    copy.#tableHead = this.#tableHead;
    copy.#fence = this.#fence;
    copy.#inList = this.#inList;
    copy.#spaced = this.#spaced;
    const chunks: Chunk[] = [];
    if (copy.#partial) copy.#endLine(chunks);
    copy.#endBlock(chunks);
    return chunks;
  }

  #cutLine(chunks: Chunk[]): void {
    const line = this.#partial;
    const space = line.slice(0, MAX_CHUNK).lastIndexOf(" ") + 1;
    const splitsPair = (line.codePointAt(MAX_CHUNK - 1) ?? 0) > 0xffff;
    const at = space > MAX_CHUNK / 2 ? space : MAX_CHUNK - Number(splitsPair);
    this.#partial = line.slice(0, at);
    this.#endLine(chunks);
    this.#partial = line.slice(at);
  }

  #endLine(chunks: Chunk[]): void {
    const line = expandTabs(this.#partial.replace(/\r$/, ""));
    this.#partial = "";
    const [, spaces = "", marker] = FENCE.exec(line) ?? [];
    if (this.#fence) {
      const { indent } = this.#fence;
      const closes = marker?.startsWith(this.#fence.marker) && line.trim() === marker && spaces.length < indent + 4;
      this.#emit(chunks, closes ? "fence" : "code", dedent(line, indent), indent);
      if (closes) this.#fence = undefined;
    } else if (marker) {
      this.#endBlock(chunks);
      this.#fence = { marker, indent: spaces.length, language: /[\w+#-]+/.exec(line)?.[0] };
      this.#emit(chunks, "fence", line.trim(), spaces.length);
    } else if (line.trim() === "") {
      this.#endBlock(chunks);
      this.#spaced = true;
    } else {
      this.#addProse(chunks, line);
    }
  }

  #addProse(chunks: Chunk[], line: string): void {
    if (LIST_ITEM.test(line)) this.#endBlock(chunks);
    else if (this.#blockSize + line.length > MAX_CHUNK) {
      const rule = this.#block.findIndex((earlier) => TABLE_RULE.test(earlier));
      const tableHead = rule > 0 ? this.#block.slice(rule - 1, rule + 1) : this.#tableHead;
      this.#endBlock(chunks);
      this.#tableHead = tableHead;
    }
    if (this.#block.length === 0 && indentOf(line) === 0) this.#inList = LIST_ITEM.test(line);
    this.#block.push(line);
    this.#blockSize += line.length + 1;
  }

  #endBlock(chunks: Chunk[]): void {
    const [first] = this.#block;
    if (first !== undefined) {
      const indent = this.#inList ? indentOf(first) : 0;
      const lines = [...this.#tableHead, ...this.#block].map((line) => dedent(line, indent));
      this.#emit(chunks, "prose", lines.join("\n"), indent);
    }
    this.#block = [];
    this.#blockSize = 0;
    this.#tableHead = [];
  }

  #emit(chunks: Chunk[], kind: Chunk["kind"], text: string, indent: number): void {
    chunks.push({ kind, text, language: this.#fence?.language, indent, spaced: this.#spaced });
    this.#spaced = false;
  }
}
