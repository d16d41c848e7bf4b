import { spawn } from "node:child_process";

const MAX_OUTPUT_BYTES = 1024 * 1024;
/** How long output may still arrive after a program has ended, since something that it left running can hold the pipe. */
const DRAIN_MS = 100;

/** How a program is run. */
export interface ProgramOptions {
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly stdin: string;
  readonly timeoutMs: number;
  readonly signal: AbortSignal;
}

/** How a program ended. */
export interface ProgramResult {
  readonly exitCode: number;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs a program to its end. If it cannot, it ends the program's process group and rejects with a phrase. */
export function runProgram(
  [program = "", ...args]: readonly string[],
  options: ProgramOptions,
): Promise<ProgramResult> {
  const { cwd, env, stdin, timeoutMs, signal } = options;
  return new Promise((resolve, reject) => {
    if (signal.aborted) throw new Error("it was cancelled");
    const child = spawn(program, args, { cwd, env, detached: true });
    const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    let problem: string | undefined;
    let timer = setTimeout(() => stop(`it timed out after ${timeoutMs / 1000} s`), timeoutMs);
    const cancel = (): void => stop("it was cancelled");

    function stop(why: string): void {
      problem ??= why;
      try {
        if (child.pid) process.kill(-child.pid, "SIGKILL");
      } catch {
        // The group has ended already, or may not be signalled. Either way there is nothing to wait for.
        finish();
      }
    }

    function finish(): void {
      clearTimeout(timer);
      signal.removeEventListener("abort", cancel);
      for (const stream of child.stdio ?? []) stream?.destroy();
      const { exitCode, signalCode } = child;
      const [stdout = "", stderr = ""] = Object.values(output).map((chunks) => Buffer.concat(chunks).toString().trim());
      if (problem || exitCode === null) reject(new Error(problem ?? `it was ended by ${signalCode}`));
      else resolve({ exitCode, stdout, stderr });
    }

    signal.addEventListener("abort", cancel);
    child.on("error", (error) => {
      problem ??= `it could not start (${error.message})`;
      finish();
    });
    child.on("close", finish).on("exit", () => {
      clearTimeout(timer);
      timer = setTimeout(() => setImmediate(finish), DRAIN_MS);
    });
    for (const name of ["stdout", "stderr"] as const) {
      child[name]?.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > MAX_OUTPUT_BYTES) stop("it printed more than 1 MiB");
        else output[name].push(chunk);
      });
    }
    // A program need not read its input.
    child.stdin?.on("error", () => undefined).end(stdin);
  });
}
