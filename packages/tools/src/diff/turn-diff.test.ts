import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { expect, it } from "vitest";
import { gitApply, patchOf, raw, trackedFiles } from "../patch/tree.fixture.ts";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

/** Runs a turn of patches and other changes, checks that Git makes the same tree from its diff, and gives the diff. */
async function turnDiff(files, steps, prepare = (_folder) => {}) {
  const { cwd, call, workspace } = openWorkspace(
    Object.fromEntries(Object.entries(files).map(([name, data]) => [`project/${name}`, data])),
  );
  const copy = tempDir({ ".keep": "", ...files });
  for (const folder of [cwd, copy]) prepare(folder);
  for (const step of steps) await (typeof step === "function" ? step(cwd) : call("apply_patch", patchOf(...step)));
  const { diff } = (await workspace.endTurn({ cancelled: false })) ?? {};
  gitApply(copy, diff);
  expect(trackedFiles(copy)).toEqual(trackedFiles(cwd));
  expect(await workspace.endTurn({ cancelled: false })).toBeUndefined();
  return diff;
}

const numbered = (count, text = (at) => at) => Array.from({ length: count }, (_, at) => `${text(at)}`);
const replace = (name, lines) =>
  [`*** Delete File: ${name}`, `*** Add File: ${name}`].concat(lines.map((line) => `+${line}`));

it("is the net of the turn's patches", async () => {
  const diff = await turnDiff({ a: `${numbered(20).join("\n")}\n` }, [
    ["*** Update File: a", "-1", "+x", "@@", "-9", "+y", "*** Add File: gone", "+1"],
    ["*** Update File: a", "*** Move to: b", "-x", "+one", "@@", "-y", "+9", "@@", "-19", "*** Delete File: gone"],
  ]);
  expect(diff).toBe(
    "diff --git a/a b/b\nrename from a\nrename to b\n--- a/a\n+++ b/b\n" +
      "@@ -1,5 +1,5 @@\n 0\n-1\n+one\n 2\n 3\n 4\n@@ -17,4 +17,3 @@\n 16\n 17\n 18\n-19\n",
  );
});

it("is absent when the patches cancel out", async () => {
  const there = ["*** Update File: a", "*** Move to: b", "-1", "+2"];
  expect(await turnDiff({ a: "1\n" }, [there, ["*** Update File: b", "*** Move to: a", "-2", "+1"]])).toBeUndefined();
});

it("follows a file that a command changed between two patches", async () => {
  const command = (cwd) => fs.writeFileSync(join(cwd, "a"), "top\nx\n2\n3\n");
  const steps = [["*** Update File: a", "-1", "+x"], command, ["*** Update File: a", "-3"]];
  expect(await turnDiff({ a: "1\n2\n3\n" }, steps)).toContain("-1\n+top\n+x\n 2\n-3\n");
});

it("covers links, binary and empty files, and odd names", async () => {
  const files = { bin: raw("\0\x01\xff"), moved: raw("\0\x02"), empty: "", 'a\t"b\\': "1\n" };
  const patch = [
    ...["*** Delete File: bin", "*** Delete File: empty", "*** Add File: new one", "*** Delete File: link"],
    ...["*** Update File: moved", "*** Move to: 日 本", '*** Update File: a\t"b\\', "-1", ...replace("other", ["x"])],
  ];
  const diff = await turnDiff(files, [patch], (folder) => {
    for (const name of ["link", "other"]) fs.symlinkSync("bin", join(folder, name));
  });
  expect(diff.match(/^diff --git/gm)).toHaveLength(8);
});

it("names files from the repository's root", async () => {
  const { root, call, workspace } = openWorkspace({ "project/a": "1\n" });
  execFileSync("git", ["init", "--quiet", root], { env: { PATH: process.env.PATH } });
  await call("apply_patch", patchOf("*** Delete File: a"));
  const { diff } = await workspace.endTurn({ cancelled: false });
  fs.writeFileSync(join(root, "project/a"), "1\n");
  gitApply(join(root, "project"), diff);
  expect(fs.existsSync(join(root, "project/a"))).toBe(false);
});

it("shows only what differs in a rewritten file, and still applies when that is too much to compare", async () => {
  const files = { a: `${numbered(30_000).join("\n")}\n` };
  const few = await turnDiff(files, [
    replace(
      "a",
      numbered(30_000, (at) => (at % 10_000 === 5 ? "new" : at)),
    ),
  ]);
  expect(few.match(/^[-+]\w+/gm)).toEqual(["-5", "+new", "-10005", "+new", "-20005", "+new"]);
  const shuffled = await turnDiff(files, [
    replace(
      "a",
      numbered(30_000, (at) => (at * 7919) % 30_000),
    ),
  ]);
  expect(shuffled.match(/^@@/gm)).toHaveLength(1);
});

it("applies after any series of patches", async () => {
  const name = fc.constantFrom("a", "b", "c", "d", "a/e");
  const word = fc.constantFrom("x", "y", "z");
  const operation = fc.oneof(
    fc
      .tuple(name, fc.array(word))
      .map(([path, lines]) => [`*** Add File: ${path}`, ...lines.map((line) => `+${line}`)]),
    fc.tuple(name, fc.array(word)).map(([path, lines]) => replace(path, lines)),
    name.map((path) => [`*** Delete File: ${path}`]),
    fc.tuple(name, name).map(([from, to]) => [`*** Update File: ${from}`, `*** Move to: ${to}`]),
    fc.tuple(name, word, word).map(([path, from, to]) => [`*** Update File: ${path}`, `-${from}`, `+${to}`]),
  );
  const patches = fc.array(
    fc.array(operation, { minLength: 1, maxLength: 2 }).map((list) => list.flat()),
    { maxLength: 25, size: "max" },
  );
  const files = { a: "x\ny\nz", b: raw("x\r\n\xe9\r\ny\r\n"), c: raw("\0") };
  await fc.assert(
    fc.asyncProperty(patches, async (steps) => {
      await turnDiff(files, steps, (folder) => fs.chmodSync(join(folder, "a"), 0o755));
    }),
  );
});
