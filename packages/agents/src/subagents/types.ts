import type { ModelPreset, SandboxMode } from "@windlass/protocol";

/** The two sets of tools that models are trained on. */
export type Version = "v1" | "v2";

/** How many subagents run at once, unless the options say otherwise. */
export const DEFAULT_MAX_THREADS: Readonly<Record<Version, number>> = { v1: 6, v2: 3 };

/** A kind of subagent that the model can ask for by name. */
export interface AgentRole {
  /** Tells the parent's model when to choose it. */
  readonly description: string;
  /** Adds to the subagent's instructions. */
  readonly instructions?: string;
  /** A slug. It wins over the model that a call names. */
  readonly model?: string;
  readonly reasoningEffort?: string;
  /** Narrows the parent's sandbox. Under `read-only`, the subagent cannot ask for more. */
  readonly sandbox?: SandboxMode;
  /** What v1 calls the role's subagents. */
  readonly nicknames?: readonly string[];
}

/** What {@link createSubagents} takes. */
export interface SubagentOptions {
  /** Which tools are offered. */
  readonly version: Version;
  /** How many subagents run at once, in the whole tree. The default is 6 for v1, and 3 for v2. */
  readonly maxThreads?: number;
  /** How deep subagents nest. With the default, 1, they start none of their own. */
  readonly maxDepth?: number;
  readonly roles?: Readonly<Record<string, AgentRole>>;
  /** The slug and the effort of a subagent for which neither its role nor the call chooses one. */
  readonly model?: string;
  readonly reasoningEffort?: string;
  /** Lets the model delegate unasked. By default it is told to wait until the user or the project asks for that. */
  readonly proactive?: boolean;
  /** The models that a call may choose, besides the session's own. */
  listModels?(): Promise<readonly ModelPreset[]>;
}

/** The roles that always exist. */
export const BUILT_IN_ROLES: Readonly<Record<string, AgentRole>> = {
  default: { description: "Any task." },
  explorer: { description: "Answers questions about the code, and cannot change it.", sandbox: "read-only" },
  worker: {
    description: "Makes a change that has been clearly described.",
    instructions: "Others are changing the same files. Keep to your task, and never revert what you did not write.",
  },
};
