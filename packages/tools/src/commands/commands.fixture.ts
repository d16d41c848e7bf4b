import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { ApprovalPolicy, SandboxMode, ToolContext, ToolOutput } from "@windlass/protocol";
import { testModel } from "@windlass/test-support/model";
import { tempDir } from "@windlass/test-support/temp";
import { toolContext } from "@windlass/test-support/tool-context";
import { onTestFinished } from "vitest";
import { createWorkspace, type WorkspaceOptions } from "../workspace/workspace.ts";

interface Setup extends Partial<WorkspaceOptions> {
  readonly mode?: SandboxMode;
  /** By path from the test's folder, which holds the workspace `ws` and the user's home `home`. */
  readonly files?: Record<string, string>;
  readonly cwd?: string;
}

interface Value {
  readonly exit_code?: number;
  readonly session_id?: number;
  readonly output: string;
}

const textOf = (result: ToolOutput) => result.content.map((part) => ("text" in part ? part.text : "")).join("");

/** A context that approves every request. */
export const approving = { requestApproval: async () => ({ approved: true as const }) };

/** A shell command that runs a script in this Node. */
export const node = (script: string) => `'${process.execPath}' -e '${script.replaceAll("'", "'\\''")}'`;

/** A `sleep` that no other test runs, and a count of the processes that are running it. */
export function sleeper() {
  const command = `sleep 600.${String(Math.random()).slice(2, 12)}`;
  const lines = () => execFileSync("ps", ["-axww", "-o", "command="], { encoding: "utf8" }).split("\n");
  return { command, count: () => lines().filter((line) => line.trim() === command).length };
}

/** The command tools on a made-up workspace and home. */
export function setUp({ files, cwd: folder = "ws", mode = "workspace-write", ...setup }: Setup = {}) {
  const root = tempDir({ "ws/README.md": "hello\n", "home/.profile": "", ...files });
  const cwd = join(root, folder);
  const env = { PATH: process.env.PATH, HOME: join(root, "home"), ...setup.env };
  const options = { home: join(root, "home/.windlass"), ...setup, cwd, env };
  const workspace = createWorkspace({ sandbox: mode, ...options });
  onTestFinished(() => workspace.close());
  const warnings: string[] = [];
  const commands = {
    /** Starts a turn. */
    async tools({ approvalPolicy }: { approvalPolicy: ApprovalPolicy }) {
      const turn = { ...toolContext(), model: testModel(), approvalPolicy, warn: (text) => void warnings.push(text) };
      return (await workspace.startTurn(turn)).tools;
    },
    /** Ends a turn, and gives its warnings. */
    async endTurn(outcome: { cancelled: boolean }) {
      await workspace.endTurn(outcome);
      return warnings.splice(0);
    },
    close: () => workspace.close(),
  };
  let tools: ReturnType<typeof commands.tools> | undefined;

  async function call(name: string, input: unknown, overrides: Partial<ToolContext> = {}) {
    const context = toolContext(overrides);
    tools ??= commands.tools({ approvalPolicy: "on-request" });
    const result = await (await tools).find(({ spec }) => spec.name === name)?.run(input, context);
    if (!result) throw new Error(`There is no tool ${name}.`);
    // A test that polls a command which has gone must time out, not starve the timer.
    if (result.isError) await setImmediate();
    return { ...(result.value as Value), text: textOf(result), isError: result.isError, events: context.events };
  }
  return {
    root,
    cwd,
    env,
    workspace,
    commands,
    call,
    run: (cmd: string, args: object = {}, overrides?: Partial<ToolContext>) =>
      call("exec_command", { cmd, yield_time_ms: 30_000, ...args }, overrides),
    write: (id: number | undefined, chars: string, overrides?: Partial<ToolContext>) =>
      call("write_stdin", { session_id: id, chars }, overrides),
    setMode: workspace.setSandbox,
  };
}
