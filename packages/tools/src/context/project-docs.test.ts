import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

const body = async ({ start }) => /<INSTRUCTIONS>\n(.*)\n<\/INSTRUCTIONS>$/s.exec((await start()).text.agents_md)?.[1];

const TREE = {
  "user/.windlass/AGENTS.md": "global\n",
  "AGENTS.md": "above the root\n",
  "project/.git/HEAD": "",
  "project/AGENTS.md": "root\n",
  "project/a/AGENTS.md": "overridden\n",
  "project/a/AGENTS.override.md": "override\n",
  "project/a/b/package.json": "{}",
  "project/a/b/TEAM.md": "fallback\n",
  "project/a/b/c/AGENTS.md": "below\n",
};

it("reads the global file, then one file a folder from the root down", async () => {
  const { start, cwd } = openWorkspace(TREE, { cwd: "project/a/b", projectDocs: { fallbackFilenames: ["TEAM.md"] } });
  expect((await start()).context[1]).toEqual({
    key: "agents_md",
    role: "user",
    text: `# AGENTS.md instructions for ${cwd}\n\n<INSTRUCTIONS>\nglobal\n\n--- project-doc ---\n\nroot\n\noverride\n\nfallback\n</INSTRUCTIONS>`,
  });
});

it.each([
  [{ rootMarkers: ["package.json"], fallbackFilenames: ["TEAM.md"] }, "fallback\n\nbelow"],
  [{ rootMarkers: [] }, "below"],
  [{ maxBytes: 0 }, undefined],
])("follows the settings %j", async (projectDocs, text) => {
  const opened = openWorkspace(TREE, { cwd: "project/a/b/c", home: undefined, projectDocs });
  expect([await body(opened), opened.warnings]).toEqual([text, []]);
});

it("reads again on each turn", async () => {
  const opened = openWorkspace();
  expect(await body(opened)).toBeUndefined();
  fs.writeFileSync(join(opened.cwd, "AGENTS.md"), "new");
  expect(await body(opened)).toBe("new");
});

it("cuts project text at the limit, between characters, and says so", async () => {
  const files = { "project/.git/HEAD": "", "project/AGENTS.md": "日本語".repeat(99), "project/a/AGENTS.md": "more" };
  const opened = openWorkspace(files, { cwd: "project/a", projectDocs: { maxBytes: 10 } });
  expect(await body(opened)).toBe("日本語");
  expect(opened.warnings).toEqual([
    expect.stringMatching(/project\/AGENTS.md was cut short: instructions stop at 10 bytes/),
    expect.stringMatching(/a\/AGENTS.md was left out/),
  ]);
});

it.each([
  [13, "one\ntwo\nthree", 0],
  [12, "one\ntwo", 1],
])("reads a BOM and CRLF as a clean file, with a limit of %i", async (maxBytes, text, warnings) => {
  for (const saved of ["one\ntwo\nthree\n", "\ufeffone\r\ntwo\r\nthree\r\n", "one\rtwo\rthree"]) {
    const opened = openWorkspace({ "project/AGENTS.md": saved }, { projectDocs: { maxBytes } });
    expect([await body(opened), opened.warnings.length]).toEqual([text, warnings]);
  }
});

it.each([
  ["a FIFO", (path) => execFileSync("mkfifo", [path]), "not a regular file"],
  ["a folder", (path) => fs.mkdirSync(path), "it is a folder"],
  ["a link to a device", (path) => fs.symlinkSync("/dev/zero", path), "outside the workspace"],
  ["a dangling link", (path) => fs.symlinkSync("nowhere", path), "no such file"],
  ["UTF-16", (path) => fs.writeFileSync(path, "\ufeffhello", "utf16le"), "Save it as UTF-8."],
  ["a link to a key", (path) => fs.symlinkSync("../user/.ssh/id", path), "may hold credentials"],
  ["a link to Git's settings", (path) => fs.symlinkSync(".git/config", path), "may hold credentials"],
  ["a link to .env", (path) => fs.symlinkSync(".env", path), "may hold credentials"],
])("passes over %s with a warning, even under full access", async (_name, make, reason) => {
  const hidden = { "project/.env": "hidden", "project/.git/config": "hidden", "user/.ssh/id": "hidden" };
  const opened = openWorkspace({ "project/AGENTS.md": "plain", ...hidden }, { sandbox: "danger-full-access" });
  make(join(opened.cwd, "AGENTS.override.md"));
  expect([await body(opened), opened.warnings]).toEqual(["plain", [expect.stringContaining(reason)]]);
});

it("lets the global file link to hidden Markdown, but not to a credential", async () => {
  const opened = openWorkspace({ "user/.codex/AGENTS.md": "shared", "user/.windlass/config.toml": "hidden" });
  fs.symlinkSync("config.toml", join(opened.root, "user/.windlass/AGENTS.override.md"));
  fs.symlinkSync("../.codex/AGENTS.md", join(opened.root, "user/.windlass/AGENTS.md"));
  expect([await body(opened), opened.warnings.length]).toEqual(["shared", 1]);
});

it("reads CLAUDE.md where there is no AGENTS.md, unless settings name other files", async () => {
  const files = { "project/CLAUDE.md": "claude" };
  expect(await body(openWorkspace(files))).toBe("claude");
  expect(await body(openWorkspace({ ...files, "project/AGENTS.md": "agents" }))).toBe("agents");
  expect(await body(openWorkspace(files, { projectDocs: { fallbackFilenames: [] } }))).toBeUndefined();
});

it.each([
  [{ ".git/.keep": "" }, undefined],
  [{ ".git": "" }, undefined],
  [{ ".git": "gitdir: gone" }, undefined],
  [{ ".git": "gitdir: data\n", "data/HEAD": "" }, "above"],
])("takes only a real repository for the root: %j", async (git, text) => {
  expect(await body(openWorkspace({ ...git, "AGENTS.md": "above" }))).toBe(text);
});

it.each([
  ["exec_command", { cmd: "true", workdir: "a/b" }, ["a", "a/b"]],
  ["exec_command", { cmd: "cd a && cat 'b/file'" }, ["a", "a/b"]],
  ["exec_command", { cmd: "ls a/ ../outside/x node_modules/x/y" }, ["a"]],
  ["exec_command", { cmd: "ls" }, []],
  ["apply_patch", "*** Begin Patch\n*** Add File: a/new/file\n*** End Patch", ["a"]],
])("gives the instructions of the folders that %s %j works in", async (name, input, folders) => {
  const places = ["", "a", "a/b", "c", "../outside", "node_modules/x"];
  const files = Object.fromEntries(places.map((folder) => [join("project", folder, "AGENTS.md"), `in ${folder}`]));
  const { call, cwd } = openWorkspace(files, { sandbox: "danger-full-access" });
  const added = [];
  await call(name, input, { addContext: (section) => added.push(section.text) });
  expect(added).toEqual(
    folders.map(
      (folder) => `# AGENTS.md instructions for ${cwd}/${folder}\n\n<INSTRUCTIONS>\nin ${folder}\n</INSTRUCTIONS>`,
    ),
  );
});

it("reads from a root that commands cannot see, but follows no link out of it", async () => {
  const files = { ".hg/x": "", "AGENTS.md": "above", "other/notes.md": "private" };
  const opened = openWorkspace(files, { projectDocs: { rootMarkers: [".hg"] } });
  fs.symlinkSync("other/notes.md", join(opened.root, "AGENTS.override.md"));
  expect([await body(opened), opened.warnings.length]).toEqual(["above", 1]);
});
