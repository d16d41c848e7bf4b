import { symlinkSync } from "node:fs";
import { join } from "node:path";
import type { SandboxMode } from "@windlass/protocol";
import { tempDir } from "@windlass/test-support/temp";
import { expect, it } from "vitest";
import { createPolicy, type SandboxOptions } from "./policy.ts";

function setUp(options: Partial<SandboxOptions> = {}) {
  const root = tempDir({
    "home/.ssh/id": "",
    "home/.ssh/known_hosts": "",
    "outside/deep/file": "",
    "ws/.env": "",
    "ws/.git/config": "",
    "ws/py/.env/bin/python": "",
    "ws/linked/.git": "gitdir: data\n",
    "ws/linked/data/HEAD": "",
    "ws/settings/plain": "",
  });
  const cwd = join(root, "ws");
  const links = {
    key: "../home/.ssh/id",
    out: "../outside/deep",
    dangling: "../outside/new",
    hooks: ".git/hooks",
    loop: "loop",
    "py/.env.local": "../settings/plain",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, join(cwd, name));
  const env = { HOME: join(root, "home"), KUBECONFIG: join(cwd, "kube"), ...options.env };
  const defaults = { cwd, mode: "workspace-write", home: join(cwd, "state") } as const;
  return { root, cwd, policy: createPolicy({ ...defaults, ...options, env }) };
}

it.each([
  ".env",
  "a/b/.env.production",
  ".ENV",
  "py/.env.local",
  "key",
  "out/../../home/.ssh/id",
  "../home/.aws/credentials",
  "../home/.codex/auth.json",
  "../home/.config/gh/hosts.yml",
  "state/config.toml",
  "kube",
  "/proc/self/environ",
  "loop",
])("does not read %s", (path) => {
  expect(setUp().policy.checkRead(path)).toMatchObject({ allowed: false, approvable: false });
});

it.each([".env.example", ".env.local.sample", ".environment", "py/.env", "py/.env/bin/python", ".git/config"])(
  "reads %s",
  (path) => expect(setUp().policy.checkRead(path).allowed).toBe(true),
);

it.each([
  ["new/folder/file", "ws/new/folder/file", undefined],
  [".github/ci.yml", "ws/.github/ci.yml", undefined],
  ["out/new", "outside/deep/new", true],
  ["out/../sibling", "outside/sibling", true],
  ["missing/../out/new", "outside/deep/new", true],
  ["dangling", "outside/new", true],
  ["../ws2/file", "ws2/file", true],
  ["new/.env", "ws/new/.env", true],
  [".env", "ws/.env", false],
  ["hooks/pre-commit", "ws/.git/hooks/pre-commit", false],
  ["new/.GIT", "ws/new/.GIT", false],
  ["linked/data/config", "ws/linked/data/config", false],
  ["state/config.toml", "ws/state/config.toml", false],
])("writing %s goes to %s (approvable: %s)", (path, real, approvable) => {
  const { policy, root } = setUp();
  const verdict = approvable === undefined ? { allowed: true } : { allowed: false, approvable };
  expect(policy.checkWrite(path)).toMatchObject({ ...verdict, path: join(root, real) });
});

it("judges a link as itself when asked to", () => {
  const { policy, cwd } = setUp();
  expect(policy.checkWrite("out", { followLast: false })).toEqual({ allowed: true, path: join(cwd, "out") });
  expect(policy.checkWrite("out/file", { followLast: false }).allowed).toBe(false);
});

it("is read-only by default, and open under danger-full-access", () => {
  const { policy } = setUp({ mode: undefined, networkAccess: true });
  expect(policy.checkWrite("file")).toMatchObject({ allowed: false, approvable: true });
  expect(policy.networkAccess).toBe(false);
  const open = setUp({ mode: "danger-full-access" }).policy;
  expect([open.checkRead(".env").allowed, open.checkWrite(".git/config").allowed]).toEqual([true, true]);
  expect(() => setUp({ mode: "write" as SandboxMode })).toThrow("not a sandbox mode");
});

it("opens and adds single entries", () => {
  const { policy } = setUp({ allowRead: [".env", "~/.ssh/known_hosts", "state"], denyRead: ["settings"] });
  const paths = [".env", "../home/.ssh/known_hosts", "state/x", "a/.env", "key", "settings/plain"];
  expect(paths.map((path) => policy.checkRead(path).allowed)).toEqual([true, true, true, false, false, false]);
  expect(policy.checkWrite("state/x").allowed).toBe(false);
});

