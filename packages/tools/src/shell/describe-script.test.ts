import { expect, it } from "vitest";
import { describeScript } from "./index.ts";

it.each([
  ["cat a.ts 'b c.ts'", "read", "a.ts, b c.ts"],
  ["nl -ba a.ts | sed -n '10,40p'", "read", "a.ts"],
  ["sed -n 1,5p a.ts && sed -n '9,$p' a.ts; tail -n 5 b.ts", "read", "a.ts, b.ts"],
  ["rg -n -g '*.ts' 'foo|bar' src 2>/dev/null | head -20", "search", "foo|bar in src"],
  ["git grep -e TODO", "search", "TODO"],
  ["rg --files", "list", "."],
  ["find src -name '*.ts'", "list", "src"],
  ["ls src && cat a.ts", "read", "the names in src, a.ts"],
])("describes %s", (script, kind, subject) => {
  expect(describeScript(script)).toMatchObject({ kind, subject });
});

it.each([
  "cat a > b",
  "cat a; rm a",
  "cat $(rm a)",
  "cat <<E\nx\nE",
  "sed -i 1p a",
  "sed -n '1p;w b' a",
  "find . -delete",
  "rg --pre ./x a",
  "git grep -Ovim a",
  "tail -f log",
  "./cat a",
  "PATH=. cat a",
  "cat 'a",
  "",
])("leaves %j as a command", (script) => {
  expect(describeScript(script)).toBeUndefined();
});
