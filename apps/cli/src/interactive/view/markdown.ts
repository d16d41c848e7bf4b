import { Markdown, type MarkdownTheme } from "@earendil-works/pi-tui";
import type { Voice } from "../../display/items.ts";
import type { Style } from "../../text/color.ts";
import { safeText } from "../../text/safe-text.ts";
import { highlightLine, paintLine } from "./highlight.ts";
import { type Chunk, MarkdownChunker } from "./markdown-chunks.ts";
import { type Block, breakLine, gap, hang, prose, stack } from "./rows.ts";

const OPTIONS = { preserveOrderedListMarkers: true, renderLatex: false };
/** A link definition renders as nothing, and its uses are in other chunks, so it is kept as text. */
const LINK_DEFINITION = /^( {0,3}\[[^\]\n]+\]):/gm;

function markdownTheme(style: Style): MarkdownTheme {
  const { bold, italic, strikethrough, underline, dim, cyan } = style;
  // Without colour, only the backticks mark code.
  const code = cyan("`") === "`" ? (text: string): string => `\`${text}\`` : cyan;
  return {
    bold,
    italic,
    strikethrough,
    underline,
    code,
    heading: bold,
    link: underline,
    linkUrl: dim,
    codeBlock: cyan,
    codeBlockBorder: dim,
    quote: String,
    quoteBorder: dim,
    hr: dim,
    listBullet: dim,
  };
}

function chunkBody({ kind, text }: Chunk, theme: MarkdownTheme): Block {
  const safe = safeText(text);
  if (kind !== "prose") {
    return (width) => breakLine(safe, width).map(kind === "code" ? theme.codeBlock : theme.codeBlockBorder);
  }
  return (width) => {
    try {
      const markdown = new Markdown(safe.replace(LINK_DEFINITION, "$1\\:"), 0, 0, theme, undefined, OPTIONS);
      return markdown.render(width).map((row) => row.trimEnd());
    } catch {
      // The parser recurses, so thousands of nested quotes overflow its stack.
      return prose(safe)(width);
    }
  };
}

function remembered(block: Block): Block {
  let last: { width: number; rows: readonly string[] } | undefined;
  return (width) => {
    if (last?.width !== width) last = { width, rows: block(width) };
    return last.rows;
  };
}

/** One streamed message. A finished chunk is parsed and wrapped once; only the unfinished end is rendered again. */
export class MarkdownStream {
  readonly voice: Voice;
  /** All the text so far. */
  text = "";
  readonly #style: Style;
  readonly #theme: MarkdownTheme;
  readonly #chunker = new MarkdownChunker();
  readonly #finished: Block[] = [];
  #count = 0;
  /** The finished lines of a comment or a string that the next line of code continues. */
  #open = "";

  constructor(style: Style, voice: Voice) {
    this.voice = voice;
    this.#style = style;
    this.#theme = markdownTheme(style);
  }

  /** Adds a delta. */
  append(text: string): void {
    this.text += text;
    for (const chunk of this.#chunker.push(text)) {
      const { block, open } = this.#block(chunk, this.#count++);
      this.#finished.push(block);
      this.#open = open;
    }
  }

  /** The rows that have not been released. */
  readonly render: Block = (width) => {
    const rest = this.#chunker.rest().map((chunk, index) => this.#block(chunk, this.#count + index).block);
    return [...this.#finished, ...rest].flatMap((block) => block(width));
  };

  /** Gives up finished chunks from the start until they make `wanted` rows, or none is left. */
  release(width: number, wanted: number): string[] {
    const rows: string[] = [];
    let taken = 0;
    for (const block of this.#finished) {
      if (rows.length >= wanted) break;
      rows.push(...block(width));
      taken++;
    }
    this.#finished.splice(0, taken);
    return rows;
  }

  #block(chunk: Chunk, position: number): { block: Block; open: string } {
    const { dim, italic } = this.#style;
    const quiet = this.voice === "reasoning";
    const line = chunk.kind === "code" && !quiet ? safeText(chunk.text) : undefined;
    const code = line === undefined ? undefined : highlightLine(line, chunk.language ?? "", this.#open);
    const body = code ? paintLine(this.#style, line ?? "", code.spans) : chunkBody(chunk, this.#theme);
    const voiced: Block = quiet ? (width) => body(width).map((row) => dim(italic(row))) : body;
    const indented: Block = (width) => hang(" ".repeat(Math.min(chunk.indent, width >> 1)), voiced)(width);
    const bullet = position > 0 ? "  " : quiet ? dim("• ") : "• ";
    const block = remembered(stack((position === 0 || chunk.spaced) && gap, hang(bullet, indented)));
    return { block, open: code?.open ?? "" };
  }
}

/** A whole message. */
export function markdown(style: Style, voice: Voice, text: string): Block {
  const stream = new MarkdownStream(style, voice);
  stream.append(text);
  return stream.render;
}
