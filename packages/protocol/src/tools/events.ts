/** One file that a patch changed. Paths are absolute; a move is an update with `movedTo`. */
export interface FileChange {
  readonly path: string;
  readonly kind: "add" | "delete" | "update";
  readonly movedTo?: string;
}

/** The whole text of a file that a patch changes. A new file has no `before`, and a deleted one no `after`. */
export interface FileTexts {
  /** Where the file ends up. */
  readonly path: string;
  readonly before?: string;
  readonly after?: string;
}

/** One step of the model's plan. */
export interface PlanStep {
  readonly step: string;
  readonly status: "pending" | "in_progress" | "completed";
}

/** Where a subagent stands. `message` is its answer, or its error. */
export interface AgentState {
  readonly id: string;
  /** What people and other agents call it. */
  readonly name?: string;
  readonly status: "pending_init" | "running" | "interrupted" | "completed" | "errored" | "shutdown" | "not_found";
  readonly message?: string;
}

/** What a tool reports while it runs. The turn adds the call's id. */
export type ToolEvent =
  | { readonly type: "tool.progress"; readonly text: string }
  | { readonly type: "warning"; readonly message: string }
  /** A command keeps its `commandId` across the calls that poll it. */
  | {
      readonly type: "command.started";
      readonly commandId: number;
      readonly command: string;
      readonly argv: readonly string[];
      readonly cwd: string;
    }
  | { readonly type: "command.output"; readonly commandId: number; readonly text: string }
  /** `exitCode` is null when the command was refused, and -1 when it could not start. `output` holds up to 1 MiB. */
  | {
      readonly type: "command.completed";
      readonly commandId: number;
      readonly exitCode: number | null;
      readonly output: string;
    }
  /** A patch has passed its checks. */
  | {
      readonly type: "patch.started";
      readonly changes: readonly FileChange[];
      readonly diff: string;
      /** With the option `patchTexts`, unless a file is not UTF-8 or all of them together pass 4 MiB. */
      readonly texts?: readonly FileTexts[];
    }
  | { readonly type: "patch.completed"; readonly changes: readonly FileChange[]; readonly applied: boolean }
  /** The subagents that the call concerns. */
  | { readonly type: "agents.updated"; readonly agents: readonly AgentState[] }
  | { readonly type: "plan.updated"; readonly plan: readonly PlanStep[]; readonly explanation?: string };
