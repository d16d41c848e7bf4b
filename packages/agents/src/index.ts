export type { ChildHost, ChildRequest } from "./child.ts";
export { type AutoReviewOptions, autoReview } from "./review/auto-review.ts";
export { type CodeReviewOptions, codeReview } from "./review/code-review.ts";
export type { Review, ReviewFinding } from "./review/findings.ts";
export type { ReviewTarget } from "./review/target.ts";
export { type SubagentDefinition, subagentTools } from "./subagent-tools.ts";
export { createSubagents } from "./subagents/toolkit.ts";
export type { AgentRole, SubagentOptions } from "./subagents/types.ts";
