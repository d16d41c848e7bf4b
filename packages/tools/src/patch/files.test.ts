import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import { describe, expect, it } from "vitest";
import { applyPatch, preparePatch } from "./index.ts";
import { failingFs, patchOf, snapshot } from "./tree.fixture.ts";

const UPDATE_A = ["*** Update File: a", "-1", "+one"];
const isRoot = process.getuid() === 0;

function project() {
  const cwd = tempDir({ a: "1\n", b: "2\n", "dir/c": "3\n" });
  fs.symlinkSync("a", join(cwd, "link"));
  fs.symlinkSync("dir", join(cwd, "dirlink"));
  fs.symlinkSync("missing", join(cwd, "dangling"));
  return cwd;
}

/** The entries that a patch changes. Those that it removes are null. */
async function effect(cwd, ...lines) {
  const before = snapshot(cwd);
  await applyPatch(patchOf(...lines), { cwd });
  const after = snapshot(cwd);
  const names = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
  return Object.fromEntries(names.map((name) => [name, after[name] ?? null]));
}

describe("operations", () => {
  it.each([
    [
      "adds files and folders",
      ["*** Add File: x/y", "+new", "*** Add File: e"],
      { x: "<folder>", "x/y": "new\n", e: "" },
    ],
    ["adds CRLF when asked", ["*** Add File: x.bat", "+new\r"], { "x.bat": "new\r\n" }],
    ["moves with an edit", ["*** Update File: a", "*** Move to: dir/z", "-1", "+z"], { a: null, "dir/z": "z\n" }],
    ["moves without one", ["*** Update File: b", "*** Move to: z"], { b: null, z: "2\n" }],
    ["moves to another case", ["*** Update File: b", "*** Move to: B"], { b: null, B: "2\n" }],
    ["stays when moved to its own path", ["*** Update File: b", "*** Move to: ./b", "-2", "+z"], { b: "z\n" }],
    ["replaces what it deletes", ["*** Delete File: b", "*** Add File: b", "+z"], { b: "z\n" }],
    [
      "moves onto what it deletes",
      ["*** Delete File: b", "*** Update File: a", "*** Move to: b"],
      { a: null, b: "1\n" },
    ],
    ["adds where it has moved from", ["*** Update File: b", "*** Move to: z", "*** Add File: b"], { b: "", z: "2\n" }],
    ["edits a link's target", ["*** Update File: link", "-1", "+z"], { a: "z\n" }],
    ["deletes only a link", ["*** Delete File: link", "*** Delete File: dirlink"], { link: null, dirlink: null }],
    ["replaces only a link", ["*** Delete File: link", "*** Add File: link", "+z"], { link: "z\n" }],
  ])("%s", async (_name, lines, changed) => {
    expect(await effect(project(), ...lines)).toEqual(changed);
  });

  it("edits a file whose name is as long as can be", async () => {
    const name = "n".repeat(255);
    expect(await effect(tempDir({ [name]: "1\n" }), `*** Update File: ${name}`, "-1")).toEqual({ [name]: "" });
  });

  it("leaves a file's other hard links as they were", async () => {
    const [cwd, store] = [tempDir(), tempDir({ a: "1\n" })];
    fs.linkSync(join(store, "a"), join(cwd, "a"));
    expect(await effect(cwd, ...UPDATE_A)).toEqual({ a: "one\n" });
    expect(snapshot(store)).toEqual({ a: "1\n" });
  });

  it("keeps the mode and the owner of a file that it replaces", async () => {
    const cwd = project();
    if (isRoot) fs.chownSync(join(cwd, "a"), 1234, 4321);
    fs.chmodSync(join(cwd, "a"), 0o750);
    const { uid, gid, mode } = fs.statSync(join(cwd, "a"));
    await effect(cwd, "*** Delete File: a", "*** Add File: a", "+z");
    expect(fs.statSync(join(cwd, "a"))).toMatchObject({ uid, gid, mode });
  });
});

