import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { tempDir } from "@windlass/test-support/temp";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { open, serve, settingsOf } from "../sdk.fixture.ts";
import { missingPrefixes } from "./allowances.ts";
import { findRestriction } from "./restrictions.ts";

const rule = (decision, ...prefix) => ({ decision, prefix });
const NO_PUSH = [rule("forbid", "git", "push")];
function gitRepo(files = {}) {
  const cwd = tempDir(files);
  execFileSync("git", ["init", "-q"], { cwd });
  return cwd;
}
const missing = (command, more = {}, { cwd = gitRepo(), ...request } = {}) =>
  missingPrefixes(
    { kind: "command", command, cwd, ...request },
    { rules: [], prefixes: [], folders: existsSync(cwd) ? [cwd] : [], env: { PATH: process.env.PATH }, ...more },
  );

describe("a forbidden command", () => {
  it.each([
    "git push",
    "true && git push origin main",
    "A=1 git push >log 2>&1",
    ">log g'it' pu\\sh",
    "/usr/bin/git -C dir --no-pager push",
    'echo "$(git push)"',
    "cat <<E\n`git push`\nE",
    "f() { git push; }; for x in 1; do (f) & done",
    "env -i A=1 nice -n 5 timeout 9 git push",
    "env -S'git push'",
    "sudo -u me bash -ec 'ls; eval git push'",
    "sh <<E\ngit push\nE",
    "find . -exec git push ';'",
    "trap 'git push' EXIT",
  ])("is found in %j", (script) => {
    expect(findRestriction(script, NO_PUSH)?.isCertain).toBe(true);
  });

  it.each([
    "git $X",
    "$GIT push",
    "git {push,origin}",
    "echo push | xargs git",
    "echo git push | sh",
    'bash -c "$X"',
    "git 'push",
  ])("may be in %j", (script) => expect(findRestriction(script, NO_PUSH)?.isCertain).toBe(false));

  it.each([
    "git commit -m push",
    "echo git push",
    "git stash push",
    "git add *",
    "A=1",
    "bash test.sh",
    "find . -name $X",
  ])("is not in %j", (script) => expect(findRestriction(script, NO_PUSH)).toBeUndefined());

  it("is found when its option comes last, and outranks a rule that asks", () => {
    const rules = [rule("prompt", "git"), rule("forbid", "git", "push", "--force")];
    expect(findRestriction("git push origin main --force", rules)?.rule).toBe(rules[1]);
    expect(findRestriction("git push origin main", rules)?.rule).toBe(rules[0]);
  });

  it("is never hidden or allowed by any nesting", () => {
    const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
    const wrappers = fc.constantFrom(
      (s) => `git add . && { ${s}; }`,
      (s) => `git add "$( ${s})"`,
      (s) => `git add .\n${s}`,
      (s) => `A=1 sh -c ${quoted(s)} 2>&1`,
      (s) => `command eval ${quoted(s)}`,
      (s) => `if ${s}; then git add .; fi`,
    );
    const allowed = [rule("allow", "git", "add")];
    fc.assert(
      fc.property(fc.array(wrappers, { maxLength: 6 }), (layers) => {
        const script = layers.reduce((inner, wrap) => wrap(inner), "git push");
        expect(findRestriction(script, NO_PUSH)?.isCertain).toBe(true);
        expect(missing(script, { rules: allowed })).toBeUndefined();
      }),
    );
  });
});

