import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeWith, which } from "@windlass/test-support/needs";
import { expect, it } from "vitest";
import { approving, node, setUp } from "../commands/commands.fixture.ts";

const SECRET = "made-up-credential";
const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const manyFolders = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`ws/many/${n}/file`, ""]));

describeWith(["sandbox"], "files in the sandbox", () => {
  it.each(["read-only", "workspace-write"] as const)("hides credentials under %s", async (mode) => {
    const hidden = ["home/.ssh/id", "home/.aws/credentials", "home/.netrc", "home/.codex/auth.json", "ws/state/key"];
    hidden.push(".env", "ws/.env", "ws/a/b/.env.local", "ws/odd \n'\"$(name)/.env", "ws/linked-to", "ws/private/file");
    const files = { ...Object.fromEntries(hidden.map((path) => [path, SECRET])), "ws/.env.example": "KEY=" };
    const { run, root, cwd } = setUp({ mode, files, denyRead: ["private", "state"] });
    symlinkSync("../linked-to", join(cwd, "a/.env"));
    symlinkSync("../home/.ssh/id", join(cwd, "key"));
    const { output } = await run(`cat key a/.env; grep -r made-up '${root}'; cat .env.example README.md`);
    expect(output).not.toContain(SECRET);
    expect(output).toMatch(/KEY=hello\n$/);
  });

  it("opens single entries, and reads a folder named .env", async () => {
    const files = { "home/.ssh/id": SECRET, "home/.ssh/known_hosts": "a", "ws/.env": "b", "ws/py/.env/cfg": "c" };
    const { run, root } = setUp({ files, allowRead: ["~/.ssh/known_hosts", ".env"] });
    const cmd = "exec 2>/dev/null; echo x >> ~/.ssh/known_hosts; cat ~/.ssh/id ~/.ssh/known_hosts .env py/.env/cfg";
    expect((await run(cmd)).output).toBe("abc");
    expect(read(root, "home/.ssh/known_hosts")).toBe("a");
  });

  it("writes only in the writable roots", async () => {
    const { run, root, cwd, setMode } = setUp({
      files: { "extra/file": "" },
      writableRoots: ["../extra", "../absent"],
    });
    await run("touch a ../extra/a ~/a; ln -s ../home link; touch link/b");
    const made = (name: string) => ["ws", "extra", "home"].map((folder) => existsSync(join(root, folder, name)));
    expect([made("a"), existsSync(join(root, "home/b"))]).toEqual([[true, true, false], false]);
    setMode("read-only");
    expect((await run("touch c ../extra/c ~/c; rm README.md")).exit_code).toBe(1);
    expect([made("c"), read(cwd, "README.md")]).toEqual([[false, false, false], "hello\n"]);
  });

  it("never writes Git's data, nor moves it", async () => {
    const kept = ["ws/.git/config", "ws/a/b/.git/config", "ws/tree/data/HEAD", "ws/.env"];
    const files = { ...Object.fromEntries(kept.map((path) => [path, "kept"])), "ws/tree/.git": "gitdir: data" };
    const { run, root } = setUp({ files });
    await run(`for f in .git/config a/b/.git/config tree/.git tree/data/HEAD .env; do echo x > $f; rm $f; done
      mv .git g; mv a/b a/c; mv a z; mv tree t; touch .git/new`);
    expect([...kept, "ws/tree/.git"].map((path) => read(root, path))).toEqual([
      ...kept.map(() => "kept"),
      "gitdir: data",
    ]);
    expect(existsSync(join(root, "ws/.git/new"))).toBe(false);
    const rename = node('fs.renameSync("README.md", "a/b/README.md"); fs.linkSync("a/b/README.md", "again")');
    expect(await run(rename)).toMatchObject({ exit_code: 0 });
  });

  it("protects the repository above a workspace in a writable folder", async () => {
    const { run, root } = setUp({ files: { ".git/config": "kept" }, writableRoots: [".."] });
    await run(`echo x > ../.git/config; mv '${root}' '${root}-moved'; mv ../ws ../other`);
    expect([read(root, ".git/config"), read(root, "ws/README.md")]).toEqual(["kept", "hello\n"]);
  });

  it("keeps a Windlass home in the workspace from being written or created", async () => {
    const { run, root } = setUp({ cwd: "home" });
    await run("mkdir -p .windlass; echo x > .windlass/config.toml");
    expect(existsSync(join(root, "home/.windlass/config.toml"))).toBe(false);
  });

  it("works in a workspace inside a hidden folder", async () => {
    const files = { "home/.codex/auth.json": SECRET, "home/.codex/trees/a/file": "mine" };
    const { run } = setUp({ files, cwd: "home/.codex/trees/a" });
    expect((await run("cat ../../auth.json 2>/dev/null; cp file copy && cat copy")).output).toBe("mine");
  });

  it("notices entries that come and go between commands", async () => {
    const { run, cwd, root } = setUp({ files: { "ws/a/file": "", "ws/.env": SECRET } });
    await run("true");
    rmSync(join(cwd, ".env"));
    writeFileSync(join(cwd, "a/.env"), SECRET);
    mkdirSync(join(cwd, "a/.git"));
    writeFileSync(join(root, "home/.netrc"), SECRET);
    expect((await run("touch a/.git/new; cat a/.env ~/.netrc")).output).not.toContain(SECRET);
    expect([existsSync(join(cwd, ".env")), existsSync(join(cwd, "a/.git/new"))]).toEqual([false, false]);
  });

  it("keeps hiding what the user replaces", async () => {
    const { run, cwd, root } = setUp({ files: { "ws/.env": "", "home/.aws/credentials": "" } });
    await run("true");
    rmSync(join(cwd, ".env"));
    writeFileSync(join(cwd, ".env"), SECRET);
    expect((await run("cat .env")).output).not.toContain(SECRET);
    rmSync(join(root, "home/.aws"), { recursive: true });
    mkdirSync(join(root, "home/.aws"));
    writeFileSync(join(root, "home/.aws/credentials"), SECRET);
    expect((await run("cat ~/.aws/credentials")).output).not.toContain(SECRET);
  });

  it("applies the same rules with a terminal", async () => {
    const { run, cwd } = setUp({ files: { "ws/.env": SECRET, "ws/.git/config": "kept" } });
    const { output } = await run("tty; cat .env; echo x > .git/config; cat README.md", { tty: true });
    expect(output).toMatch(/^\/dev\/.*hello\r\n$/s);
    expect([output.includes(SECRET), read(cwd, ".git/config")]).toEqual([false, "kept"]);
  });

  it("notices them in a large workspace after a turn or an approved command", async () => {
    const { run, cwd, commands } = setUp({ files: manyFolders });
    await run("true");
    writeFileSync(join(cwd, "many/7/.env"), SECRET);
    await commands.tools({ approvalPolicy: "never" });
    expect((await run("cat many/7/.env")).output).not.toContain(SECRET);
    await run("cp many/7/.env many/8/.env", { sandbox_permissions: "require_escalated" }, approving);
    expect((await run("cat many/8/.env")).output).not.toContain(SECRET);
    expect(read(cwd, "many/8/.env")).toBe(SECRET);
    writeFileSync(join(cwd, ".env.local"), SECRET);
    expect((await run("cat .env.local")).output).not.toContain(SECRET);
  });

  it("keeps a file hidden in a folder that cannot be searched", async () => {
    const { run, cwd } = setUp({ files: { "ws/a/.env": SECRET } });
    await run("chmod 000 a");
    const { output } = await run("chmod 755 a; cat a/.env");
    chmodSync(join(cwd, "a"), 0o755);
    expect(output).not.toContain(SECRET);
  });

  it.runIf(process.getuid?.() === 0)("works for root beside another user's closed folder", async () => {
    const { run, cwd } = setUp({ files: { "ws/theirs/.env": SECRET } });
    chownSync(join(cwd, "theirs"), 4321, 4321);
    chmodSync(join(cwd, "theirs"), 0o700);
    const { output } = await run("cat theirs/.env README.md");
    expect([output.includes(SECRET), output.endsWith("hello\n")]).toEqual([false, true]);
  });

  it("moves scratch folders that cannot be written", async () => {
    const { run } = setUp({ mode: "read-only", env: { TMPDIR: "/var/empty", GOCACHE: "/var/empty/go" } });
    expect(await run('touch "$TMPDIR/file" && mkdir -p "$GOCACHE"')).toMatchObject({ exit_code: 0 });
  });

  it("takes no host-side program from the workspace or a relative PATH entry", async () => {
    const names = ["bwrap", "nsenter", "setsid", "cat", "mkfifo", "bash"];
    const files = Object.fromEntries(names.map((name) => [`ws/bin/${name}`, '#!/bin/sh\n: > "$0.ran"\n']));
    const { run, cwd, root, env } = setUp({ files });
    for (const name of names) chmodSync(join(cwd, "bin", name), 0o755);
    symlinkSync(join(cwd, "bin"), join(root, "home/bin"));
    Object.assign(env, { PATH: `bin:.::${cwd}/bin:${root}/home/bin:${env.PATH}`, SHELL: join(cwd, "bin/bash") });
    expect((await run("echo ok")).output).toBe("ok\n");
    expect((await run("echo ok", { tty: true })).output).toBe("ok\r\n");
    expect((await run("echo ok", { shell: "bin/bash" })).isError).toBe(true);
    expect(names.filter((name) => existsSync(join(cwd, "bin", `${name}.ran`)))).toEqual([]);
  });

  it.each(["read-only", "workspace-write"] as const)("lets ordinary work succeed under %s", async (mode) => {
    const files = {
      "ws/pkg/package.json": JSON.stringify({ scripts: { test: "node test.js" } }),
      "ws/pkg/test.js": 'console.log(String(require("child_process").execSync("echo passed | cat")))',
      "ws/pkg/main.c": "int main(void) { return 0; }\n",
      "ws/pkg/.env.test": "PORT=1\n",
      "home/.npmrc": "fund=false\n",
    };
    const { run, cwd, env } = setUp({ mode, files, cwd: "ws/pkg", env: { npm_config_update_notifier: "false" } });
    const commit = "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm Start";
    execFileSync("sh", ["-c", `${commit} && echo more >> README.md`], { cwd: join(cwd, ".."), env });
    expect(await run("git status --short && git diff")).toMatchObject({
      exit_code: 0,
      output: expect.stringContaining("+more"),
    });
    expect(await run("npm test")).toMatchObject({ exit_code: 0, output: expect.stringContaining("passed") });
    const file = (await run('f=$(mktemp) && echo kept > "$f" && printf %s "$f"')).output;
    expect((await run(`cat '${file}'`)).output).toBe("kept\n");
    if (which("cc")) expect(await run(`cc main.c -o '${file}.out' && '${file}.out'`)).toMatchObject({ exit_code: 0 });
  });
});