describe("refusals", () => {
  it.each([
    [["*** Add File: b", "+z"], "b already exists."],
    [["*** Add File: dangling", "+z"], "dangling already exists."],
    [["*** Add File: dir", "+z"], "dir already exists."],
    [["*** Add File: b/x", "+z"], "Cannot reach b/x: not a directory."],
    [["*** Add File: dangling/x", "+z"], "Cannot reach dangling/x"],
    [["*** Update File: b", "*** Move to: dir/c"], "dir/c already exists."],
    [["*** Update File: link", "*** Move to: z"], "link is a symbolic link."],
    [["*** Update File: nope", "+z"], "Cannot read nope: no such file or directory."],
    [["*** Update File: dangling", "+z"], "Cannot follow the link dangling"],
    [["*** Delete File: nope"], "Cannot read nope"],
    [["*** Delete File: dir"], "Cannot read dir: it is a folder."],
    [["*** Delete File: a"], "The patch names a twice."],
    [["*** Update File: link", "+z"], "a and link are the same file."],
    [["*** Delete File: dir/c", "*** Delete File: dirlink/c"], "dir/c and dirlink/c are the same file."],
    [["*** Add File: x", "*** Update File: b", "*** Move to: dir/../x"], "x and dir/../x are the same file."],
    [["*** Delete File: b", "*** Add File: b", "*** Add File: b"], "b already exists."],
    [["*** Add File: new/x", "*** Add File: new/x/y"], "No file was changed."],
    [["*** Update File: b", "-nope"], "b does not have these lines"],
  ])("changes nothing for %j", async (lines, message) => {
    const cwd = project();
    const before = snapshot(cwd);
    await expect(effect(cwd, ...UPDATE_A, ...lines)).rejects.toThrow(message);
    expect(snapshot(cwd)).toEqual(before);
  });

  it("does not wait on a FIFO or read a huge file", async () => {
    const cwd = tempDir({ huge: "" });
    execFileSync("mkfifo", [join(cwd, "pipe")]);
    fs.truncateSync(join(cwd, "huge"), 65 * 1024 * 1024);
    await expect(applyPatch(patchOf("*** Update File: pipe", "+z"), { cwd })).rejects.toThrow("not a regular file");
    await expect(applyPatch(patchOf("*** Update File: huge", "+z"), { cwd })).rejects.toThrow("limit of 64 MiB");
  });

  it("edits a read-only file only for root, who may write it", async () => {
    const cwd = project();
    fs.chmodSync(join(cwd, "a"), 0o444);
    const outcome = await effect(cwd, ...UPDATE_A).catch((error) => error.message);
    expect(outcome).toEqual(isRoot ? { a: "one\n" } : "Cannot write a: permission denied.");
    expect(fs.statSync(join(cwd, "a")).mode & 0o777).toBe(0o444);
  });
});

describe("a change between the check and the write", () => {
  const patch = patchOf(...UPDATE_A, "*** Delete File: b", "*** Add File: dir/new", "+z");
  const swapFolder = (cwd) => {
    fs.renameSync(join(cwd, "dir"), join(cwd, "elsewhere"));
    fs.symlinkSync("elsewhere", join(cwd, "dir"));
  };

  it.each([
    ["an edit", (cwd) => fs.writeFileSync(join(cwd, "a"), "9\n")],
    ["an edit of what is to be deleted", (cwd) => fs.writeFileSync(join(cwd, "b"), "9\n")],
    ["a new mode", (cwd) => fs.chmodSync(join(cwd, "a"), 0o700)],
    ["a deletion", (cwd) => fs.rmSync(join(cwd, "a"))],
    ["a new file", (cwd) => fs.writeFileSync(join(cwd, "dir/new"), "mine\n")],
    ["a folder that became a link", swapFolder],
  ])("survives: %s", async (_name, change) => {
    const cwd = project();
    const prepared = await preparePatch(patch, { cwd });
    change(cwd);
    const before = snapshot(cwd);
    expect(() => prepared.commit()).toThrow("No file was changed.");
    expect(snapshot(cwd)).toEqual(before);
  });

  it.runIf(process.platform === "linux")("cannot redirect a write at the last moment", async () => {
    const [cwd, outside] = [project(), tempDir()];
    const swapping = failingFs((call, [path]) => {
      if (call === "openSync" && String(path).endsWith("-2.new")) {
        fs.renameSync(join(cwd, "dir"), join(cwd, "moved"));
        fs.symlinkSync(outside, join(cwd, "dir"));
      }
      return false;
    });
    await applyPatch(patch, { cwd, fs: swapping });
    expect(snapshot(outside)).toEqual({});
    expect(snapshot(cwd)["moved/new"]).toBe("z\n");
  });
});

it("says where the original is when undoing fails too", async () => {
  const cwd = project();
  let renames = 0;
  const broken = failingFs((call) => call === "renameSync" && ++renames > 2);
  const error = await applyPatch(patchOf(...UPDATE_A, "*** Delete File: b"), { cwd, fs: broken }).catch((e) => e);
  const [, backup] = /the original of \S+\/b is at (\S+)/.exec(error.message);
  expect(fs.readFileSync(backup, "utf8")).toBe("2\n");
});
