import { type ChildProcess, type SpawnOptions, spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";

/** Two for each of four pipes, and two for the spawn itself. */
const DESCRIPTORS_NEEDED = 10;

/**
 * Starts one of the sandbox's own programs, in `/` and with an empty environment unless told otherwise. If descriptors
 * run out half-way through a spawn, Node never closes those that it has opened, so a shortage is thrown beforehand.
 */
export function spawnProgram([program = "", ...args]: readonly string[], options: SpawnOptions): ChildProcess {
  const reserved: number[] = [];
  try {
    while (reserved.length < DESCRIPTORS_NEEDED) reserved.push(openSync("/dev/null", "r"));
  } finally {
    for (const fd of reserved) closeSync(fd);
  }
  return spawn(program, args, { cwd: "/", env: {}, ...options });
}

/** Settles when a process has ended, with what went wrong if it failed. */
export function outcomeOf(child: ChildProcess): Promise<string | undefined> {
  let printed = "";
  child.stderr?.on("data", (chunk) => (printed += chunk));
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    child.on("close", (code, signal) => {
      resolve(code === 0 ? undefined : printed.trim() || `${child.spawnfile} ended with ${code ?? signal}`);
    });
  });
}

/** Runs a program to its end, and rejects with what it printed if it fails. */
export async function runProgram(argv: readonly string[]): Promise<void> {
  const failure = await outcomeOf(spawnProgram(argv, { stdio: ["ignore", "ignore", "pipe"] }));
  if (failure) throw new Error(failure);
}
