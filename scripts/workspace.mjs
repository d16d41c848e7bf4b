// What the packaging scripts share.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** The folder and manifest of each package that is published from a checkout. */
export function publishedPackages(checkout = root) {
  return ["packages", "apps"]
    .flatMap((top) => readdirSync(join(checkout, top)).map((name) => join(checkout, top, name)))
    .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) }));
}

/** A folder outside the checkout that is removed on exit. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "windlass-packaging-")));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a program and returns its stdout. A failure ends the script with all that the program printed. */
export function run(cwd, [program, ...args], env = {}) {
  try {
    return execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" });
  } catch (error) {
    console.error(`${error.stdout ?? ""}${error.stderr ?? error.message}\nFailed: ${program} ${args.join(" ")}`);
    return process.exit(1);
  }
}

/** Runs the demo of an installed CLI. It exits with an error unless the demo's test passes in the end. */
export function runDemo(prefix) {
  run(prefix, [join(prefix, "bin/windlass"), "demo"], { WINDLASS_HOME: join(prefix, "home") });
}
