import type { Style } from "../../text/color.ts";
import { type Block, breakLine } from "./rows.ts";

/** A run of code in one colour. */
interface Span {
  readonly text: string;
  readonly color: keyof Style | undefined;
}

/** One coloured line. `open` is the text that the next line continues, when a comment or a string is still open. */
interface Highlighted {
  readonly spans: readonly Span[];
  readonly open: string;
}

/** The longest open comment or string that is followed. Each of its lines reads all of it again. */
const MAX_OPEN = 4000;
const HTML = /<span class="(?:hljs-)?([\w-]+)[^>]*>|<\/span>|[^<]+/g;
const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };
const COLORS = new Map(
  Object.entries({
    magenta: "keyword doctag selector-tag template-tag",
    green: "string regexp addition",
    yellow: "number literal symbol bullet",
    blue: "title section name selector-class selector-id",
    cyan: "built_in type attr attribute variable meta",
    red: "deletion",
    dim: "comment quote",
  }).flatMap(([color, scopes]) => scopes.split(" ").map((scope) => [scope, color as keyof Style] as const)),
);

let highlighter: typeof import("./highlighter.mjs").highlighter | undefined;

/** Loads the grammars. Until then, {@link highlightLine} knows no language. */
export async function loadHighlighter(): Promise<void> {
  highlighter ??= (await import("./highlighter.mjs")).highlighter;
}

/** Colours one safe line that follows `open`. It gives undefined for a language that is not known. */
export function highlightLine(line: string, language: string, open: string): Highlighted | undefined {
  if (!highlighter?.getLanguage(language)) return undefined;
  const code = `${open}${line}\n`;
  const colors: Span["color"][] = [];
  const spans: Span[] = [];
  let at = 0;
  for (const [token, scope] of highlighter.highlight(code, { language, ignoreIllegals: true }).value.matchAll(HTML)) {
    if (scope) colors.push(scope === "subst" ? undefined : (COLORS.get(scope) ?? colors.at(-1)));
    else if (token === "</span>") colors.pop();
    else {
      const text = token.replace(/&([#\w]+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
      spans.push({ text: text.slice(Math.max(0, open.length - at)), color: colors.at(-1) });
      at += text.length;
    }
  }
  // The end of a line is coloured only if a construct, such as a block comment, continues on the next line.
  return { spans, open: spans.at(-1)?.color && code.length <= MAX_OPEN ? code : "" };
}

/** A line, broken at the width, in the colours of its spans. */
export function paintLine(style: Style, line: string, spans: readonly Span[]): Block {
  return (width) => {
    let start = 0;
    return breakLine(line, width).map((row) => {
      let at = -start;
      start += row.length;
      const pieces = spans.map(({ text, color }) => {
        const piece = row.slice(Math.max(0, at), Math.max(0, at + text.length));
        at += text.length;
        return color ? style[color](piece) : piece;
      });
      return pieces.join("");
    });
  };
}
