import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { expect, it } from "vitest";
import { setUp } from "../commands/commands.fixture.ts";
import { patchOf } from "../patch/tree.fixture.ts";
import { openWorkspace } from "../workspace/workspace.fixture.ts";

const onLinux = it.runIf(process.platform === "linux");
const COMMIT = "git -c user.name=T -c user.email=t@example.com commit -q --allow-empty -m Start";
const onHost = (script: string, cwd: string) =>
  execFileSync("sh", ["-ec", script], { cwd, env: { PATH: process.env.PATH, HOME: join(cwd, "../home") } });

describeWith(["sandbox"], "Git in the sandbox", () => {
  onLinux.each(["read-only", "workspace-write"] as const)("has no credentials under %s", async (mode) => {
    const files = {
      "home/.gitconfig":
        '\ufeff[url "https://made-up-1@example.com/"]\r\n\tinsteadOf = ex:\r\n[include]\r\npath = ~/more\r\n',
      "home/more":
        '[github] token = made-\\\nup-2\n[user]\n\tname = Zoë\n[includeIf "onbranch:none"]\n\tpath = .git-credentials\n',
      "home/.git-credentials": "https://me:pw@made-up-3.example.com\n",
      "home/.config/git/config": '[alias]\n\tx = "!f() { \\\n\ttoken=1; }; f"\n',
      "ws/ci.config": "[http]\n\textraheader = AUTHORIZATION: basic made-up-4\n",
    };
    const { run, cwd } = setUp({ mode, files });
    onHost(
      `git init -q; git remote add origin https://me:made-up-5@example.com/r; git remote add ssh ssh://git@example.com/r
      git config "includeIf.gitdir:$PWD/.git.path" "$PWD/ci.config"
      git init -q --bare .git/modules/a/b; git -C .git/modules/a/b config http.extraHeader made-up-6`,
      cwd,
    );
    for (const tty of [false, true]) {
      const { output } = await run("git status -s && git config -l && grep -r -e made- -e up-2 . ~", { tty });
      expect(output).not.toMatch(/made-|up-2/);
      expect(output).toMatch(/README.*name=Zoë.*url=https:\/\/example.com\/r.*url=ssh:\/\/git@example.com\/r/s);
    }
    onHost("git remote set-url origin https://made-up-7@example.com/new", cwd);
    expect((await run("git remote get-url origin")).output).toBe("https://example.com/new\n");
    expect(readFileSync(join(cwd, ".git/config"), "utf8")).toContain("made-up-7");
  });

  it("has those that settings open", async () => {
    const { run, cwd } = setUp({ allowRead: [".git/config"] });
    onHost("git init -q; git remote add origin https://made-up@example.com/r", cwd);
    expect((await run("git remote get-url origin")).output).toContain("made-up@");
  });

  it("cannot change the repository that a worktree belongs to", async () => {
    const { call, root, cwd } = openWorkspace({}, { excludeSlashTmp: false, writableRoots: [".."] });
    onHost(
      `rm .keep; cd ..; git init -q a; cd a; ${COMMIT}; git clone -q --bare . ../bare; git -C ../bare worktree add -q ../project`,
      cwd,
    );
    const { text } = await call("exec_command", { cmd: "touch ../bare/planted; git log --format=%s" });
    expect(text).toMatch(/Start\n$/);
    expect((await call("apply_patch", patchOf("*** Add File: ../bare/planted"))).text).toContain("Git's own data");
    expect(existsSync(join(root, "bare/planted"))).toBe(false);
  });

  onLinux("is reported at the end of the turn where a command has made a new .git", async () => {
    const { call, workspace, warnings, cwd } = openWorkspace({ "project/old/.git/HEAD": "" });
    for (const cmd of ["mkdir -p a/b; echo 'gitdir: ../x' > a/b/.git", "true"]) {
      await call("exec_command", { cmd });
      await workspace.endTurn({ cancelled: false });
      expect(warnings).toEqual([expect.stringContaining(`${cwd}/a/b/.git is new`)]);
    }
  });
});
