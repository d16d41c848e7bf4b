import { visibleWidth } from "@earendil-works/pi-tui";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStyle } from "../../text/color.ts";
import { MarkdownStream, markdown } from "./markdown.ts";
import { MarkdownChunker } from "./markdown-chunks.ts";

const plain = createStyle(false);
const show = (text: string, width = 40) => markdown(plain, "answer", text)(width).slice(1);
const pieces = ["\n", "\n\n", "\r\n", "```", "~~~", "- ", "1. ", "  ", "> ", "# ", "|a|b|", "|-|-|", "**", "`", "\t"];
const words = ["word ", "你好世界", "🎉", "\x1b[2J", "\x9b", "\u202e", "[a](b)", "&#27;", "x".repeat(50)];
const deltas = fc.array(fc.constantFrom(...pieces, ...words), { maxLength: 40 });

describe("Markdown", () => {
  it("keeps list numbers, and code and text inside an item", () => {
    expect(show("Do:\n\n9. **one**\n10. two\n    ```sh\n    a\n\n      *b*\n    ```\n    more `c`\n\nEnd")).toEqual([
      "• Do:",
      "",
      "  9. one",
      "  10. two",
      "      ```sh",
      "      a",
      "",
      "        *b*",
      "      ```",
      "      more `c`",
      "",
      "  End",
    ]);
  });

  it("closes a fence only with one as long", () => {
    expect(show("````md\n```\n**a**\n```\n````\n**b**").slice(2)).toEqual(["  **a**", "  ```", "  ````", "  b"]);
  });

  it("shows where every link leads", () => {
    const rows = show("[one](https://a.test) [two][2]\n\n[2]: https://b.test", 60).join("\n");
    expect(rows).toContain("one (https://a.test)");
    expect(rows).toContain("[2]: https://b.test");
  });

  it("keeps a table a table when it is cut into chunks", () => {
    const rows = show(`| n | name |\n|---|---|\n${"| 1 | some name |\n".repeat(500)}`);
    expect(rows.filter((row) => row === "  │ 1 │ some name │")).toHaveLength(500);
  });

  it("shows text that is nested too deeply to parse", () => {
    expect(show(`${">".repeat(3990)}deep`).join("")).toContain("deep");
  });

  it("gives the same safe rows however the text is streamed and released", () => {
    fc.assert(
      fc.property(deltas, fc.integer({ min: 20, max: 60 }), (parts, width) => {
        const stream = new MarkdownStream(plain, "answer");
        const rows: string[] = [];
        for (const character of parts.join("")) {
          stream.append(character);
          stream.render(width);
          rows.push(...stream.release(width, 1));
        }
        rows.push(...stream.render(width));
        expect(rows).toEqual(markdown(plain, "answer", parts.join(""))(width));
        expect(rows.filter((row) => /[\p{Cc}\u202e]/u.test(row) || visibleWidth(row) > width)).toEqual([]);
      }),
    );
  });

  it.each([
    ["paragraphs", "Some text.\n\n"],
    ["one paragraph", "Some text.\n"],
    ["a list", "- item\n"],
    ["a nested list", "  - item\n"],
    ["one line", "word "],
    ["one word", "字🎉"],
  ])("leaves only a bounded end of %s unfinished, and loses nothing", (_name, unit) => {
    const chunker = new MarkdownChunker();
    const finished = Array.from({ length: 5000 }, () => chunker.push(unit)).flat();
    const textOf = (chunks: typeof finished) => chunks.map((chunk) => chunk.text).join("");
    expect(textOf(chunker.rest()).length).toBeLessThan(8001);
    expect(textOf([...finished, ...chunker.rest()]).replace(/\s/g, "")).toBe(unit.replace(/\s/g, "").repeat(5000));
    expect(finished.every((chunk) => chunk.text.isWellFormed())).toBe(true);
  });
});
