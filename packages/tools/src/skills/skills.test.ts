import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testModel } from "@windlass/test-support/model";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

const skill = (name: string, more = "", body = "The body.") =>
  `---\nname: ${name}\ndescription: Does ${name}.\n${more}---\n${body}\n`;
const at = (folder: string, file = "SKILL.md") => `project/.agents/skills/${folder}/${file}`;

async function mention(request: string, files, options = {}) {
  const loaded: string[] = [];
  const opened = openWorkspace(files, options);
  const { text } = await opened.start({ request, addContext: (section) => loaded.push(section.text) });
  return { ...opened, loaded, list: text.skills };
}

it("lists descriptions, adds the usage text where the model asks for it, and sees changes", async () => {
  const { start, root } = openWorkspace({
    [at("group/a")]: skill("a"),
    "project/.codex/skills/b/SKILL.md": skill("b"),
  });
  const { text } = await start();
  expect(text.skills).toContain(`- a: Does a. (file: ${join(root, at("group/a"))})\n- b: Does b.`);
  expect(text.skills).not.toMatch(/How to use|The body/);
  writeFileSync(join(root, at("group/a")), skill("c"));
  const { skills } = (await start({ model: testModel({ include_skills_usage_instructions: true }) })).text;
  expect(skills).toMatch(/- c: Does c[\s\S]*### How to use skills/);
});

it.each([
  ["\uFEFF---\r\nname: a\r\ndescription: Fine\r\n---\r\n", "Fine"],
  ["\n--- \ndescription: Use when: asked for #1\n---", "Use when: asked for #1"],
  ["---\ndescription: >\n  Two\n  lines\nname: 'a'\n---\n", "Two lines"],
  ["---\ndescription: Two\n  lines\nmetadata:\n  v: 1\n---\n", "Two lines"],
  ['---\ndescription: "Quoted: yes"\n---\n', "Quoted: yes"],
  ["---\nname:\u00a0a\ndescription:\u00a0Pasted\n---\n", "Pasted"],
  ["---\ndescription: [WIP] 2024\n---\n", "[WIP] 2024"],
])("reads %j", async (content, description) => {
  const { workspace } = openWorkspace({ [at("a")]: content });
  expect(await workspace.listSkills()).toMatchObject([{ name: "a", description }]);
});

it.each([
  ["# No front matter", "front matter"],
  ["---\nname: a\n---\n", "no description"],
  ["---\nname: [a\ndescription: b\n---\n", "YAML is not valid"],
  [Buffer.from(skill("a"), "utf16le"), "not UTF-8"],
])("warns of %j and keeps the others", async (content, why) => {
  const { list, warnings, root } = await mention("", { [at("a")]: content, [at("b")]: skill("b") });
  expect(list).toContain("- b:");
  expect(warnings).toEqual([expect.stringMatching(`${join(root, at("a"))} was skipped: .*${why}`)]);
});

it("loads a named skill whole, also one that is kept from the list", async () => {
  const { loaded, list, warnings } = await mention("Use $a and $b, not $HOME or x$c.", {
    [at("a")]: skill("a", "disable-model-invocation: true\n", "x".repeat(40_000)),
    [at("b")]: skill("b"),
    [at("b", "agents/openai.yaml")]: "policy:\n  allow_implicit_invocation: false\n",
    [at("c")]: skill("c"),
  });
  expect(loaded[0]).toContain("x".repeat(40_000));
  expect(loaded).toEqual([
    expect.stringMatching(/^<skill>\n<name>a<[\s\S]*x\n<\/skill>$/),
    expect.stringContaining("<name>b<"),
  ]);
  expect([list.match(/^- \w/gm), warnings]).toEqual([["- c"], []]);
});

it("says why a skill that is ambiguous, turned off or too large was not loaded", async () => {
  const files = {
    [at("a")]: skill("a"),
    [at("a2")]: skill("a", "", "Other"),
    [at("b")]: skill("b"),
    [at("c")]: skill("c", "", "x".repeat(2e6)),
  };
  const { loaded, warnings, list } = await mention("$a $b $c", files, { skills: { disabled: ["b"] } });
  expect([loaded, list.includes("- b:")]).toEqual([[], false]);
  expect(warnings.join("\n")).toMatch(/\$a .*different skills.*\n.*\$b .*turn it off.*\n.*\$c .*quarter/);
});

it.each([
  [272_000, false],
  [16_000, true],
])("fits 200 skills into a fiftieth of a window of %i", async (context_window, drops) => {
  const files = Array.from({ length: 200 }, (_, n) => [at(`s${n}`), `---\ndescription: ${"wörd ".repeat(99)}\n---\n`]);
  const { start, warnings } = openWorkspace(Object.fromEntries(files));
  const { skills } = (await start({ model: testModel({ context_window, used_fallback_model_metadata: false }) })).text;
  expect(Buffer.byteLength(skills)).toBeLessThan(context_window * 0.08 + 200);
  expect([skills.match(/^- s/gm).length < 200, warnings.length > 0, skills.includes("wörd")]).toEqual([
    drops,
    drops,
    !drops,
  ]);
});

it("follows no link of a project's to a file that the sandbox hides, and no loop", async () => {
  const { start, root, warnings } = openWorkspace({ "user/.ssh/SKILL.md": skill("key"), [at("b")]: skill("b") });
  mkdirSync(join(root, at("a", "")));
  symlinkSync(join(root, "user/.ssh/SKILL.md"), join(root, at("a")));
  symlinkSync(".", join(root, "project/.agents/skills/loop"));
  expect((await start()).text.skills.match(/^- \w+/gm)).toEqual(["- b"]);
  expect(warnings).toEqual([expect.stringContaining("hides it")]);
});

describeWith(["sandbox"], "in the sandbox", () => {
  it("commands read the user's skills, also linked ones, and nothing else of the home", async () => {
    const user = tempDir({
      "home/skills/a/SKILL.md": skill("a"),
      "home/config.toml": "PRIVATE",
      "else/b/SKILL.md": skill("b"),
      "else/b/run.sh": "echo RAN",
      "else/note": "PRIVATE",
    });
    const folder = join(user, "home/skills");
    symlinkSync(join(user, "else/b"), join(folder, "b"));
    const { call } = openWorkspace({}, { home: join(user, "home"), skills: { folders: [folder] } });
    const cmd = `cd ${folder}; cat a/SKILL.md b/SKILL.md ../config.toml ${user}/else/note; sh b/run.sh; touch a/x && echo WROTE`;
    const { text } = await call("exec_command", { cmd });
    expect(text).toMatch(/Does a[\s\S]*Does b[\s\S]*RAN/);
    expect(text).not.toMatch(/PRIVATE|WROTE/);
  });
});
