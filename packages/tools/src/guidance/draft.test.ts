import fc from "fast-check";
import { expect, it } from "vitest";
import { findDraft, mergeDraft } from "./draft.ts";

const FILE = "// Sums.\n// Fast.\nfunction sum(a, b) {\n\n  log(a);\n  return a - b;\n}\n";
const FIXED = FILE.replace("a - b", "a + b");

it.each([
  ["a block among words", `Here:\n\n\`\`\`js\n${FIXED}\`\`\`\n\nDone.`, FIXED],
  ["the block that is like the file", `\`\`\`sh\nnode test.js\n\`\`\`\n\`\`\`\n${FIXED}\`\`\``, FIXED],
  ["a block in a longer fence", "````\n}\n```\nx\n```\n````", "}\n```\nx\n```\n"],
  ["bare code", FIXED, FIXED],
  ["prose", "I cannot help with that.", undefined],
  ["a block that was cut off", `\`\`\`js\n${FIXED}`, undefined],
  ["an empty block", "```\n\n```", undefined],
  ["nothing", "", undefined],
])("finds the draft in %s", (_, reply, draft) => {
  expect(findDraft(reply, FILE)).toBe(draft);
});

it.each([
  ["keeps comments and blank lines that it leaves out", "function sum(a, b) {\n  log(a);\n  return a + b;\n}", FIXED],
  ["removes one line", FILE.replace("  log(a);\n", ""), FILE.replace("  log(a);\n", "")],
  ["adds lines", `${FILE}\nsum(1, 2);\n`, `${FILE}\nsum(1, 2);\n`],
])("a merged draft %s", (_, draft, merged) => {
  expect(mergeDraft(FILE, draft)).toBe(merged);
});

it("changes only the one line that a draft changes, whatever passage it leaves out at the start", () => {
  const sizes = fc.record({ left: fc.integer({ min: 2, max: 9 }), at: fc.integer({ min: 10, max: 19 }) });
  fc.assert(
    fc.property(sizes, fc.constantFrom("", "\n"), ({ left, at }, end) => {
      const lines = Array.from({ length: 20 }, (_, line) => `line ${line}`);
      const changed = lines.with(at, "new");
      expect(mergeDraft(lines.join("\n") + end, changed.slice(left).join("\n"))).toBe(changed.join("\n") + end);
    }),
  );
});
