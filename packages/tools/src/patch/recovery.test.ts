import fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";
import { applyPatch } from "./index.ts";
import { failingFs, patchOf, snapshot } from "./tree.fixture.ts";

const FILES = { "project/a": "1\n", "project/b": "2\n", "project/c": "3\n" };
const PATCH = patchOf(
  ...["*** Update File: a", "-1", "+one", "*** Delete File: b"],
  ...["*** Update File: c", "*** Move to: x/y/c", "*** Add File: d", "+4"],
);
const ID = "00000000-0000-4000-8000-000000000000";

/** Applies the patch as a process that dies at the first call that `dies` picks: no later write happens. */
async function interrupted(cwd, dies) {
  let dead = false;
  const dying = failingFs((call, args) => (dead ||= call !== "writeFileSync" && dies(call, args)));
  const rmdirSync = (path) => (dead ? fs.rmdirSync("/absent/\0") : fs.rmdirSync(path));
  await Promise.allSettled([applyPatch(PATCH, { cwd, fs: { ...dying, rmdirSync } })]);
  return dead;
}

it("finishes or undoes a patch that died at any call, and says which", async () => {
  const whole = openWorkspace(FILES).cwd;
  const before = snapshot(whole);
  await applyPatch(PATCH, { cwd: whole });
  const outcomes = new Set();
  for (let fatal = 1; ; fatal++) {
    const { cwd, start, warnings } = openWorkspace(FILES, { sandbox: "read-only" });
    let calls = 0;
    if (!(await interrupted(cwd, () => ++calls === fatal))) break;
    await start();
    const [, outcome] = /^A patch of 5 files in .* It has now been (finished|undone)\.$/.exec(warnings.join()) ?? [];
    expect([snapshot(cwd), warnings.length]).toEqual([
      outcome === "finished" ? snapshot(whole) : before,
      outcome ? 1 : 0,
    ]);
    outcomes.add(outcome);
  }
  expect(outcomes).toEqual(new Set([undefined, "undone", "finished"]));
});

const beforeDone = (call, [, to]) => call === "renameSync" && to.endsWith(".done");

it("keeps what the user has changed since, and says where the original is", async () => {
  const { cwd, start, warnings } = openWorkspace(FILES);
  await interrupted(cwd, beforeDone);
  fs.writeFileSync(join(cwd, "a"), "mine\n");
  await start();
  const [, original] = /the original of \S+\/a is at (\S+)/.exec(warnings[0]);
  expect(fs.readFileSync(original, "utf8")).toBe("1\n");
  expect(snapshot(cwd)).toMatchObject({ a: "mine\n", b: "2\n", c: "3\n" });
});

it("cleans up at the next applyPatch too", async () => {
  const cwd = tempDir({ a: "1\n", b: "2\n", c: "3\n" });
  await interrupted(cwd, beforeDone);
  const { recovered } = await applyPatch(patchOf("*** Delete File: b"), { cwd });
  expect([recovered, snapshot(cwd)]).toEqual([[expect.stringContaining("undone")], { a: "1\n", c: "3\n" }]);
});

function withJournal(path, pid, files) {
  const journal = { host: hostname(), pid, folders: [], changes: [{ path, index: 0, existed: true }] };
  const all = { ...files, [`project/.windlass-patch-${ID}.applying`]: JSON.stringify(journal) };
  return openWorkspace(all, { sandbox: "danger-full-access" });
}

it("leaves alone the patch of a process that is still running", async () => {
  const { cwd, start, warnings } = withJournal("a", process.ppid, { [`project/.windlass-${ID}-0.old`]: "" });
  const before = snapshot(cwd);
  await start();
  expect([snapshot(cwd), warnings]).toEqual([before, []]);
});

it.each(["../outside", ".git/hooks"])("does not let a journal write in %s", async (folder) => {
  const planted = { [join("project", folder, `.windlass-${ID}-0.old`)]: "", "project/.git/HEAD": "" };
  const { cwd, start, warnings } = withJournal(`${folder}/run`, process.pid, planted);
  await start();
  expect([fs.existsSync(join(cwd, folder, "run")), warnings]).toEqual([false, [expect.stringContaining("run needs")]]);
});
