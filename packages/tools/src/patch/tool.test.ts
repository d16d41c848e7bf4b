import fs from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openWorkspace } from "../workspace/workspace.fixture.ts";
import { patchOf, snapshot } from "./tree.fixture.ts";

const SECRET = "made-up-credential-0001";
const FILES = {
  "project/a": "1\n",
  "project/b": "2\n",
  "project/.env": `TOKEN=${SECRET}\n`,
  "project/.git/config": "[core]\n",
  "user/.ssh/id_ed25519": `${SECRET}\n`,
  "user/.windlass/config.toml": `key = "${SECRET}"\n`,
  "outside/c": "3\n",
};

function approver(answer = () => ({ approved: true })) {
  const requests = [];
  return { requests, requestApproval: async (request) => requests.push(request) && answer() };
}

it("applies a patch, and reports it to the model and in events", async () => {
  const { cwd, call } = openWorkspace(FILES);
  const patch = patchOf(
    "*** Delete File: b",
    "*** Update File: a",
    "*** Move to: z",
    "-1",
    "+9",
    "*** Add File: n",
    "+new",
  );
  const { text, events, value } = await call("apply_patch", { input: patch });
  expect(text).toMatch(
    /^Exit code: 0\nWall time: [\d.]+ seconds\nOutput:\nSuccess. Updated the following files:\nA n\nM z\nD b\n$/,
  );
  expect(value).toEqual({});
  const changes = [
    { path: join(cwd, "b"), kind: "delete" },
    { path: join(cwd, "a"), kind: "update", movedTo: join(cwd, "z") },
    { path: join(cwd, "n"), kind: "add" },
  ];
  const diff = [
    "diff --git a/b b/b\ndeleted file mode 100644\n--- a/b\n+++ /dev/null\n@@ -1 +0,0 @@\n-2\n",
    "diff --git a/a b/z\nrename from a\nrename to z\n--- a/a\n+++ b/z\n@@ -1 +1 @@\n-1\n+9\n",
    "diff --git a/n b/n\nnew file mode 100644\n--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+new\n",
  ].join("");
  expect(events).toEqual([
    { type: "patch.started", changes, diff },
    { type: "patch.completed", changes, applied: true },
  ]);
});

it("accepts the example in its own description", async () => {
  const source = 'def greet():\n    name = ask()\n    print("hi")\n';
  const { cwd, start, call } = openWorkspace({ "project/src/app.py": source, "project/old.txt": "" });
  const [example] = /\*\*\* Begin Patch.*\*\*\* End Patch/s.exec((await start()).tools[2].spec.description);
  await call("apply_patch", example);
  expect(snapshot(cwd)["src/app.py"]).toBe(source.replace('"hi"', '"hi", name'));
});

it("gives a failed check as a result with its hint, and no events", async () => {
  expect(await openWorkspace(FILES).call("apply_patch", patchOf("*** Add File: a"))).toMatchObject({
    isError: true,
    events: [],
    text: expect.stringMatching(/^apply_patch verification failed: a already exists\. Use /),
  });
});

it("applies patches that arrive as parallel commands one after the other", async () => {
  const { cwd, call } = openWorkspace({ "project/sub/a": "1\n2\n" });
  const heredoc = (line) =>
    `cd sub && apply_patch <<'EOF'\n${patchOf("*** Update File: a", `-${line}`, `+${line}0`)}EOF`;
  await Promise.all([1, 2].map((line) => call("exec_command", { cmd: heredoc(line) })));
  expect(snapshot(cwd)["sub/a"]).toBe("10\n20\n");
});

it("writes nothing once the turn is cancelled", async () => {
  const { cwd, call } = openWorkspace(FILES);
  const { isError } = await call("apply_patch", patchOf("*** Delete File: a"), { signal: AbortSignal.abort() });
  expect([isError, snapshot(cwd).a]).toEqual([true, "1\n"]);
});

