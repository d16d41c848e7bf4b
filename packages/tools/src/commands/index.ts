import type { ApprovalPolicy, Tool } from "@windlass/protocol";
import { functionTool } from "../function-tool.ts";
import type { Runner, RunnerOptions, RunningCommand } from "./runner.ts";
import { EXEC_COMMAND, WRITE_STDIN } from "./specs.ts";

/** `exec_command`, `write_stdin` and the commands behind them. */
export interface Commands {
  /** The tools keep their identity while the approval policy stays the same. */
  tools(approvalPolicy: ApprovalPolicy): readonly Tool[];
  running(): readonly RunningCommand[];
  stop(commandId: number): Promise<void>;
  /** After a cancelled turn, ends the commands that the turn started. Says whether any command ran in it. */
  endTurn(cancelled: boolean): Promise<boolean>;
  /** Refuses further commands, and settles when none is starting any more. */
  close(): Promise<void>;
}

/** Makes the command tools of one session. Nothing is loaded or started before the first command. */
export function createCommands(options: Omit<RunnerOptions, "isClosed">): Commands {
  let runner: Runner | undefined;
  let closed = false;

  async function load(): Promise<Runner> {
    if (runner) return runner;
    const { Runner } = await import("./runner.ts");
    runner ??= new Runner({ ...options, isClosed: () => closed });
    return runner;
  }

  const writeStdin = functionTool(WRITE_STDIN, async (input, context) => (await load()).write(input, context));
  // The model is shown only the parameters that can have an effect.
  const toolsWith = (escalation: boolean): readonly Tool[] => [
    functionTool(EXEC_COMMAND, async (input, context) => (await load()).exec(input, context, escalation), [
      ...(options.allowLoginShell ? [] : (["login"] as const)),
      ...(escalation ? [] : (["sandbox_permissions", "request_access", "justification"] as const)),
    ]),
    writeStdin,
  ];
  const offers = { "on-request": toolsWith(true), never: toolsWith(false) };

  return {
    tools: (approvalPolicy) => offers[approvalPolicy],
    running: () => runner?.running() ?? [],
    stop: async (commandId) => runner?.stop(commandId),
    endTurn: async (cancelled) => runner?.endTurn(cancelled) ?? false,
    async close() {
      closed = true;
      await runner?.settle();
    },
  };
}
