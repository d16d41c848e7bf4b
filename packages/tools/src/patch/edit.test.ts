import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { applyPatch } from "./index.ts";
import { gitApply, patchOf, raw, snapshot } from "./tree.fixture.ts";

/** Patches a file given as raw text, checks that the diff does the same, and gives the raw result. */
async function edit(before, ...lines) {
  const [cwd, copy] = [tempDir({ f: raw(before) }), tempDir({ f: raw(before) })];
  gitApply(copy, (await applyPatch(patchOf("*** Update File: f", ...lines), { cwd })).diff);
  expect(snapshot(copy)).toEqual(snapshot(cwd));
  return snapshot(cwd).f;
}

const utf8 = (text) => Buffer.from(text).toString("latin1");

describe("matching", () => {
  it.each([
    ["an exact hit beats an earlier loose one", "a \n a\na\n", ["-a", "+b"], "a \n a\nb\n"],
    ["trailing space beats indentation", " a\na \n", ["-a", "+b"], " a\nb\n"],
    ["indentation beats punctuation", utf8("a\u2014b\n\ta-b\n"), ["-a-b", "+c"], utf8("a\u2014b\nc\n")],
    [
      "punctuation is folded",
      utf8("\u201cx\u201d\u00a0\u2212\u2019\ny\n"),
      [` "x" -'`, "-y"],
      utf8("\u201cx\u201d\u00a0\u2212\u2019\n"),
    ],
    ["context keeps the file's text", "  a  \nb\n", [" a", "-b", "+c"], "  a  \nc\n"],
    ["chunks move forward", "x\nx\nx\n", ["-x", "+1", "@@", "-x", "+2"], "1\n2\nx\n"],
    ["an anchor is passed first", "x\nf\nx\n", ["@@ f", "-x", "+y"], "x\nf\ny\n"],
    ["anchors nest", "f\nx\nB\nx\nf\nx\n", ["@@ B", "@@ f", "-x", "+y"], "f\nx\nB\nx\nf\ny\n"],
    ["a run may repeat its anchor", "f\nx\n", ["@@ f", " f", "-x", "+y"], "f\ny\n"],
    ["two chunks may share an anchor", "f\nx\nz\n", ["@@ f", "-x", "+y", "@@ f", "-z"], "f\ny\n"],
    ["the end of the file pins a run", "x\nx\n", ["-x", "+y", "*** End of File"], "x\ny\n"],
    ["an empty line is context", "a\nb\na\n\nb\n", [" a", "", "-b"], "a\nb\na\n\n"],
    ["an empty line may be only spacing", "a\nb\n", ["-a", "", "@@", "-b", "+c", ""], "c\n"],
    ["line numbers choose among matches", "x\nx\nx\n", ["@@ -2 +2 @@", "-x", "+y"], "x\ny\nx\n"],
    ["else their heading does", "A\nx\nB\nx\n", ["@@ -9 +9 @@ B", "-x", "+y"], "A\nx\nB\ny\n"],
    ["two chunks may share a heading", "f\nx\nz\nf\nz\n", ["@@ -9 +9 @@ f", "-x", "@@ -9 +9 @@ f", "-z"], "f\nf\nz\n"],
    ["empty lines among added ones are added", "a\n\nb\n", ["@@", "", "+y", "", "+z"], "a\n\nb\n\ny\n\nz\n"],
    ["also under an anchor", "f\nx\n\n", ["@@ f", "+y", "", "+z"], "f\ny\n\nz\nx\n\n"],
    ["an empty line after an anchor is context", "f\nx\n\ng\n", ["@@ f", "", "+y"], "f\nx\n\ny\ng\n"],
    ["wrong line numbers are ignored", "a\nb\n", ["@@ -7,2 +7,2 @@ main()", " a", "-b", "+c"], "a\nc\n"],
    [
      "a marker can be content",
      "*** Add File: x\n@@\n",
      [" *** Add File: x", "-@@", "+*** End Patch"],
      "*** Add File: x\n*** End Patch\n",
    ],
    ["added lines go under their anchor", "f\nx\n", ["@@ f", "+y"], "f\ny\nx\n"],
    ["with no anchor they go last", "a\n\nb\n", ["@@", "+z", "", "@@", "-a"], "\nb\nz\n"],
    ["and also when pinned", "f\nx\n", ["@@ f", "+y", "*** End of File"], "f\nx\ny\n"],
  ])("%s", async (_name, before, lines, after) => {
    expect(await edit(before, ...lines)).toBe(after);
  });

  it("places 200 tolerant chunks among 100,000 repeated lines", async () => {
    const blocks = (middle) => Array.from({ length: 200 }, () => `${"}\n".repeat(498)}  go \n${middle}\n`).join("");
    const chunks = Array.from({ length: 200 }, () => ["@@", " }", " go", "-}", "+done"]).flat();
    expect((await edit(blocks("}"), ...chunks)) === blocks("done")).toBe(true);
  });
});

