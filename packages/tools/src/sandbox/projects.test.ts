import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describeWith, which } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { runScenario } from "./run-program.fixture.ts";

/** Root's rights would hide mistakes, so root runs these as an ordinary user of a namespace. */
const AS_USER = process.getuid?.() === 0 ? "bwrap --unshare-user --uid 1000 --gid 1000 --dev-bind / /".split(" ") : [];
const START = "git init -q; git add -A; git commit -qm Start";

/** Prepares a project on the host, and expects the commands to succeed with no question, note or change at home. */
async function work(files: Record<string, string>, prepare: string, commands: string[], runtime = process.execPath) {
  const gitconfig = '[user]\nname = T\nemail = t@example.com\n[protocol "file"]\nallow = always\n';
  const root = tempDir({ "home/.gitconfig": gitconfig, ...files });
  const env = { PATH: `${root}/home/tools/bin:${process.env.PATH}`, HOME: join(root, "home") };
  const onHost = (script: string) =>
    execFileSync("sh", ["-ec", script], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  onHost(prepare);
  const home = () => onHost("find home -type f -exec cksum {} + | sort");
  const before = home();
  const results = await runScenario([...AS_USER, runtime], "sessions", {
    sessions: [{ cwd: join(root, "ws"), env, commands }],
  });
  for (const { exit_code, asked, text } of results)
    expect([exit_code, asked, /^Sandbox:/m.test(text)], text).toEqual([0, [], false]);
  expect(home()).toBe(before);
  return results.map(({ output }) => output);
}

describeWith(["sandbox"], "ordinary work, with no approval", () => {
  it("installs, tests and packs with npm", async () => {
    const files = {
      "dep/package.json": '{"name":"dep","version":"1.0.0"}',
      "dep/index.js": "module.exports = 42",
      "ws/package.json": '{"name":"app","version":"1.0.0","scripts":{"test":"node -p \\"require(\'dep\')\\""}}',
    };
    const [, tested] = await work(files, "cd ws; npm pack -s ../dep", [
      "npm install ./dep-1.0.0.tgz",
      "npm test -s && npm pack -s",
    ]);
    expect(tested).toBe("42\napp-1.0.0.tgz\n");
  }, 120_000);

  it("reads a worktree's history", async () => {
    const prepare = `cd main; ${START}; git worktree add -q ../ws`;
    expect(await work({ "main/a": "" }, prepare, ["echo x > a; git status -s; git log --format=%s"])).toEqual([
      " M a\nStart\n",
    ]);
  });

  it.each([
    ["around", "mv top ws", "echo x > sub/a; git status -s", " M sub\n"],
    ["in", "ln -s top/sub ws", "echo x > a; git status -s", " M a\n"],
  ])("works %s a submodule", async (_where, then, command, expected) => {
    const prepare = `(cd lib; ${START}); (cd top; git init -q; git submodule add -q ../lib sub; ${START}); ${then}`;
    const [output] = await work({ "lib/a": "", "top/b": "" }, prepare, [command]);
    expect(output.toUpperCase()).toBe(expected.toUpperCase());
  });
});

describeWith(["sandbox", "git-lfs"], "Git LFS", () => {
  it("gives a status after a file's time or content has changed", async () => {
    const prepare = `cd ws; git lfs install --skip-repo; git init -q; git lfs track '*.bin'; ${START}`;
    const commands = ["touch -d '1 hour ago' a.bin; git status -s", "echo changed > a.bin; git diff --name-only"];
    expect(await work({ "ws/a.bin": "large" }, prepare, commands)).toEqual(["", "a.bin\n"]);
  }, 60_000);
});

describeWith(["sandbox", "python3"], "Python", () => {
  it("runs from an environment in the home folder, and makes one in the workspace", async () => {
    const files = {
      "ws/test_pool.py": `import multiprocessing, unittest
class Pool(unittest.TestCase):
    def test_forkserver(self):
        with multiprocessing.get_context("forkserver").Pool(1) as pool:
            self.assertEqual(pool.map(abs, [-1]), [1])
`,
    };
    const commands = ["python3 -m venv --without-pip .venv && .venv/bin/python -m unittest"];
    expect((await work(files, "python3 -m venv --without-pip home/tools", commands))[0]).toContain("Ran 1 test");
  }, 60_000);
});

describeWith(["sandbox", "bun"], "under Bun", () => {
  it("confines commands", async () => {
    const files = { "ws/a/.env": "made-up", "other/a": "made-up" };
    const commands = ["echo one; echo two > /dev/stderr", 'cd a; cat .e""nv; test ! -e "$OLDPWD/."./other'];
    expect(await work(files, "true", commands, which("bun"))).toEqual(["one\ntwo\n", ""]);
  }, 60_000);
});
