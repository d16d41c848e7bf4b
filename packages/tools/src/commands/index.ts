import { basename } from "node:path";
import type { Tool, ToolkitTurn } from "@windlass/protocol";
import { defaultShell } from "@windlass/sandbox/internal";
import { WORKSPACE_CALLS } from "../describe-calls.ts";
import type { CommandsOptions } from "./options.ts";
import type { Runner } from "./runner.ts";
import { execCommandSpec, writeStdinSpec } from "./specs.ts";

export {
  checkSandbox,
  describeSandbox,
  type EnvironmentPolicy,
  type SandboxStatus,
  secretValues,
} from "@windlass/sandbox";
export type { CommandsOptions } from "./options.ts";

/** `exec_command`, `write_stdin` and the processes behind them. */
export interface Commands {
  /** Call it at the start of each turn. The tools keep their identity while the approval policy stays the same. */
  tools(turn: Pick<ToolkitTurn, "approvalPolicy">): readonly Tool[];
  /** The name of the shell that runs commands, such as `bash`. */
  readonly shell: string;
  /** After a cancelled turn, ends the processes that the turn started. Gives the `.git` entries that are new. */
  endTurn(outcome: { readonly cancelled: boolean }): Promise<readonly string[]>;
  /** Ends every process, and settles when they are gone. */
  close(): Promise<void>;
}

/** Makes the command tools of one session. Nothing is loaded, scanned or started before the first command. */
export function createCommands(options: CommandsOptions): Commands {
  let loading: Promise<Runner> | undefined;
  let runner: Runner | undefined;
  let closing: Promise<void> | undefined;

  function load(): Promise<Runner> {
    loading ??= import("./runner.ts").then((module) => (runner = new module.Runner(options, () => !!closing)));
    return loading;
  }

  const writeStdin: Tool = {
    spec: writeStdinSpec(),
    describe: WORKSPACE_CALLS.write_stdin,
    requires: "shell",
    run: async (input, context) => (await load()).write(input, context),
  };
  const toolsWith = (escalation: boolean): readonly Tool[] => [
    {
      spec: execCommandSpec({ login: options.allowLoginShell === true, escalation }),
      describe: WORKSPACE_CALLS.exec_command,
      requires: "shell",
      run: async (input, context) => (await load()).exec(input, context),
    },
    writeStdin,
  ];
  const offers = { "on-request": toolsWith(true), never: toolsWith(false) };

  return {
    tools({ approvalPolicy }) {
      runner?.startTurn();
      return offers[approvalPolicy];
    },
    get shell() {
      return basename(defaultShell(options.env, options.policy()));
    },
    endTurn: async ({ cancelled }) => runner?.endTurn(cancelled) ?? [],
    close() {
      closing ??= Promise.resolve(loading).then((loaded) => loaded?.close());
      return closing;
    },
  };
}
