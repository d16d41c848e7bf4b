import fs from "node:fs";
import { join } from "node:path";
import { createSecretMask } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { gitApply, patchOf, raw, snapshot } from "../patch/tree.fixture.ts";
import { openWorkspace } from "../workspace/workspace.fixture.ts";
import { replaceText } from "./replace.ts";

const SECRET = "sk-made-up-0123456789";
const model = testModel({ edit_tool_type: "replace" });
const small = { outputBudget: { mode: "bytes", limit: 100 } };

function project(files = {}, options = {}) {
  const entries = Object.entries(files).map(([name, content]) => [`project/${name}`, content]);
  const opened = openWorkspace(Object.fromEntries(entries), options, { model });
  return {
    ...opened,
    bytes: (name) => fs.readFileSync(join(opened.cwd, name), "latin1"),
    read: (path, more = {}, context = {}) => opened.call("read_file", { path, ...more }, context),
    write: (path, content, context = {}) => opened.call("write_file", { path, content }, context),
    edit: (path, old_string, new_string, more = {}, context = {}) =>
      opened.call("edit_file", { path, old_string, new_string, ...more }, context),
  };
}

it("offers the plain tools in place of apply_patch, which still works", async () => {
  const { start, call, bytes } = project();
  const listed = (await start()).tools.filter((tool) => !tool.unlisted).map((tool) => tool.spec.name);
  expect(listed.slice(2, -2)).toEqual(["read_file", "edit_file", "write_file"]);
  await call("apply_patch", patchOf("*** Add File: a", "+1"));
  expect(bytes("a")).toBe("1\n");
});

describe("read_file", () => {
  it("gives a file in pages that add up to it", async () => {
    const text = Array.from({ length: 30 }, (_, line) => `line ${line + 1}\n`).join("");
    const { read } = project({ a: text });
    expect((await read("a")).text).toBe(text);
    expect((await read("a", { offset: 29, limit: 1 })).text).toBe(
      "line 29\n\n[Lines 29-29 of 30. Continue with offset 30.]",
    );
    let seen = "";
    for (let offset = 1; offset; ) {
      const [page, note] = (await read("a", { offset }, small)).text.split("\n[");
      seen += page;
      offset = Number(/offset (\d+)/.exec(note)?.[1]);
    }
    expect(seen).toBe(text);
  });

  it.each([
    ["dir", "dir is a folder. It holds:\nb\nsub/"],
    ["empty", "empty is empty."],
    ["latin", "café\n"],
    ["windows", "one\ntwo"],
    ["cafe\u0301 1", "found"],
  ])("reads %s", async (path, text) => {
    const files = { "dir/b": "", "dir/sub/c": "", empty: "", latin: raw("caf\xe9\n"), windows: "\ufeffone\r\ntwo" };
    expect((await project({ ...files, "caf\u00e9\u202f1": "found" }).read(path)).text).toBe(text);
  });

  it.each([
    ["absent", "Cannot read absent: no such file"],
    [".env", "may hold credentials"],
    ["binary", "is binary"],
    ["huge", "over the limit of 8 MiB"],
  ])("refuses %s", async (path, message) => {
    const { read, cwd } = project({ ".env": "A=1", binary: "a\0b", huge: "" });
    fs.truncateSync(join(cwd, "huge"), 8 * 1024 * 1024 + 1);
    await expect(read(path)).rejects.toThrow(message);
  });

  it("masks before it cuts, but gives a script the real text whole", async () => {
    const text = `${"x".repeat(40)}${SECRET}${"y".repeat(200)}\n`;
    const { read } = project({ a: text });
    const context = { ...small, secrets: createSecretMask([SECRET]) };
    expect((await read("a", {}, context)).text).toMatch(/x\[secret\].*too long to show whole/s);
    expect((await read("a", {}, { ...context, parentCallId: "script" })).text).toBe(text);
  });
});

