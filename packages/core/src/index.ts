export { type AdaptOptions, adaptClient } from "./client/adapt-client.ts";
export { createFileRolloutStore } from "./rollout/file-store.ts";
export { createSession } from "./session/session.ts";
export { forkSession, resumeSession, type StoredSessionOptions } from "./session/stored.ts";
export type * from "./session/types.ts";
export { type HostedToolContext, hostedModelToolSpecs } from "./tools/hosted-tools.ts";
export { planTools, type ToolPlan, type ToolPlanContext } from "./tools/plan-tools.ts";
export { type ModelResponse, ResponseAccumulator } from "./turn/accumulator.ts";
export { contextWindowTokenStatus, type TokenCounts } from "./window/token-status.ts";
