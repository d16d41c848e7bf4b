import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { tempDir } from "./temp.ts";

/** The built CLI. `node apps/cli/build.mjs` makes it. */
export const cliPath: string = fileURLToPath(new URL("../../apps/cli/dist/main.js", import.meta.url));

/** Where and how the CLI runs. */
export interface CliOptions {
  /** The default is a new {@link tempRepo}. */
  readonly cwd?: string;
  /** WINDLASS_HOME. The default is a new empty folder; `tempDir({ "config.toml": … })` makes one with settings. */
  readonly home?: string;
  /** Laid over the clean environment. Undefined removes a variable. */
  readonly env?: NodeJS.ProcessEnv;
  /** Written to stdin, which is then closed. Null leaves it open. */
  readonly stdin?: string | Uint8Array | null;
}

/** One line of `--json` output. */
export type CliEvent = { readonly type: string; readonly item?: Record<string, unknown> } & Record<string, unknown>;

/** What the CLI has written so far. */
export interface CliOutput {
  readonly stdout: string;
  readonly stderr: string;
  /** The whole lines of stdout, parsed. Reading it throws if one is not JSON. */
  readonly events: CliEvent[];
}

/** A finished run. */
export interface CliResult extends CliOutput {
  readonly code: number | null;
  readonly signal: NodeJS.Signals | null;
}

/** A CLI that is still running. It is killed when the test ends. */
export interface RunningCli {
  readonly child: ChildProcessWithoutNullStreams;
  readonly done: Promise<CliResult>;
  /** Waits until the output so far passes the check. */
  waitFor(check: (output: CliOutput) => unknown): Promise<void>;
}

/** A temporary folder with these files that counts as a git repository. */
export function tempRepo(files: Record<string, string | Uint8Array> = {}): string {
  return tempDir({ ".git/HEAD": "ref: refs/heads/main\n", ...files });
}

/** An environment with none of the user's keys, proxies or settings. */
export function cliEnv({ home, env }: CliOptions = {}): Record<string, string> {
  const userHome = tempDir();
  const all = {
    PATH: process.env.PATH,
    TMPDIR: process.env.TMPDIR,
    LANG: "C.UTF-8",
    HOME: userHome,
    WINDLASS_HOME: home ?? join(userHome, ".windlass"),
    ...env,
  };
  return Object.fromEntries(Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** Starts the built CLI. */
export function spawnCli(args: readonly string[], options: CliOptions = {}): RunningCli {
  if (!existsSync(cliPath)) throw new Error("The CLI is not built. Run `npm run build`.");
  const child = spawn(process.execPath, [cliPath, ...args], { cwd: options.cwd ?? tempRepo(), env: cliEnv(options) });
  const output = {
    stdout: "",
    stderr: "",
    get events(): CliEvent[] {
      const lines = this.stdout.split("\n").slice(0, -1);
      return lines.map((line) => JSON.parse(line));
    },
  };
  // Printing or comparing a result must not parse it.
  Object.defineProperty(output, "events", { enumerable: false });
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      output[name] += text;
    });
  }
  // The CLI may exit without reading its input.
  child.stdin.on("error", () => {});
  if (options.stdin !== null) child.stdin.end(options.stdin);
  const done = new Promise<CliResult>((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve(Object.assign(output, { code, signal })));
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const waitFor = (check: (output: CliOutput) => unknown): Promise<void> =>
    vi.waitFor(
      () => {
        if (!check(output)) throw new Error(`The CLI has written only:\n${output.stdout}\n${output.stderr}`);
      },
      { timeout: 45_000, interval: 10 },
    );
  return { child, done, waitFor };
}

/** Runs the built CLI to its end. */
export function runCli(args: readonly string[], options: CliOptions = {}): Promise<CliResult> {
  return spawnCli(args, options).done;
}
