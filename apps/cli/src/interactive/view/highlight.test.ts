import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { createStyle } from "../../text/color.ts";
import { loadHighlighter } from "./highlight.ts";
import { markdown } from "./markdown.ts";

const style = createStyle(true);
const rows = (language: string, code: string, width = 60) =>
  markdown(style, "answer", `\`\`\`${language}\n${code}\n\`\`\``)(width);

beforeAll(loadHighlighter);

it("colours code by its language, and follows a comment across lines", () => {
  const [first, second, third] = rows("ts", '/* if\nelse */ return "<a>";\nreturn 1').slice(2);
  expect(first).toContain(style.dim("/* if"));
  expect(second).toContain(`${style.dim("else */")} ${style.magenta("return")} ${style.green('"<a>"')}`);
  expect(third).toContain(`${style.magenta("return")} ${style.yellow("1")}`);
});

it("changes no character and no row", () => {
  const code = fc.string({ unit: fc.constantFrom("if ", '"', "'", "/*", "*/", "<b>", "&amp;", "字", "\n", "#", "1") });
  fc.assert(
    fc.property(code, fc.constantFrom("js", "py", "sh", "html"), (text, language) => {
      const plain = (name: string) => rows(name, text, 14).slice(2).map(stripVTControlCharacters);
      expect(plain(language)).toEqual(plain("unknown"));
    }),
  );
});