describe("an allowed prefix", () => {
  const rules = [rule("allow", "git", "commit"), rule("allow", "npm", "test")];

  it.each(["git commit -m 'a; $(b)'", "npm test 2>&1 && git commit -a >/dev/null"])("covers %j", (script) => {
    expect(missing(script, { rules })).toEqual([]);
  });

  it.each([
    "git commit; rm x",
    "git commit | sh",
    'git commit -m "$(id)"',
    "git commit > ~/.bashrc",
    "GIT_EDITOR=x git commit",
    "git -c core.editor=x commit",
    "./git commit",
    "env git commit",
    "git commit &",
    "git commit *",
    "git() { x; }; git commit",
    "git commit <<E\nx\nE",
    "git commitx",
    "# nothing",
  ])("does not cover %j", (script) => expect(missing(script, { rules })).toBeUndefined());

  it("does not cover another kind of shell, or what a stricter rule names", () => {
    expect(missing("git commit", { rules }, { shell: "/usr/bin/fish" })).toBeUndefined();
    expect(
      missing("git commit --amend", { rules: [...rules, rule("prompt", "git", "commit", "--amend")] }),
    ).toBeUndefined();
  });

  it.each([
    [{ ".git/hooks/pre-commit": "npm test" }, undefined],
    [{ ".git/config": "[core]\nhooksPath = .husky/_\n" }, undefined],
    [
      { ".git/hooks/post-commit": '#!/bin/sh\ncommand -v git-lfs >/dev/null || exit 2\ngit lfs post-commit "$@"\n' },
      [],
    ],
  ])("does not cover Git where a hook could run the model's code: %j", (files, expected) => {
    expect(missing("git commit", { prefixes: [["git", "commit"]] }, { cwd: gitRepo(files) })).toEqual(expected);
  });

  it("is offered for each part that needs one", () => {
    expect(missing("git add -A && git commit -m x")).toEqual([
      ["git", "add"],
      ["git", "commit"],
    ]);
    expect(missing("git add -A && git commit -m x", { prefixes: [["git", "add"]] })).toEqual([["git", "commit"]]);
  });

  it.each([
    "bash x",
    "python3 x.py",
    "node -e 1",
    "npm run x",
    "make",
    "git rebase -x x",
    "git fetch",
    "git commit -aF key",
  ])("is never offered for %j", (script) => expect(missing(script)).toBeUndefined());
});

describe("a session", () => {
  const call = (cmd, more = {}) => ({ calls: [{ name: "exec_command", arguments: { cmd, ...more } }] });
  const outside = (cmd, more = {}) => call(cmd, { sandbox_permissions: "require_escalated", ...more });
  const TOML = ["allow", "prompt", "forbid"]
    .map((word) => `[[rules]]\nprefix = ["touch", "${word}"]\ndecision = "${word}"\n`)
    .join("");

  async function start(script, options) {
    const server = await serve([...script, "ok"]);
    const asked = [];
    const approve = (request) => asked.push(request) > 0;
    const session = await open({ baseUrl: server.baseUrl, model: "gpt-5.5", approve, ...options });
    const made = (name) => existsSync(join(session.info.cwd, name));
    return { session, asked, made, server };
  }

  it("follows [[rules]] with no sandbox too, also after its middleware is replaced", async () => {
    const script = [call("touch forbid"), call("touch prompt"), call("touch other")];
    const { session, asked, made, server } = await start(script, {
      settings: await settingsOf(TOML),
      sandbox: "danger-full-access",
    });
    session.update({ middleware: [] });
    await session.run("Go");
    expect(["forbid", "prompt", "other"].map(made)).toEqual([false, true, true]);
    expect(asked).toMatchObject([{ command: "touch prompt", ruleOnly: true }]);
    expect(server.requests[1].raw).toContain("rules forbid commands that start with `touch forbid`");
  });

  it("asks once for a command that both a rule and the sandbox ask about, and not for an allowed one", async () => {
    const { session, asked, made } = await start([outside("touch allow"), outside("touch prompt")], {
      settings: await settingsOf(TOML),
    });
    await session.run("Go");
    expect(["allow", "prompt"].map(made)).toEqual([true, true]);
    expect(asked.map(({ command, ruleOnly }) => [command, ruleOnly])).toEqual([["touch prompt", undefined]]);
  });

  it("keeps a prefix for the project's own folder in later sessions, until it is forgotten", async () => {
    const [settings, cwd] = [await settingsOf(), gitRepo()];
    mkdirSync(join(cwd, "sub"));
    const questions = async (options, more = {}) => {
      const { session, asked } = await start([outside("git tag", more)], { settings, cwd, ...options });
      await session.run("Go");
      return asked.length;
    };
    const { projectRules } = (await start([], { settings, cwd })).session;
    projectRules.allow(["git", "tag"]);
    expect(await questions({})).toBe(0);
    expect(await questions({}, { workdir: "sub" })).toBe(1);
    expect(await questions({ cwd: gitRepo() })).toBe(1);
    expect(await questions({ rules: false })).toBe(1);
    expect(await questions({ env: { ...settings.env, PATH: `${cwd}/.venv/bin:${process.env.PATH}` } })).toBe(1);
    projectRules.forget(["git", "tag"]);
    expect(await questions({})).toBe(1);
  });

  it.each([
    'prefix = ["git push"]\ndecision = "forbid"',
    'prefix = []\ndecision = "allow"',
    'prefix = ["a"]\ndecision = "deny"',
  ])("refuses the rule %j", (text) =>
    expect(settingsOf(`[[rules]]\n${text}`)).rejects.toThrow("must be a list of rules"),
  );
});
