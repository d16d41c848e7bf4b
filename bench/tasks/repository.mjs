import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Writes files under a folder, in place of whatever has their names. */
export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    const path = join(folder, name);
    rmSync(path, { recursive: true, force: true });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

/** Makes a repository with the task's files and tests in one commit. */
export function createRepository(cwd, task) {
  writeFiles(cwd, { ...task.files, ...task.tests, ".gitignore": "__pycache__\n" });
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd, env: { PATH: process.env.PATH } });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "--quiet", "--message=Start");
}

/**
 * Starts a program that runs a model's commands or code. It can write only in `writable`, cannot see the `hidden`
 * folders, and takes its children with it when it ends. Some tasks' bugs are endless loops, hence the limits.
 */
export function startConfined(command, { cwd, writable, hidden = [], env, ...options }) {
  const args = [
    ...["--ro-bind", "/", "/", "--dev", "/dev", "--bind", "/proc", "/proc", "--die-with-parent"],
    ...["/tmp", "/run", ...hidden].flatMap((folder) => ["--tmpfs", folder]),
    ...["--bind", writable, writable, "--chdir", cwd],
    // An agent's own sandbox cannot start under the partly covered /proc that bubblewrap would mount.
    ...["unshare", "--map-current-user", "--pid", "--mount-proc", "--kill-child"],
    ...["prlimit", "--cpu=30", `--data=${4 * 2 ** 30}`, "--core=0", ...command],
  ];
  return spawn("bwrap", args, { ...options, env: { PATH: process.env.PATH, ...env }, killSignal: "SIGKILL" });
}

/** Restores the task's tests and runs them. They print "ok" last, so a program that exits early does not pass. */
export async function passes(cwd, task) {
  writeFiles(cwd, task.tests);
  const child = startConfined(task.command.split(" "), {
    cwd,
    writable: cwd,
    // Python trusts its cached bytecode when an edit keeps a file's size and second.
    env: { PYTHONPYCACHEPREFIX: "/tmp" },
    stdio: ["ignore", "pipe", "ignore"],
    timeout: 10_000,
  });
  let tail = "";
  child.stdout.on("data", (chunk) => {
    tail = (tail + chunk).slice(-3);
  });
  const [status] = await once(child, "close");
  return status === 0 && tail === "ok\n";
}
