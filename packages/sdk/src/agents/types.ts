import type { AutoReviewOptions, SubagentDefinition, SubagentOptions } from "@windlass/agents";

/** The subagents that a model can start. */
export interface AgentSettings extends Partial<Omit<SubagentOptions, "proactive" | "listModels">> {
  /** By default they are on for a model that a catalog knows, in a session that has a workspace. */
  readonly enabled?: boolean;
}

/** The child sessions of a session. */
export interface AgentOptions {
  readonly agents?: AgentSettings;
  /** Subagents of your own. The model gets each as a tool. */
  readonly subagents?: readonly SubagentDefinition[];
  /** With `auto_review`, a read-only reviewer answers the requests for approval, and `approve` is not called. */
  readonly approvalsReviewer?: "user" | "auto_review";
  readonly autoReview?: AutoReviewOptions;
}
