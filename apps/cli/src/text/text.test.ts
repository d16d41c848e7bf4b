import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createStyle, wantsColor } from "./color.ts";
import { safeJson, safeLine, safeLines, safeText, shortLine } from "./safe-text.ts";
import { table } from "./table.ts";

const hostile = fc.string({ unit: fc.constantFrom(...'a \n\t\r\x1b\x07\x7f\x85\x9b\u2028\u202e\u2066é中😀"\\') });
const OBEYED = /[^\P{Cc}\t\n]|[\u2028\u202e\u2066]/u;

describe("safeText", () => {
  it.each([
    ["\x1b[2J\x1b]0;title\x07", "\\x1b[2J\\x1b]0;title\\x07"],
    ["rm -rf ~\rls", "rm -rf ~\\rls"],
    ["\x9b31m\x00\x7f", "\\x9b31m\\x00\\x7f"],
    ["a\u202etxt.exe\u2066", "a\\u202etxt.exe\\u2066"],
    ["中文\té 👩‍💻\n", "中文\té 👩‍💻\n"],
  ])("shows %j as %j", (text, shown) => {
    expect(safeText(text)).toBe(shown);
  });

  it("leaves nothing that a terminal obeys, however the text is cut", () => {
    fc.assert(
      fc.property(hostile, fc.nat(12), (text, at) => {
        expect(safeText(text)).not.toMatch(OBEYED);
        expect(safeText(text.slice(0, at)) + safeText(text.slice(at))).toBe(safeText(text));
      }),
    );
  });

  it("has forms for lines and for one line", () => {
    expect(safeLines("a\r\nb\rc\n")).toEqual(["a", "b\\rc", ""]);
    expect(safeLine(" a\r\n\tb\x1b ")).toBe("a b\\x1b");
    expect(shortLine("abcdef", 4)).toBe("abc…");
  });

  it("writes JSON that keeps its value on one line", () => {
    fc.assert(
      fc.property(hostile, (text) => {
        expect(JSON.parse(safeJson({ text }))).toEqual({ text });
        expect(safeJson(text)).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
      }),
    );
  });
});

describe("colour", () => {
  it.each([
    ["auto", true, {}, true],
    ["auto", false, {}, false],
    ["auto", true, { NO_COLOR: "1", FORCE_COLOR: "1" }, false],
    ["auto", true, { NO_COLOR: "" }, true],
    ["auto", true, { TERM: "dumb" }, false],
    ["auto", false, { FORCE_COLOR: "1" }, true],
    ["auto", true, { FORCE_COLOR: "0" }, false],
    ["always", false, { NO_COLOR: "1" }, true],
    ["never", true, { FORCE_COLOR: "1" }, false],
  ])("--color %s, terminal %s, %j: %s", (mode, isTerminal, env, wanted) => {
    expect(wantsColor(mode, isTerminal, env)).toBe(wanted);
  });

  it("goes back to the outer style after an inner one", () => {
    const { red, green } = createStyle(true);
    expect(red(`a${green("b")}c`)).toBe("\x1b[31ma\x1b[32mb\x1b[39m\x1b[31mc\x1b[39m");
    expect(createStyle(false).red("a")).toBe("a");
  });

  it("does not count towards the width of a table's column", () => {
    const rows = [
      [createStyle(true).red("a"), "1"],
      ["bcd", "2"],
    ];
    expect(table(rows)).toBe("\x1b[31ma\x1b[39m    1\nbcd  2\n");
  });
});
