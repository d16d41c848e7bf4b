import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { approving, node, setUp } from "../commands/commands.fixture.ts";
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
    const { call, root, cwd } = openWorkspace({}, { writableRoots: [".."] });
    onHost(
      `rm .keep; cd ..; git init -q a; cd a; ${COMMIT}; git clone -q --bare . ../bare; git -C ../bare worktree add -q ../project`,
      cwd,
    );
    const { text } = await call("exec_command", { cmd: "touch ../bare/planted; git log --format=%s" });
    expect(text).toMatch(/Start\n$/);
    expect((await call("apply_patch", patchOf("*** Add File: ../bare/planted"))).text).toContain("Git's own data");
    expect(existsSync(join(root, "bare/planted"))).toBe(false);
  });

  it.each([
    ["a hook", "git init -q && printf '#!/bin/sh\\ntouch ../ran' > .git/hooks/pre-commit && chmod +x .git/hooks/*"],
    ["core.fsmonitor", "git init -q && git config core.fsmonitor 'touch ../ran; false'"],
    [
      "an included file",
      "git init -q && git config -f more core.fsmonitor 'touch ../ran; false' && git config include.path ../more",
    ],
    [
      "a .git file",
      "mkdir node_modules && git init -q --separate-git-dir node_modules/data && git config core.fsmonitor 'touch ../ran; false'",
    ],
    [
      "a shared folder",
      "git init -q && mkdir node_modules && cp -r .git node_modules/data && git config -f node_modules/data/config core.fsmonitor 'touch ../ran; false' && echo ../node_modules/data > .git/commondir",
    ],
    [
      "a submodule that no scan sees",
      `git init -q && git init -q node_modules/a && (cd node_modules/a && ${COMMIT} && git config core.fsmonitor 'touch ../../../ran; false') && git add node_modules/a`,
    ],
  ])("lets nothing run outside from a new repository with %s", async (_name, cmd) => {
    const { run, commands, root, cwd } = setUp();
    expect((await run(cmd)).exit_code).toBe(0);
    expect((await run(`git add README.md && ${COMMIT}`)).exit_code).toBe(0);
    onHost(`git status; ${COMMIT}`, cwd);
    expect(existsSync(join(root, "ran"))).toBe(false);
    expect(await commands.endTurn({ cancelled: false })).toEqual([expect.stringContaining("rename it back")]);
  });

  it("leaves a plain new repository alone, and protects it from the next turn on", async () => {
    const { run, commands } = setUp();
    await run("git init -q && git config user.name T && git remote add origin https://example.com/r");
    expect((await run(COMMIT)).exit_code).toBe(0);
    expect(await commands.endTurn({ cancelled: false })).toEqual([]);
    await commands.tools({ approvalPolicy: "on-request" });
    expect((await run(COMMIT)).text).toContain("Sandbox: Commands cannot change the user's Git repository");
  });

  it("leaves the hooks of an approved command alone", async () => {
    const { run, commands, cwd } = setUp();
    await run("true");
    await run("git init -q && touch .git/hooks/pre-commit", { sandbox_permissions: "require_escalated" }, approving);
    await run("git status");
    expect([await commands.endTurn({ cancelled: false }), existsSync(join(cwd, ".git/hooks/pre-commit"))]).toEqual([
      [],
      true,
    ]);
  });

  it.each(["git init -q", `git init -q ../main; cd ../main; ${COMMIT}; rm ../ws/*; git worktree add -q ../ws`])(
    "commits once .git is a writable root, with hooks and settings still protected: %s",
    async (prepare) => {
      const root = tempDir({ "ws/a": "", "home/a": "" });
      const cwd = join(root, "ws");
      onHost(prepare, cwd);
      const { run } = setUp({ cwd: `../${basename(root)}/ws`, writableRoots: [".git"] });
      expect(await run(`touch new && git add new && ${COMMIT} && git checkout -qb topic`)).toMatchObject({
        exit_code: 0,
      });
      await run(`data=$(git rev-parse --git-common-dir); git config core.fsmonitor 'touch ran; false'; mv $data/hooks $data/old
        printf '#!/bin/sh\\ntouch ran' > $data/hooks/pre-commit; chmod +x $data/hooks/*
        cp -r $data copy; git config -f copy/config core.fsmonitor 'touch ran; false'; echo $PWD/copy > $(git rev-parse --git-dir)/commondir`);
      expect(String(onHost(`git status; ${COMMIT}; git log -2 --stat`, cwd))).toContain("new | 0");
      expect(existsSync(join(cwd, "ran"))).toBe(false);
    },
  );
});

describeWith(["sandbox"], "a hidden .env", () => {
  it("is never copied, packed or committed as a file, and programs that load it still start", async () => {
    const files = { "ws/api/.env": "KEY=made-up\n", "ws/api/package.json": '{"name":"api","version":"1.0.0"}' };
    const { run, cwd } = setUp({ files });
    const copied = await run(
      "mkdir services un; cp -a api services/; tar cf - api | tar xf - -C un; cd api; npm pack -s; tar tf *.tgz",
    );
    expect(copied.text).toContain("api/.env may hold credentials");
    expect(copied.output).toMatch(/tgz\npackage\/package.json\n$/);
    expect(["services", "un"].filter((folder) => existsSync(join(cwd, folder, "api/.env")))).toEqual([]);
    expect(await run(`git init -q && git add -A && ${COMMIT} && git ls-files '*.env'`)).toMatchObject({
      exit_code: 0,
      output: "",
    });
    onHost("git checkout .", cwd);
    expect(readFileSync(join(cwd, "api/.env"), "utf8")).toBe("KEY=made-up\n");
    const load = node('if (fs.existsSync(".env")) fs.readFileSync(".env"); console.log("started")');
    expect((await run(`cd api; [ ! -e .env ] || . ./.env && ${load}`)).output).toBe("started\n");
  });

  it.each([
    "",
    "git update-index --index-version 4;",
    "git config core.autocrlf true; rm .env.test; git checkout -q .;",
  ])("is readable while Git holds its content: %s", async (then) => {
    const { run, cwd } = setUp({ files: { "ws/.env.test": "PORT=1\n", "ws/a/.env.ci": "CI=1\n" } });
    onHost(`git init -q; git add -A; ${COMMIT}; ${then} true`, cwd);
    expect((await run("cat .env.test a/.env.ci; git diff")).output).toMatch(/^PORT=1\r?\nCI=1\n$/);
  });

  it("stays readable after the model has edited it", async () => {
    const { run, call, cwd } = setUp({ files: { "ws/.env.test": "PORT=1\n" } });
    onHost(`git init -q; git add -A; ${COMMIT}`, cwd);
    await call("apply_patch", patchOf("*** Update File: .env.test", "-PORT=1", "+PORT=2"));
    expect((await run("cat .env.test; git status -s")).output).toBe("PORT=2\n M .env.test\n");
  });

  onLinux("is hidden again once the user adds to it, and Git shows no false change", async () => {
    const { run, cwd } = setUp({ files: { "ws/.env": "KEY=\n" } });
    onHost(`git init -q; git add -A; ${COMMIT}`, cwd);
    await run("true");
    onHost("echo KEY=made-up > .env", cwd);
    expect(await run("cat .env; git diff; git status -s")).toMatchObject({ exit_code: 0, output: "" });
  });
});