describe("bytes", () => {
  it.each([
    ["CRLF", "a\r\nb\r\nc\r\n", [" a", "-b", "+x", "+y"], "a\r\nx\r\ny\r\nc\r\n"],
    ["CRLF, quoted with its CRs", "a\r\nb\r\n", [" a\r", "-b\r", "+x\r"], "a\r\nx\r\n"],
    ["mixed line ends", "a\nb\r\nc\n", ["-b", "+x", " c", "+y"], "a\nx\r\nc\ny\n"],
    ["CR", "a\rb\r", ["-b", "+x"], "a\rx\r"],
    ["a CR inside a line", "a\rb\nc\n", ["-c", "+x"], "a\rb\nx\n"],
    ["a BOM, with the first line replaced", "\xef\xbb\xbfa\n", ["-a", "+b"], "\xef\xbb\xbfb\n"],
    ["a BOM that the patch quotes", "\xef\xbb\xbfa\n", ["-\ufeffa", "+\ufeffb"], "\xef\xbb\xbfb\n"],
    ["no final newline", "a\nb", ["-a", "+x"], "x\nb"],
    ["no final newline, last line replaced", "a\r\nb", ["-b", "+x", "+y"], "a\r\nx\r\ny"],
    ["no final newline, line appended", "a\r\nb", [" b", "+c"], "a\r\nb\r\nc"],
    ["no final newline, last line removed", "a\nb", ["-b"], "a\n"],
    ["a final newline that is asked for", "a", [" a", "+"], "a\n"],
    ["an empty file", "", ["+a"], "a\n"],
    ["a file that is emptied", "\xe9\n", ["-é"], ""],
    ["Latin-1", "caf\xe9\nb\n", ["-b", "+x"], "caf\xe9\nx\n"],
    ["Latin-1 letters in the patch", "caf\xe9\n", [" café", "+naïve"], "caf\xe9\nna\xefve\n"],
    ["Latin-1 as a command shows it", "caf\xe9\nb\n", [" caf\ufffd", "-b"], "caf\xe9\n"],
    ["UTF-8 with a stray byte", "\xc3\xa9\n\xff\nb\n", [" é", " \ufffd", "-b", "+x"], "\xc3\xa9\n\xff\nx\n"],
  ])("%s", async (_name, before, lines, after) => {
    expect(await edit(before, ...lines)).toBe(after);
  });

  it.each([
    ["UTF-16", "\xff\xfea\0\n\0", ["+x"], /f is UTF-16/],
    ["binary data", "a\n\0\n", ["-a"], /f is binary/],
    ["a character that Latin-1 lacks", "caf\xe9\n", ["+日本"], /not UTF-8, and "日" cannot be written/],
    ["a byte that was copied as U+FFFD", "a caf\xe9\n", ["-a caf\ufffd", "+b caf\ufffd"], /cannot be written/],
    ["a letter for a file of no known encoding", "\xc3\xa9\xff\n", ["+é"], /cannot be written/],
  ])("refuses %s", async (_name, before, lines, message) => {
    await expect(edit(before, ...lines)).rejects.toThrow(message);
  });
});

describe("a mismatch", () => {
  const file = Array.from({ length: 60 }, (_, at) => `const value${at} = compute(${at * 7});\n`).join("");

  it("shows what was sought and the nearest lines", async () => {
    const error = await edit(file, " const value30 = compute(210);", "-let value31 = compute(217);").catch((e) => e);
    const nearest = file.split("\n").slice(28, 34).join("\n");
    expect(error.message).toBe(
      `f does not have these lines:\nconst value30 = compute(210);\nlet value31 = compute(217);\n\nThe nearest are lines 29-34.\n${nearest}`,
    );
  });

  it("finds a line that is only alike", async () => {
    await expect(edit(file, "@@ value44 = compute(308)", "+x")).rejects.toThrow(/this @@ line[\s\S]*lines 43-47/);
  });

  it("explains chunks that are out of order", async () => {
    await expect(edit("alpha\nbeta\n", "-beta", "@@", "-alpha")).rejects.toThrow(
      /began at line 3: chunks go in file order/,
    );
  });

  it("explains that a masked line cannot be quoted", async () => {
    await expect(edit("key = abc\n", "-key = [secret]")).rejects.toThrow("[secret] stands for a hidden value");
  });

  it("says when nothing is alike, or a pinned run is elsewhere", async () => {
    await expect(edit(file, "-zzzz")).rejects.toThrow("Nothing in the file is like that.");
    await expect(edit("alpha\nbeta\n", "-alpha", "*** End of File")).rejects.toThrow("these lines at its end");
  });
});