describe("edit_file", () => {
  it.each([
    ["a part of a line", "a = 1;\nb = 2;\n", "2", "$& 3", "a = 1;\nb = $& 3;\n"],
    ["CRLF and a BOM", "\xef\xbb\xbfa\r\nb\r\n", "a\nb", "a\nx\nb", "\xef\xbb\xbfa\r\nx\r\nb\r\n"],
    ["mixed line ends", "a\r\nb\nc\r\n", "b\n", "x\ny\n", "a\r\nx\ny\nc\r\n"],
    ["Latin-1", "caf\xe9\nb\n", "café", "thé", "th\xe9\nb\n"],
    ["no final newline", "a\nb", "b\n", "c\n", "a\nc"],
    ["spaces at line ends", "a  \nb\nc \n", "a\nb", "a\nx", "a  \nx\nc \n"],
    ["blank lines that the quote left out", "z\n\na\n\n\nb\n\nc\n", "a\nb\n", "x\n", "z\n\nx\n\nc\n"],
    ["blank lines at the quote's edges", "z\n\na \nb\n\nc\n", "\na\n\nb\n\n", "x\n", "z\nx\nc\n"],
    ["an empty file", "", "", "new\n", "new\n"],
  ])("edits %s", async (_name, before, old, next, after) => {
    const { edit, bytes } = project({ a: raw(before) });
    expect((await edit("a", old, next)).text).toBe("Updated a.");
    expect(bytes("a")).toBe(after);
  });

  it.each([
    ["x = 1", {}, "2 times, at lines 1, 3"],
    ["  y = 22", {}, "The nearest are lines 1-3.\nx = 1\ny = 2"],
    ["", {}, "old_string is empty"],
    ["y = 2", { line: 2 }, "There is no parameter line"],
  ])("changes nothing for %j %j", async (old, more, message) => {
    const { edit, bytes } = project({ a: "x = 1\ny = 2\nx = 1\n" });
    expect(await edit("a", old, "z", more)).toMatchObject({ isError: true, text: expect.stringContaining(message) });
    expect(bytes("a")).toBe("x = 1\ny = 2\nx = 1\n");
  });

  it("does to a file with any line ends what replaceAll does to its text", () => {
    const text = (minLength) => fc.string({ unit: fc.constantFrom("a", "b", "é", "\n"), minLength, maxLength: 30 });
    fc.assert(
      fc.property(text(0), text(1), text(0), text(0), fc.constantFrom("\n", "\r\n"), (head, old, tail, next, end) => {
        fc.pre(old !== next);
        const before = `first\n${head}${old}${tail}`;
        const args = { path: "a", old_string: old, new_string: next, replace_all: true };
        const after = replaceText(Buffer.from(before.replaceAll("\n", end)), args);
        expect(after.toString()).toBe(before.replaceAll(old, next).replaceAll("\n", end));
      }),
      { numRuns: 500 },
    );
  });

  it("has the policy, the events and the diff of a patch", async () => {
    const { edit, write, workspace, bytes } = project({ a: "1\n" }, { sandbox: "read-only" });
    expect((await edit("a", "1", "2")).text).toContain("read-only. The user declined.");
    const approving = { requestApproval: async () => ({ approved: true }) };
    expect((await write(".git/hooks/pre-commit", "x", approving)).isError).toBe(true);
    const { events } = await edit("a", "1", "2", {}, approving);
    expect(events).toMatchObject([{ type: "patch.started" }, { type: "patch.completed", applied: true }]);
    expect((await workspace.endTurn({ cancelled: false })).diff).toContain("-1\n+2\n");
    expect(bytes("a")).toBe("2\n");
  });
});

describe("write_file", () => {
  it("makes files and folders, and replaces what the model wrote", async () => {
    const { write, bytes } = project();
    expect((await write("x/y", "one\r\n")).text).toBe("Created x/y.");
    expect((await write("x/y", "one\ntwo\n")).text).toBe("Updated x/y.");
    expect(bytes("x/y")).toBe("one\r\ntwo\r\n");
  });

  it("replaces only a file that was read whole and has not changed since", async () => {
    const { read, write, edit, bytes, cwd } = project({ a: "1\n2\n" });
    await edit("a", "1", "one");
    expect((await write("a", "x")).text).toContain("you have not read it");
    await read("a", { limit: 1 });
    expect((await write("a", "x")).text).toContain("you have not read all of it");
    await read("a", { offset: 2 });
    fs.appendFileSync(join(cwd, "a"), "mine\n");
    expect((await write("a", "x")).text).toContain("has changed since you read it");
    expect(bytes("a")).toBe("one\n2\nmine\n");
    await read("a");
    await edit("a", "2", "two");
    await write("a", "x");
    expect(bytes("a")).toBe("x");
  });
});

describe("a turn's diff of a file with a secret", () => {
  const context = { secrets: createSecretMask([SECRET]) };

  it("applies, and holds neither the secret nor a mask", async () => {
    const files = { a: `key = ${SECRET}\nport = 1\n` };
    const { edit, workspace, cwd } = project(files);
    await edit("a", "port = 1", "port = 2", {}, context);
    const { diff } = await workspace.endTurn({ cancelled: false });
    expect(diff).not.toMatch(/sk-made|\[secret/);
    const copy = project(files).cwd;
    gitApply(copy, diff);
    expect(snapshot(copy)).toEqual(snapshot(cwd));
  });

  it("is refused by Git where a new line holds the secret", async () => {
    const { write, workspace } = project();
    await write("a", `key = ${SECRET}\n`, context);
    const { diff } = await workspace.endTurn({ cancelled: false });
    expect(diff).toBe("diff --git a/a b/a\nnew file mode 100644\nFiles with a secret in a new line differ\n");
    expect(() => gitApply(project().cwd, diff)).toThrow();
  });
});
