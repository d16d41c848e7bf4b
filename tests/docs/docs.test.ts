import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadSettings } from "@windlass/sdk";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { parse as parseYaml } from "yaml";
import { parseInvocation } from "../../apps/cli/src/args/parse.ts";
import { readRoles } from "../../packages/sdk/src/agents/roles.ts";
import { blocksIn, pages, root } from "./pages.fixture.ts";

const manifestOf = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));

/** Makes every package of the workspace, and all that those depend on, importable from `folder`. */
function linkPackages(folder) {
  const members = ["packages", "apps"].flatMap((top) => readdirSync(join(root, top)).map((name) => join(top, name)));
  for (const member of [".", "tests", "examples", ...members]) {
    const { name, dependencies, devDependencies } = manifestOf(member);
    const others = Object.keys({ ...dependencies, ...devDependencies });
    for (const [id, target] of [[name, "."], ...others.map((other) => [other, join("node_modules", other)])]) {
      const link = join(folder, "node_modules", id);
      mkdirSync(dirname(link), { recursive: true });
      if (!existsSync(link)) symlinkSync(join(root, member, target), link);
    }
  }
}

/** The arguments of each `windlass` command in a script, as far as quotes and spaces decide them. */
function commandsIn(script) {
  return script
    .replaceAll("\\\n", " ")
    .split("\n")
    .flatMap((line) => {
      const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
      const start = words.findIndex((word, at) => word === "windlass" && /^$|^[|&$]|=/.test(words[at - 1] ?? ""));
      if (start < 0) return [];
      const end = words.findIndex((word, at) => at > start && /^\d?[#|<>&;]/.test(word));
      return [words.slice(start + 1, end < 0 ? undefined : end).map((word) => word.replace(/(["'])(.*?)\1/g, "$2"))];
    });
}

async function checkScript(code) {
  expect(spawnSync("bash", ["-n"], { input: code, encoding: "utf8" }).stderr).toBe("");
  for (const args of commandsIn(code)) {
    const { flags } = parseInvocation(args);
    if (flags.config) await loadSettings({ home: tempDir(), overrides: flags.config, strict: true });
  }
  const { scripts } = manifestOf(".");
  for (const [, name] of code.matchAll(/npm run (?:-s )?([\w:]+)(?![^\n]*--prefix)\b/g)) {
    expect(scripts).toHaveProperty([name]);
  }
}

/** A block whose first line names a file under `agents/` is a role. Any other holds settings. */
async function checkToml(code) {
  if (!/^#.*\/agents\//.test(code)) return loadSettings({ home: tempDir({ "config.toml": code }), strict: true });
  return readRoles(tempDir({ "agents/role.toml": code }), expect.unreachable);
}

async function checkYaml(code) {
  const scripts = [];
  parseYaml(code, (key, value) => {
    if (key === "run") scripts.push(value);
    return value;
  });
  for (const script of scripts) await checkScript(script);
}

const CHECKS = {
  sh: checkScript,
  toml: checkToml,
  yaml: checkYaml,
  json: (code) => JSON.parse(code),
  jsonl: (code) =>
    code
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
};

describe("code blocks", () => {
  it("are each in a language that is checked, or are plain text", () => {
    // The tests of @windlass/postgres run the SQL, on a real server.
    const known = ["ts", "js", "sql", "text", "markdown", ...Object.keys(CHECKS)];
    expect(pages.flatMap(({ blocks }) => blocks).filter(({ language }) => !known.includes(language))).toEqual([]);
  });

  it.each(blocksIn(...Object.keys(CHECKS)))("$path:$line is valid $language", async ({ language, code }) => {
    await CHECKS[language](code);
  });

  it("in TypeScript and JavaScript compile against the built packages", () => {
    // The padding makes the line numbers of errors those of the page.
    const files = blocksIn("ts", "js").map(({ path, line, code }) => [
      `${path.replaceAll("/", "_")}.${line}.mts`,
      `${"\n".repeat(line)}${code}`,
    ]);
    const compilerOptions = {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      module: "nodenext",
      lib: ["esnext"],
      types: ["node"],
    };
    const folder = tempDir({
      ...Object.fromEntries(files),
      "reader.d.mts": readFileSync(new URL("reader.d.ts", import.meta.url)),
      "tsconfig.json": JSON.stringify({ compilerOptions }),
    });
    linkPackages(folder);
    const { status, stdout } = spawnSync(join(root, "node_modules/.bin/tsc"), { cwd: folder, encoding: "utf8" });
    expect([stdout, status]).toEqual(["", 0]);
  });

  it.each([
    ["sh", 'git diff | windlass exec --sandbx read-only "Hi"\n'],
    ["sh", "windlass -c 'modle=\"x\"'\n"],
    ["sh", "npm run nothing\n"],
    ["toml", 'modle = "x"\n'],
    ["toml", '# ~/.windlass/agents/a.toml\nname = "a"\n'],
    ["yaml", "steps:\n  - run: windlass exec --sandbx read-only\n"],
  ])("in %s are refused with a mistake such as %j", async (language, code) => {
    await expect(CHECKS[language](code)).rejects.toThrow();
  });
});