describe("the policy", () => {
  it.each([
    ["*** Update File: .env", "-TOKEN=made-up"],
    ["*** Delete File: .env"],
    ["*** Update File: .env", "*** Move to: plain"],
    ["*** Update File: key", "-made-up"],
    ["*** Update File: ssh/id_ed25519", "-made-up"],
    ["*** Update File: ../user/.windlass/config.toml", "-key"],
    ["*** Update File: .git/config", "+x"],
    ["*** Add File: git/hooks/pre-commit", "+x"],
    ["*** Add File: nested/.git", "+gitdir: .."],
    ["*** Update File: b", "*** Move to: .git/b"],
  ])("rejects %s %s without asking or showing the file", async (...lines) => {
    const { root, cwd, call } = openWorkspace(FILES);
    fs.symlinkSync("../user/.ssh/id_ed25519", join(cwd, "key"));
    fs.symlinkSync("../user/.ssh", join(cwd, "ssh"));
    fs.symlinkSync(".git", join(cwd, "git"));
    const before = [snapshot(root), snapshot(join(cwd, ".git"))];
    const approval = approver();
    const output = await call("apply_patch", patchOf("*** Delete File: a", ...lines), approval);
    expect(output.text).toMatch(/^patch rejected: /);
    expect(JSON.stringify(output)).not.toContain(SECRET);
    expect(approval.requests).toEqual([]);
    expect([snapshot(root), snapshot(join(cwd, ".git"))]).toEqual(before);
  });

  it("asks to read a file outside the workspace before it looks at it", async () => {
    const { root, call } = openWorkspace(FILES);
    const patch = patchOf("*** Update File: ../outside/c", "-3", "+three");
    const denied = await call("apply_patch", patch);
    expect([denied.text, denied.events]).toEqual([expect.stringMatching(/hides it\. The user declined\.$/), []]);
    const approval = approver();
    await call("apply_patch", patch, approval);
    expect(approval.requests).toMatchObject([{ kind: "read", path: join(root, "outside") }, { kind: "patch" }]);
  });

  it("asks once about a patch that leaves the workspace, and shows the real paths", async () => {
    const { root, cwd, call } = openWorkspace(FILES, { readableRoots: ["../outside"] });
    fs.symlinkSync("../outside/c", join(cwd, "c"));
    const patch = patchOf("*** Delete File: a", "*** Update File: c", "-3", "+three");
    const before = snapshot(root);
    const denied = await call("apply_patch", patch);
    expect(denied.text).toMatch(/^patch rejected: .*outside the writable folders\. The user declined\.$/);
    expect(denied.events.at(-1)).toMatchObject({ type: "patch.completed", applied: false });
    expect(snapshot(root)).toEqual(before);

    const approval = approver();
    await call("apply_patch", patch, approval);
    const paths = [join(cwd, "a"), join(root, "outside/c")];
    expect(approval.requests).toMatchObject([{ kind: "patch", paths, diff: expect.stringContaining("-3\n+three\n") }]);
    expect(snapshot(root)["outside/c"]).toBe("three\n");
  });

  it("keeps an edit that was made while it asked", async () => {
    const { cwd, call, workspace } = openWorkspace(FILES, { sandbox: "read-only" });
    const approval = approver(() => {
      fs.appendFileSync(join(cwd, "a"), "mine\n");
      return { approved: true };
    });
    const { text } = await call("apply_patch", patchOf("*** Update File: a", "-1"), approval);
    expect(text).toContain("it has changed since the patch was checked. No file was changed.");
    expect(snapshot(cwd).a).toBe("1\nmine\n");
    expect(await workspace.endTurn({ cancelled: false })).toBeUndefined();
  });

  it("shows a readable diff of a Latin-1 file", async () => {
    const { call } = openWorkspace({ "project/a": Buffer.from("caf\xe9\n1\n", "latin1") });
    const { events } = await call("apply_patch", patchOf("*** Update File: a", "-1"));
    expect(events[0].diff).toContain(" caf\ufffd\n-1\n");
  });

  it("allows anything under full access", async () => {
    const { root, call } = openWorkspace(FILES, { sandbox: "danger-full-access" });
    await call("apply_patch", patchOf("*** Update File: ../outside/c", "-3"));
    expect(snapshot(root)["outside/c"]).toBe("");
  });
});
