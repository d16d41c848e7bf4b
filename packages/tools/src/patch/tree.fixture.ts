import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { join } from "node:path";
import type { FileSystem } from "@windlass/sandbox/internal";

/** Wraps operations in the first and last line of a patch. */
export function patchOf(...lines: string[]): string {
  return ["*** Begin Patch", ...lines, "*** End Patch", ""].join("\n");
}

/** Bytes from text that has one character for each. */
export function raw(text: string): Buffer {
  return Buffer.from(text, "latin1");
}

/** Every entry below a folder, with a file's bytes as raw text. `describe` adds facts about each file. */
export function snapshot(root: string, describe?: (stats: fs.Stats) => unknown, below = ""): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const entry of fs.readdirSync(join(root, below))) {
    const name = join(below, entry);
    const stats = fs.lstatSync(join(root, name));
    if (entry === ".git") continue;
    if (stats.isDirectory()) Object.assign(tree, { [name]: "<folder>" }, snapshot(root, describe, name));
    else if (stats.isSymbolicLink()) tree[name] = `-> ${fs.readlinkSync(join(root, name))}`;
    else tree[name] = (describe ? `${describe(stats)} ` : "") + fs.readFileSync(join(root, name), "latin1");
  }
  return tree;
}

/** What Git tracks of a folder: no folders, and of a mode only the executable bit. */
export function trackedFiles(root: string): Record<string, string> {
  const entries = Object.entries(snapshot(root, (stats) => stats.mode & 0o100));
  return Object.fromEntries(entries.filter(([, content]) => content !== "<folder>"));
}

/** Runs `git apply`, with none of the user's settings. */
export function gitApply(cwd: string, diff: string | undefined): void {
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
  if (diff) execFileSync("git", ["apply", "--whitespace=nowarn"], { cwd, env, input: diff, stdio: "pipe" });
}

const WRITES = [
  "openSync",
  "writeFileSync",
  "fchmodSync",
  "fchownSync",
  "mkdirSync",
  "linkSync",
  "renameSync",
  "unlinkSync",
] as const;

/** The real file system, in which the calls that `fails` picks throw. A failed write leaves half of its bytes. */
export function failingFs(fails: (call: (typeof WRITES)[number], args: unknown[]) => boolean): FileSystem {
  const calls = WRITES.map((name) => [
    name,
    (...args) => {
      if (!fails(name, args)) return fs[name](...args);
      if (name === "writeFileSync") fs.writeFileSync(args[0], args[1].subarray(0, args[1].length >> 1));
      throw Object.assign(new Error(`ENOSPC: no space left on device, ${name}`), { code: "ENOSPC" });
    },
  ]);
  return { ...fs, ...Object.fromEntries(calls) };
}
