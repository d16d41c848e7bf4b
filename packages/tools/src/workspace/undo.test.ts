import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { expect, it } from "vitest";
import { patchOf, snapshot } from "../patch/tree.fixture.ts";
import { openWorkspace } from "./workspace.fixture.ts";

const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
const shell = (cwd, script) => execFileSync("bash", ["--norc", "-c", script], { cwd, env, encoding: "utf8" });
const withModes = (cwd) => snapshot(cwd, (stats) => (stats.mode & 0o7777).toString(8));
const everything = (folder) => shell(folder, "find . -type f | sort | xargs cksum");

/** A workspace with snapshots. A turn's steps are patches, commands, or functions that act as the user. */
function project(files = {}, options = {}) {
  const snapshots = tempDir();
  const entries = Object.entries(files).map(([name, content]) => [`project/${name}`, content]);
  const current = { turnId: "" };
  const settings = { sandbox: "danger-full-access", snapshots, ...options };
  const opened = openWorkspace(Object.fromEntries(entries), settings, current);
  const ids = [];
  async function begin(...steps) {
    current.turnId = `turn-${ids.length}`;
    ids.push(current.turnId);
    for (const step of steps) {
      if (typeof step === "function") await step();
      else if (step.startsWith("***")) expect((await opened.call("apply_patch", step)).isError).toBeUndefined();
      else expect((await opened.call("exec_command", { cmd: step })).text).toContain("exited with code 0");
    }
  }
  const turn = (...steps) => begin(...steps).then(() => opened.workspace.endTurn({ cancelled: false }));
  const short = (path) => path.replace(`${opened.cwd}/`, "");
  async function undo(request = {}) {
    const { restored, skipped, notes } = await opened.workspace.undo(request);
    const left = Object.fromEntries(skipped.map(({ path, reason }) => [short(path), reason]));
    return { restored: restored.map(short), left, notes };
  }
  const store = () => join(snapshots, fs.readdirSync(snapshots)[0]);
  const stored = () => shell(store(), "git --git-dir=. cat-file --batch-all-objects --batch");
  return { ...opened, snapshots, ids, begin, turn, undo, store, stored };
}

it("gives exactly the expected bytes and modes after random turns, edits of the user's, undos and redos", async () => {
  const name = fc.constantFrom("a", "b c", "d/e", "d/f/é", "-g");
  const bytes = fc
    .uint8Array({ maxLength: 6 })
    .map((data) => [...data].map((byte) => `\\${byte.toString(8)}`).join(""));
  const write = (path, data) =>
    `mkdir -p "./${dirname(path)}"; [ ! -L "./${path}" ] || rm "./${path}"; printf '${data}' > "./${path}"`;
  const command = fc.oneof(
    fc.tuple(name, bytes).map(([path, data]) => write(path, data)),
    name.map((path) => `rm -f "./${path}"`),
    fc
      .tuple(name, fc.constantFrom(600, 640, 644, 700, 755))
      .map(([path, mode]) => `[ ! -f "./${path}" ] || chmod ${mode} "./${path}"`),
    fc.tuple(name, name).map(([from, to]) => `mv "./${from}" "./${to}" 2>/dev/null; true`),
    name.map((path) => `ln -sfn nowhere "./${path}" 2>/dev/null; true`),
  );
  const step = fc.oneof(command, fc.record({ path: name, line: fc.nat(9) }));
  const round = fc.record({
    steps: fc.array(step, { minLength: 1, maxLength: 4 }),
    user: fc.array(command, { maxLength: 2 }),
  });
  const filesOf = (cwd) => Object.fromEntries(Object.entries(withModes(cwd)).filter(([, what]) => what !== "<folder>"));

  const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 3 }), async (rounds) => {
    const { cwd, call, turn, undo, ids } = project({ a: "1\r\n", "d/e": "2", ".gitattributes": "* text=auto ident\n" });
    const patch = ({ path, line }) => {
      const removal = fs.lstatSync(join(cwd, path), { throwIfNoEntry: false }) ? [`*** Delete File: ${path}`] : [];
      return call("apply_patch", patchOf(...removal, `*** Add File: ${path}`, `+${line}`));
    };
    const turns = [];
    for (const { steps, user } of rounds) {
      const before = filesOf(cwd);
      await turn(...steps.map((one) => (typeof one === "string" ? one : () => patch(one))));
      turns.push({ before, after: filesOf(cwd), id: ids.at(-1) });
      shell(cwd, user.join("\n"));
    }
    const states = [];
    for (const { before, after, id } of turns.toReversed()) {
      const now = filesOf(cwd);
      const expected = { ...now };
      const changed = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
      for (const path of changed) if (now[path] === after[path]) expected[path] = before[path];
      const { left, restored } = await undo({ turnIds: [id] });
      expect(filesOf(cwd)).toEqual(expected);
      expect(Object.keys(left)).toEqual(changed.filter((path) => expected[path] !== before[path]).sort());
      if (changed.length > 0) states.push(now);
      else expect(restored).toEqual([]);
    }
    for (const state of states.toReversed()) {
      await undo({ redo: true });
      expect(filesOf(cwd)).toEqual(state);
    }
  });
  await fc.assert(property, { numRuns: 15, endOnFailure: true });
}, 120_000);

