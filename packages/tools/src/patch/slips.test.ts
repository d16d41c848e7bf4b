import { execFileSync } from "node:child_process";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { applyPatch } from "./index.ts";
import { patchOf, snapshot } from "./tree.fixture.ts";

const FILES = { a: "1\n2\n3\n", b: "x" };

async function result(patch, files = FILES) {
  const cwd = tempDir(files);
  await applyPatch(patch, { cwd });
  return snapshot(cwd);
}

it.each([
  "*** Begin Patch ***\n*** Update File: a ***\n@@\n-2\n+two\n*** End Patch ***",
  "--- a/a\n+++ b/a\n@@ -1,3 +1,3 @@\n 1\n-2\n+two\n 3\n",
  "--- a\t2027-01-02 10:00\n+++ a\t2027-01-02 10:01\n@@ -7,9 +7,1 @@\n-2\n+two",
  "```diff\ndiff --git a/a b/a\nindex 01e79c3..f00c965 100644\n--- a/a\n+++ b/a\n@@\n-2\n+two\n```",
  "```diff\n--- a/a\n+++ b/a\n@@\n-2\n+two",
  "--- a/a\r\n+++ b/a\r\n@@ -2 +2 @@\r\n-2\r\n+two\r\n",
  patchOf("--- a/a", "+++ b/a", "@@", "-2", "+two"),
  patchOf("*** Update File: a", "--- a/a", "+++ b/a", "@@", "-2", "+two"),
])("applies %j", async (patch) => {
  expect(await result(patch)).toEqual({ ...FILES, a: "1\ntwo\n3\n" });
});

it("applies what git diff prints", async () => {
  const long = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\n";
  const before = { edited: `${long}-- sql\n`, gone: "bye\n", moved: "same\n".repeat(9), unended: "1\n2", ends: "1" };
  const after = { edited: `A${long}`, "new file": "hi\n", there: before.moved, unended: "one\n2", ends: "1\n" };
  const git = (files, ...args) => execFileSync("git", args, { cwd: tempDir(files), env, encoding: "utf8" });
  const env = { PATH: process.env.PATH, GIT_DIR: tempDir(), GIT_WORK_TREE: ".", GIT_CONFIG_NOSYSTEM: "1" };
  git({}, "init", "-q");
  const [from, to] = [before, after].map((files) => git(files, "add", "-A") + git(files, "write-tree").trim());
  expect(await result(git({}, "diff-tree", "-p", "-M", from, to), before)).toEqual(after);
});

it.each([
  "Change 2 to two in a.",
  "--- a.orig\n+++ a\n@@\n-2\n+two",
  "diff --git a/a b/a\nold mode 100644\nnew mode 100755",
  "diff --git a/a b/a\nBinary files a/a and b/a differ",
  "--- a/a\n+++ b/a\n@@\n-3\n+three\n\\ No newline at end of file",
])("shows the form in answer to %j", async (patch) => {
  await expect(result(patch)).rejects.toThrow("A patch has this form:\n*** Begin Patch");
});

it("finds a path that differs only in Unicode form, and makes no twin of it", async () => {
  const [composed, decomposed] = ["r\u00e9sum\u00e9", "re\u0301sume\u0301"];
  const files = { [`${composed}/${decomposed}`]: "1\n" };
  const patch = patchOf(`*** Update File: ${decomposed}/${composed}`, "-1", "+2", `*** Add File: ${decomposed}/new`);
  expect(await result(patch, files)).toEqual({
    [composed]: "<folder>",
    [`${composed}/${decomposed}`]: "2\n",
    [`${composed}/new`]: "",
  });
  await expect(result(patchOf(`*** Add File: ${composed}/${composed}`), files)).rejects.toThrow("already exists");
});
