import { isWindlassError } from "@windlass/protocol";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parsePatch } from "./parse.ts";
import { patchOf } from "./tree.fixture.ts";

const CLEAN = patchOf(
  "*** Add File: a b.txt",
  "+one",
  "+",
  "+two",
  "*** Update File: c",
  "*** Move to: d",
  "@@ f",
  " x",
  " ",
  "-y",
  "+z",
  "*** End of File",
  "*** Delete File: e",
);

it("reads each kind of operation", () => {
  const lines = [" x", " ", "-y", "+z"].map((line) => ({ kind: line[0], text: line.slice(1) }));
  expect(parsePatch(CLEAN)).toEqual([
    { kind: "add", path: "a b.txt", text: "one\n\ntwo\n" },
    { kind: "update", path: "c", moveTo: "d", chunks: [{ anchors: ["f"], lines, trailingBlanks: 0, atEnd: true }] },
    { kind: "delete", path: "e" },
  ]);
});

it.each([
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["a BOM and space around it", `\ufeff\n  ${CLEAN}\n\n`],
  ["no final newline", CLEAN.trimEnd()],
  ["a code fence", `\`\`\`diff\n${CLEAN}\`\`\``],
  ["a heredoc", `apply_patch <<'EOF'\n${CLEAN}EOF\n`],
  ["empty lines without their prefix", CLEAN.replace("\n+\n", "\n\n").replace("\n \n", "\n\n")],
  ["empty lines between operations", CLEAN.replace(/\n(?=\*\*\* (Add|Update|Delete|End Patch))/g, "\n\n")],
  ["space after markers", CLEAN.replace(/^\*\*\*.*/gm, "$& ")],
])("reads the same patch with %s", (_name, text) => {
  expect(parsePatch(text)).toEqual(parsePatch(CLEAN));
});

it.each([
  ["", 'The first line must be "*** Begin Patch".'],
  ["--- a/f\n+++ b/f\n", "The first line must be"],
  ["*** Begin Patch\n*** Add File: a\n+cut sho", 'The last line must be "*** End Patch".'],
  [patchOf(), "The patch is empty."],
  [patchOf("*** Edit File: a"), 'Line 2 of the patch: expected "*** Add File:"'],
  [
    patchOf("*** Add File: a", "+x", "y"),
    'Line 4 of the patch: each line of a new file must start with "+". It reads: y',
  ],
  [patchOf("*** Update File: a", "-x", "y"), "Line 4 of the patch: each line of a chunk"],
  [patchOf("*** Update File: a"), "The update of a has no line"],
  [patchOf("*** Update File: a", " x"), "The update of a has no line"],
  [patchOf("*** Update File: a", "@@"), "this chunk has no lines"],
  [patchOf("*** Update File: a", "@@ -3,0 +4 @@", "+x"), "needs a line of context"],
  [patchOf("*** Delete File: a", "-x"), "Line 3 of the patch"],
  [patchOf("*** Add File: "), "expected the path of a file"],
  [patchOf("*** Add File: a/"), "expected the path of a file"],
  [patchOf("*** Add File: ~/a"), '"~" is not expanded'],
])("refuses %j", (text, message) => {
  expect(() => parsePatch(text)).toThrow(message);
});

it("gives operations or its own error for any mix of lines", () => {
  const line = fc.oneof(fc.constantFrom(...CLEAN.split("\n"), "@@", "\r"), fc.string({ maxLength: 3 }));
  fc.assert(
    fc.property(fc.array(line), (lines) => {
      let outcome: boolean;
      try {
        outcome = parsePatch(patchOf("*** Update File: f", ...lines)).length > 0;
      } catch (error) {
        outcome = isWindlassError(error);
      }
      expect(outcome).toBe(true);
    }),
    { numRuns: 1000 },
  );
});
