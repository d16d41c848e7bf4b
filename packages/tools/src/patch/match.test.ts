import fc from "fast-check";
import { expect, it } from "vitest";
import { createMatcher } from "./match.ts";

const FORMS = [(s) => s, (s) => s.trimEnd(), (s) => s.trim(), (s) => s.trim().replace("\u2014", "-")];

function plainSearch(lines, run, from, atEnd) {
  for (const form of FORMS) {
    for (let at = from; at + run.length <= lines.length; at++) {
      const pinned = !atEnd || at + run.length === lines.length;
      if (pinned && run.every((line, offset) => form(line) === form(lines[at + offset]))) return at;
    }
  }
  return -1;
}

it("finds what a plain search in four passes finds", () => {
  const line = fc.constantFrom("a", "a ", " a", "-", "\u2014", "");
  const query = fc.tuple(fc.array(line, { minLength: 1, maxLength: 4 }), fc.nat(30), fc.boolean());
  fc.assert(
    fc.property(fc.array(line, { maxLength: 60, size: "max" }), fc.array(query), (lines, queries) => {
      const find = createMatcher(
        lines,
        queries.map(([run]) => run),
      );
      for (const args of queries) expect(find(...args)).toBe(plainSearch(lines, ...args));
    }),
    { numRuns: 500 },
  );
});
