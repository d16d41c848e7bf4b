import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { COMMANDS as SLASH_COMMANDS } from "../interactive/commands/commands.ts";
import { COMMANDS, commandLine } from "./commands.ts";
import { FLAGS, REFUSED_FLAGS } from "./flags.ts";

const pathOf = (page) => fileURLToPath(new URL(`../../../../docs/${page}`, import.meta.url));
const code = (text) => `\`${text}\``;
const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
const table = (heading, rows) => [row(heading, "Meaning"), "|---|---|", ...rows].join("\n");
/** The help is plain text, so the flags and variables in it become code here. */
const marked = (text) =>
  text.replace(/`[^`]*`|((?<![\w-])--?[a-z][\w-]*(?: \S+=\S*\w)?|\b[A-Z]+_[A-Z_]+\b)/g, (all, bare) =>
    bare ? code(bare) : all,
  );

function flagRow(name) {
  const { short, alias, value, repeats, help, details } = FLAGS[name];
  const forms = [`${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`, ...(alias ? [`--${alias}`] : [])];
  const meaning = help ? `${marked(help)}.` : "Accepted for scripts written for `codex exec`, and ignored.";
  return row(
    forms.map(code).join(", "),
    [meaning, details, repeats && "It can be repeated."].filter(Boolean).join(" "),
  );
}

/** Each flag stands under the heading that it has in the help of `exec`, or else of the first command that takes it. */
function flagTables() {
  const groups = new Map();
  const placed = new Set();
  for (const { flags } of [COMMANDS["exec resume"], ...Object.values(COMMANDS)]) {
    for (const [heading, names] of Object.entries(flags)) {
      const fresh = names.filter((name) => !placed.has(name) && placed.add(name));
      if (fresh.length > 0) groups.set(heading, [...(groups.get(heading) ?? []), ...fresh]);
    }
  }
  expect([...placed].sort()).toEqual(Object.keys(FLAGS).sort());
  return [...groups].map(([heading, names]) => table(heading, names.map(flagRow))).join("\n\n");
}

function refusedTable() {
  const rows = [...new Set(Object.values(REFUSED_FLAGS))].map((advice) => {
    const flags = Object.keys(REFUSED_FLAGS).filter((flag) => REFUSED_FLAGS[flag] === advice);
    return row(flags.map(code).join(", "), marked(advice));
  });
  return table("Refused flag", rows);
}

it("has the flag tables that the code gives (vitest -u writes them)", async () => {
  const parts = { FLAGS: flagTables(), REFUSED_FLAGS: refusedTable() };
  const page = readFileSync(pathOf("cli.md"), "utf8");
  const current = page.replace(
    /(<!-- (\w+) -->\n)[\s\S]*?(<!-- end -->)/g,
    (_, start, name, end) => `${start}${parts[name]}\n${end}`,
  );
  expect(current).toContain(parts.FLAGS);
  await expect(current).toMatchFileSnapshot(pathOf("cli.md"));
});

it.each([
  ["cli.md", Object.keys(COMMANDS).map(commandLine)],
  ["interactive.md", SLASH_COMMANDS.map(({ name }) => `/${name}`)],
])("has every command in %s", (page, names) => {
  const text = readFileSync(pathOf(page), "utf8");
  expect(names.filter((name) => !text.includes(`\`${name}`))).toEqual([]);
});
