import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { describeWith } from "@windlass/test-support/needs";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { approving, node, setUp } from "../commands/commands.fixture.ts";
import { patchOf } from "../patch/tree.fixture.ts";

const SECRET = "made-up-credential";
const onLinux = it.runIf(process.platform === "linux");
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

function approver() {
  const requests: unknown[] = [];
  return { requests, requestApproval: async (request) => ({ approved: requests.push(request) > 0 }) };
}

describeWith(["sandbox"], "what a command sees", () => {
  const outside = { "other/.env": SECRET, "other/src/a": "theirs", "home/.bashrc": "profile", "home/.ssh/id": SECRET };

  it.each(["read-only", "workspace-write"] as const)("is no other project and no profile under %s", async (mode) => {
    const { run, root } = setUp({ mode, files: outside });
    const { output, text } = await run(`cat ../other/src/a ${root}/home/.bashrc ../other/.env`);
    expect(output).not.toMatch(/theirs|profile|made-up/);
    expect(text).toContain(`request_access "${root}/other/src"`);
    expect(text).toContain(`request_access "${root}/home/.bashrc"`);
    expect(text).toContain("other/.env may hold credentials");
    expect((await run("cat README.md missing; ls /usr /tmp; cd /; cd ..")).text).not.toContain("Sandbox:");
  });

  it("includes a folder after one approval, for every tool, but not the credentials in it", async () => {
    const { run, call, root, cwd } = setUp({ files: outside });
    const approval = approver();
    expect((await run("touch ran", { request_access: "../other" })).text).toContain("did not run");
    expect((await run("true", { request_access: "~/.ssh" }, approval)).text).toContain("may hold credentials");
    expect((await run("cat ../other/src/a", { request_access: "../other" }, approval)).output).toBe("theirs");
    const { output } = await run(
      "touch ../other/new; cat ../other/.env ../other/src/a",
      { request_access: "../other/src" },
      approval,
    );
    expect([output.endsWith("theirs"), output.includes(SECRET)]).toEqual([true, false]);
    await expect(call("view_image", { path: "../other/src/a" }, approval)).rejects.toThrow(/PNG/);
    expect(approval.requests).toEqual([{ kind: "read", path: join(root, "other") }]);
    expect([existsSync(join(root, "other/new")), existsSync(join(cwd, "ran"))]).toEqual([false, false]);
  });

  it("is the whole disk but the credentials with the wide view", async () => {
    const { run } = setUp({ files: outside, allowRead: ["/"] });
    expect((await run("cat ~/.ssh/id 2>/dev/null; test -d /var/lib && echo wide")).output).toBe("wide\n");
  });

  it("is nothing of another tenant's, not even through a link or a .git file", async () => {
    const root = tempDir({
      "a/x": "",
      "b/code": SECRET,
      "b/.git/HEAD": SECRET,
      "b/.git/objects/x": "",
      "store/b": SECRET,
    });
    const [a, b] = ["a", "b"].map((name) => setUp({ cwd: `../${basename(root)}/${name}` }));
    const { output: theirTmp } = await b.run(`echo ${SECRET} | tee $TMPDIR/note ~/note >/dev/null; printf %s $TMPDIR`);
    await a.run(
      "ln -s ../b link; mkdir -p sub; echo 'gitdir: ../../b/.git' > sub/.git; echo 'gitdir: ../b/.git' > .git",
    );
    for (const session of [a, setUp({ cwd: `../${basename(root)}/a` })]) {
      const { output } = await session.run(
        `grep -rs made-up link/ '${root}' '${theirTmp}' /tmp /var/tmp /dev/shm ~; echo done`,
      );
      expect(output).toBe("done\n");
      await expect(session.call("view_image", { path: `${theirTmp}/note` })).rejects.toThrow("hides it");
    }
    await b.commands.close();
    expect(existsSync(theirTmp)).toBe(false);
  });

  onLinux("has a /tmp of its own, which the file tools share", async () => {
    const theirs = tempDir({ file: "kept" });
    const { run, call } = setUp();
    const name = `/tmp/${basename(theirs)}-own`;
    await run(`rm -r '${theirs}'; mkdir -p '${theirs}'; echo x > '${theirs}/file'; echo one > ${name}`);
    await call("apply_patch", patchOf(`*** Update File: ${name}`, "-one", "+two"));
    expect((await run(`cat ${name}; cd /tmp && cat "$TMPDIR/${basename(name)}"`)).output).toBe("two\ntwo\n");
    expect([read(theirs, "file"), existsSync(name)]).toEqual(["kept", false]);
  });

  onLinux("writes in an added folder of the host's /tmp, and cannot be given another session's files", async () => {
    const theirs = tempDir();
    const { output: note } = await setUp().run(`echo ${SECRET} > $TMPDIR/note; printf %s $TMPDIR/note`);
    const { run } = setUp({ env: { TMPDIR: "/tmp" }, writableRoots: [theirs], readableRoots: [dirname(note)] });
    expect((await run(`touch '${theirs}/made'; cat '${note}'`)).output).not.toContain(SECRET);
    expect(existsSync(join(theirs, "made"))).toBe(true);
  });

  onLinux("can change the user's caches only for the session, and sees what is added to them", async () => {
    const { run, root } = setUp({ files: { "home/.m2/repository/a": "old", "home/.cache/private/a": SECRET } });
    const cmd = "cd ~/.m2/repository; cat a; echo new > a; mkdir -p ~/.cache/new && ls ~/.cache; cat later 2>/dev/null";
    expect((await run(cmd)).output).toBe("oldnew\n");
    await run("echo added > ~/.m2/repository/later", { sandbox_permissions: "require_escalated" }, approving);
    expect((await run("cd ~/.m2/repository; cat a later")).output).toBe("new\nadded\n");
    expect([read(root, "home/.m2/repository/a"), readdirSync(join(root, "home/.cache"))]).toEqual(["old", ["private"]]);
  });

  it("gets package managers' mirrors without their credentials", async () => {
    const files = {
      "home/.npmrc": `registry=https://me:${SECRET}@npm.test/\n//npm.test/:_authToken=${SECRET}\n`,
      "home/.m2/settings.xml": `<settings><mirrors>maven.test</mirrors><servers>\n${SECRET}\n</servers></settings>\n`,
      "home/.cargo/config.toml": `[registries.own]\nindex = "https://cargo.test"\ntoken = "${SECRET}"\n`,
    };
    const { output } = await setUp({ files }).run("cat ~/.npmrc ~/.m2/settings.xml ~/.cargo/config.toml");
    expect(output).toMatch(/npm\.test.*maven\.test.*cargo\.test/s);
    expect(output).not.toContain(SECRET);
  });

  onLinux("is not led astray by a link that a command leaves in its home", async () => {
    const { run, commands } = setUp({ files: { "home/.npm/_cacache/a": "cached" } });
    await run("mv ~/.npm ~/moved && mkdir ~/trap && ln -s /usr/lib ~/trap/_cacache && ln -s trap ~/.npm");
    await commands.tools({ approvalPolicy: "never" });
    expect((await run("cat ~/.npm/_cacache/a; test -e /usr/lib/a || echo ' only'")).output).toBe("cached only\n");
  });

  it("can use Unix sockets of its own", async () => {
    const script = `const path = os.tmpdir() + "/own.sock";
      net.createServer((socket) => socket.end("own")).listen(path, () => net.connect(path).on("data", (data) => {
        console.log(String(data)); process.exit(); }))`;
    expect((await setUp().run(node(script))).output).toBe("own\n");
  });

  onLinux.each([false, true])(
    "hides 1,800 .env files and protects 300 repositories (tty: %s)",
    async (tty) => {
      const entries = Array.from({ length: 1800 }, (_, at) => [`ws/p ${at % 40}/${at}/.env`, SECRET]);
      const repositories = Array.from({ length: 300 }, (_, at) => [`ws/r/${at}/.git/HEAD`, "kept"]);
      const { run, cwd } = setUp({
        files: Object.fromEntries([...entries, ...repositories]),
        env: { LD_MADE_UP: "set" },
      });
      const cmd = `exec 2>/dev/null; cat p*/*/.env; echo x > r/7/.git/HEAD; mv 'p 7' node_modules; unshare -U true && echo free
      touch new; echo $LD_MADE_UP $(id -u) $(grep -E '^(CapEff|CapPrm|Seccomp):' /proc/self/status) $(ls -l /proc/self/fd | grep -c -e mnt: -e user:)`;
      const { output } = await run(cmd, { tty });
      expect(output.trim()).toBe(
        `set ${process.getuid()} CapPrm: ${"0".repeat(16)} CapEff: ${"0".repeat(16)} Seccomp: 2 0`,
      );
      expect([read(cwd, "r/7/.git/HEAD"), existsSync(join(cwd, "p 7/7")), existsSync(join(cwd, "new"))]).toEqual([
        "kept",
        true,
        true,
      ]);
    },
    60_000,
  );

  it("runs without HOME", async () => {
    const { run, cwd } = setUp({ env: { HOME: undefined }, home: undefined });
    writeFileSync(join(cwd, ".env"), SECRET);
    expect((await run("cat .env README.md")).output).toMatch(/^(cat: .*\n)?hello\n$/);
  });
});
