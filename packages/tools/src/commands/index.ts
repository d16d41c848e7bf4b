import type { Tool, ToolContext, ToolkitTurn, ToolOutput } from "@windlass/protocol";
import type { Policy } from "../policy/policy.ts";
import type { Environment } from "../policy/protected-paths.ts";
import type { EnvironmentPolicy } from "./environment.ts";

export { describeSandbox } from "../sandbox/describe.ts";
export { checkSandbox, type SandboxStatus } from "../sandbox/status.ts";
export { type EnvironmentPolicy, secretValues } from "./environment.ts";

/** What the command tools of one session need. */
export interface CommandsOptions {
  /** Asked before each command, so a change of mode applies to the next one. */
  readonly policy: () => Policy;
  readonly env: Environment;
  readonly environmentPolicy?: EnvironmentPolicy;
  /** Makes shells login shells, unless a call says `login: false`. */
  readonly allowLoginShell?: boolean;
  /** Gets the patch of an `apply_patch` heredoc, and the folder that its paths start from. */
  readonly applyPatch: (patch: string, cwd: string, context: ToolContext) => Promise<ToolOutput>;
}

/** `exec_command`, `write_stdin` and the processes behind them. */
export interface Commands {
  /** Call it at the start of each turn. The tools keep their identity while the approval policy stays the same. */
  tools(turn: Pick<ToolkitTurn, "approvalPolicy">): readonly Tool[];
  /** The name of the shell that runs commands, such as `bash`. */
  readonly shell: string;
  /** After a cancelled turn, ends the processes that the turn started. */
  endTurn(outcome: { readonly cancelled: boolean }): Promise<void>;
  /** Ends every process, and settles when they are gone. */
  close(): Promise<void>;
}