it("swaps files and folders back, and looks inside nested repositories", async () => {
  const { cwd, turn, undo } = project({ file: "1", "dir/x": "2", "nested/y": "3" });
  shell(cwd, "mkdir empty; git init -q nested");
  const before = withModes(cwd);
  await turn("rm -r file dir; mkdir -p file/deep; echo > file/deep/z; ln -s nested dir; echo 4 > nested/y");
  expect((await undo()).restored).toEqual(["dir", "dir/x", "file", "file/deep/z", "nested/y"]);
  expect(withModes(cwd)).toEqual(before);
});

it("undoes the folder's turns one by one, passing over those that changed nothing", async () => {
  const { turn, undo, cwd } = project({ a: "0\n" });
  await turn("echo 1 > a");
  await turn(patchOf("*** Update File: a", "-1", "+2"));
  await turn("test -e a");
  for (const text of ["1\n", "0\n"]) expect([(await undo()).restored, snapshot(cwd).a]).toEqual([["a"], text]);
  expect((await undo()).notes).toEqual(["There is no turn to undo in this folder."]);
});

it("leaves a later edit that happens to match a state in the middle of the turn", async () => {
  const { turn, undo, cwd } = project({ a: "0\n" });
  await turn(patchOf("*** Update File: a", "-0", "+1"), patchOf("*** Update File: a", "-1", "+2"));
  fs.writeFileSync(join(cwd, "a"), "1\n");
  expect([(await undo()).left, snapshot(cwd).a]).toEqual([{ a: "it was changed afterwards" }, "1\n"]);
});

it("takes back patches between commands, from a folder below the repository's root", async () => {
  const files = { ".git/HEAD": "", ".gitignore": "/sub/out\n", "sub/out": "0\n", "sub/a": "0\n" };
  const { turn, undo, cwd } = project(files, { cwd: "project/sub" });
  const before = snapshot(cwd);
  const patch = patchOf("*** Delete File: brief", "*** Delete File: out", "*** Update File: a", "-1", "+0");
  await turn("echo 1 | tee a brief", patch, "test -e a");
  expect([await undo(), snapshot(cwd)]).toEqual([expect.objectContaining({ restored: ["out"], left: {} }), before]);
});

it("keeps what the user edits while the model is thinking", async () => {
  const { turn, undo, cwd, workspace, ids, store } = project({ a: "0", mine: "0" });
  const edit = async () => {
    await expect.poll(() => shell(cwd, `cat ${store()}/turns/*`), { timeout: 30_000 }).toContain('"after"');
    fs.writeFileSync(join(cwd, "mine"), "1");
  };
  await turn("echo 1 > a", edit, "echo 2 > a");
  expect((await workspace.diff(ids)).diff).not.toContain("mine");
  expect([(await undo()).restored, snapshot(cwd)]).toMatchObject([["a"], { a: "0", mine: "1" }]);
});

it("leaves the repository as it is, runs nothing from its settings, and covers what it tracks", async () => {
  const files = { a: "1\n", forced: "1\n", ".gitignore": "forced\n", ".gitattributes": "* filter=x diff=x\n" };
  const { cwd, turn, undo } = project(files);
  const hooks = "for key in filter.x.clean filter.x.smudge core.fsmonitor; do git config $key 'touch ran'; done";
  shell(cwd, `git init -q; git add -f .; ${hooks}`);
  const before = [snapshot(cwd), everything(join(cwd, ".git"))];
  await turn("echo 2 | tee a forced");
  await undo();
  expect([snapshot(cwd), everything(join(cwd, ".git"))]).toEqual(before);
});

it("holds no hidden file, and names what it cannot cover", async () => {
  const { cwd, turn, undo, stored } = project({ ".env": "KEY=hush\n", ".gitignore": "out\n", "out/x": "1\n", big: "" });
  fs.truncateSync(join(cwd, "big"), 33 * 2 ** 20);
  await turn(
    patchOf("*** Update File: .env", "+B=hush"),
    patchOf("*** Delete File: out/x"),
    "echo > big; echo > out/y",
  );
  expect(await undo()).toEqual({
    restored: ["out/x"],
    left: { ".env": expect.stringContaining("credentials"), big: "it is over 32 MiB" },
    notes: [expect.stringContaining("ignored files")],
  });
  expect([stored().includes("hush"), snapshot(cwd).big]).toEqual([false, "\n"]);
});

