import type { Executor, ExecutorScope, ToolContext, WorkspaceFacts } from "@windlass/protocol";

/** The most text that a script gets from one call. Past it, the call fails, because a part could pass for the whole. */
export const SCRIPT_LIMIT_MIB = 8;

/** Where the tools of one session work. */
export interface Place {
  readonly executor: Executor;
  /** The rights that apply now. */
  readonly scope: ExecutorScope;
  /** As of the start of the turn. */
  readonly facts: WorkspaceFacts;
  /** Whether `patch.started` carries whole texts. */
  readonly patchTexts?: boolean;
  /** Lets commands and tools read a real path for the rest of the session. */
  open(path: string): void;
  /** Says that a call works in these folders, so that the model gets their instructions. It never rejects. */
  enter(folders: readonly string[], context: ToolContext): Promise<void>;
}
