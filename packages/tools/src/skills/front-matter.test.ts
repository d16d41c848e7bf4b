import fc from "fast-check";
import { expect, it } from "vitest";
import { readFrontMatter } from "./front-matter.ts";

const word = fc.constantFrom(
  "Use",
  "when:",
  "#1",
  "it's",
  "a-b",
  "[x]",
  "{y}",
  "*",
  "&z",
  "50%",
  "否",
  "no",
  "@me",
  "-",
);
const prose = fc.array(word, { minLength: 1, maxLength: 12 }).map((words) => words.join(" "));

it("gives a description whole, however it is written", () => {
  const forms = fc.constantFrom(
    (text) => text,
    (text) => JSON.stringify(text),
    (text) => `>\n  ${text.replaceAll(" ", "\n  ")}`,
  );
  fc.assert(
    fc.property(prose, forms, fc.boolean(), (description, form, nameFirst) => {
      const keys = [`description: ${form(description)}`, "name: no"];
      const text = `---\n${(nameFirst ? keys.toReversed() : keys).join("\n")}\n---\nBody\n---\n`;
      expect(readFrontMatter(text, "folder")).toEqual({ name: "no", description, mentionOnly: false });
    }),
  );
});