it("does not delete files that a turn only stopped ignoring", async () => {
  const { cwd, turn, undo } = project({ ".gitignore": "data/\n", "data/mine": "1" });
  const before = snapshot(cwd);
  await turn("rm .gitignore; echo > new");
  expect(await undo()).toMatchObject({ restored: [".gitignore", "new"], left: { "data/mine": expect.any(String) } });
  expect(snapshot(cwd)).toEqual(before);
});

it("names what an interrupted turn may have changed, and leaves it", async () => {
  const { cwd, begin, call, snapshots } = project({ a: "0" });
  await begin("true");
  await call("exec_command", { cmd: "echo 1 > a; sleep 600", yield_time_ms: 500 });
  await expect.poll(() => snapshot(cwd).a).toBe("1\n");
  const later = openWorkspace({}, { snapshots, cwd }).workspace;
  expect(await later.undo()).toMatchObject({
    restored: [],
    skipped: [{ reason: expect.stringContaining("interrupted") }],
  });
});

it("shows the net change of a patch, a sed and an rm", async () => {
  const { turn, workspace, ids } = project({ a: "1\n", b: "2\n" });
  await turn(patchOf("*** Update File: a", "-1", "+x", "*** Add File: c", "+3"));
  await turn("sed -i.old s/x/y/ a; rm a.old b c");
  expect(await workspace.diff(ids)).toEqual({
    diff: "diff --git a/a b/a\n--- a/a\n+++ b/a\n@@ -1 +1 @@\n-1\n+y\ndiff --git a/b b/b\ndeleted file mode 100644\n--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-2\n",
    skipped: [],
  });
});

it.each([
  ["cat a | head -n 1 && ls -la; grep -n 'x|y$' \"a\" 2>/dev/null; sed -n '1,5p' a; find . -name '*.ts'", false],
  ["cat a > b", true],
  ["echo $(touch b)", true],
  ['echo "`touch b`"', true],
  ["find . -name b '-delete'", true],
  ["sed -n 1p -i.old a", true],
  ["echo # '\ntouch b # '", true],
])("takes a snapshot for %j: %s", async (command, taken) => {
  const { turn, snapshots } = project({ a: "1\n" });
  await turn(command);
  expect(fs.readdirSync(snapshots).length > 0).toBe(taken);
});

it("starts no command that is cancelled while its snapshot is being taken", async () => {
  const bin = tempDir({ git: "#!/bin/sh\nexec /bin/sleep 600\n" });
  fs.chmodSync(join(bin, "git"), 0o755);
  const { begin, call, cwd } = project({}, { env: { PATH: `${bin}:${process.env.PATH}` } });
  await begin();
  const { text } = await call("exec_command", { cmd: "touch ran" }, { signal: AbortSignal.timeout(500) });
  expect([text, snapshot(cwd).ran]).toEqual(["The command was cancelled before it started.", undefined]);
});

it("still runs a command, with a warning, where git fails", async () => {
  const bin = tempDir({ git: "#!/bin/sh\necho 'fatal: broken' >&2; exit 128\n" });
  fs.chmodSync(join(bin, "git"), 0o755);
  const { turn, undo, warnings } = project({}, { env: { PATH: `${bin}:${process.env.PATH}` } });
  await turn("touch made");
  expect([warnings, (await undo()).notes]).toEqual(
    Array(2).fill([expect.stringContaining("git failed: fatal: broken")]),
  );
});

it("refuses to keep snapshots where commands can write", async () => {
  const shared = tempDir();
  await expect(project({}, { writableRoots: [shared], snapshots: shared }).start()).rejects.toThrow("can write");
});

it("prunes old turns, their bytes and the stores of unused folders, and keeps the rest", async () => {
  const { turn, undo, store, stored, snapshots, cwd } = project({ a: "ancient\n" });
  await turn("echo kept > a");
  await turn(patchOf("*** Update File: a", "-kept", "+patched"), "echo > b");
  const unused = join(snapshots, "f".repeat(24));
  fs.mkdirSync(join(unused, "turns"), { recursive: true });
  shell(store(), `find pruned turns/turn-0.jsonl objects ${unused} -exec touch -t 202001010000 {} +`);
  await turn("echo > c");
  await expect.poll(stored, { timeout: 30_000 }).not.toContain("ancient");
  await expect.poll(() => fs.existsSync(join(store(), "gc.pid")), { timeout: 30_000 }).toBe(false);
  for (const restored of [["c"], ["a", "b"], []]) expect((await undo()).restored).toEqual(restored);
  expect([snapshot(cwd).a, fs.existsSync(unused)]).toEqual(["kept\n", false]);
});