it("writes in extra roots, and not in the host's temporary folders", () => {
  const TMPDIR = tempDir();
  const { policy } = setUp({ writableRoots: ["../outside", "~"], env: { TMPDIR } });
  const paths = ["out/file", "../home/file", join(TMPDIR, "file"), "../home/.ssh/config", "/tmp/file"];
  expect(paths.map((path) => policy.checkWrite(path).allowed)).toEqual([true, true, false, false, false]);
});

it.each([
  "../outside/deep/file",
  "out/file",
  "../home/.bashrc",
  "..",
  "/tmp/other",
  "/var/log",
  "/srv",
  "/usr/src/app",
])("reads %s only once the user opens it", (path) => {
  expect(setUp().policy.checkRead(path)).toMatchObject({ allowed: false, approvable: true });
  expect(setUp({ allowRead: ["/"] }).policy.checkRead(path).allowed).toBe(true);
});

it("changes an existing file outside only once it may be read", () => {
  expect(setUp().policy.checkWrite("out/file")).toMatchObject({ allowed: false, approvable: false });
  const { policy } = setUp({ readableRoots: ["../outside"] });
  expect(policy.checkWrite("out/file")).toMatchObject({ allowed: false, approvable: true });
});

it.each([{ allowRead: ["/"] }, { readableRoots: ["/", "~/.ssh", "~/.ssh/id", ".env", "state"] }])(
  "keeps credentials hidden within %j",
  (options) => {
    const { policy } = setUp(options);
    const paths = ["../home/.ssh/id", ".env", "../outside/.env", "state/config.toml"];
    expect(paths.filter((path) => policy.checkRead(path).allowed)).toEqual([]);
  },
);

it("opens nothing through a link in the workspace", () => {
  const { policy, cwd } = setUp({ readableRoots: ["out"] });
  expect(policy.checkRead("out/file").allowed).toBe(false);
  const env = { PATH: join(cwd, "out"), JAVA_HOME: join(cwd, "out") };
  expect(createPolicy({ cwd, env }).checkRead("out/file").allowed).toBe(false);
});

it("finds toolchains on PATH, in variables and in well-known folders, and nothing around them", () => {
  const shown = [
    "sdk/lib/a",
    "jdk/a",
    "home/.nvm/a",
    "home/.m2/repository/a",
    "home/.local/bin/a",
    "app/bin/a",
    "linked/lib/a",
  ];
  const hidden = ["home/.local/share/notes", "home/.local/lib2", "home/notes", "app/lib/a", "other/a"];
  const others = ["ws/a", "sdk/bin/a", "app/.git/HEAD", "linked/bin/a"];
  const root = tempDir(Object.fromEntries([...shown, ...hidden, ...others].map((path) => [path, ""])));
  symlinkSync(join(root, "linked/bin/a"), join(root, "home/.local/bin/link"));
  const PATH = ["sdk/bin", "home/.local/bin", "app/bin", "home", ""].map((path) => join(root, path)).join(":");
  const env = { PATH, HOME: join(root, "home"), JAVA_HOME: join(root, "jdk") };
  const policy = createPolicy({ cwd: join(root, "ws"), env });
  expect([...shown, ...hidden].filter((path) => policy.checkRead(join(root, path)).allowed)).toEqual(shown);
});

it("reads the whole repository around the workspace, unless that holds the home folder", () => {
  const root = tempDir({ ".git/HEAD": "", "ws/a": "", "sibling/a": "", "home/a": "" });
  const reads = (HOME: string) =>
    createPolicy({ cwd: join(root, "ws"), env: { HOME } }).checkRead("../sibling/a").allowed;
  expect([reads("/nonexistent"), reads(join(root, "home"))]).toEqual([true, false]);
});

it("keeps Git's settings from tools when they hold credentials", () => {
  const root = tempDir({
    ".git/HEAD": "",
    ".git/config": '[remote "a"]\n\turl = https://made-up@example.com\n[include]\n\tpath = ../ci\n\tpath = ../plain\n',
    ci: "[http]\n\textraheader = made-up\n",
    plain: "[user]\n\tname = T\n",
  });
  const policy = createPolicy({ cwd: root, env: {} });
  expect([".git/config", "ci", "plain"].map((path) => policy.checkRead(path).allowed)).toEqual([false, false, true]);
});
