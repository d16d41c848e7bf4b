export { type AdaptOptions, adaptClient } from "./client/adapt-client.ts";
export type { NextAction } from "./history/next-action.ts";
export { createFileRolloutStore } from "./rollout/file-store.ts";
export { nextAction } from "./rollout/restore.ts";
export { createSession } from "./session/session.ts";
export { type ForkOptions, forkSession, resumeSession, type StoredSessionOptions } from "./session/stored.ts";
export type {
  ContinueOptions,
  OutputOf,
  RewindOptions,
  RewindResult,
  RunOptions,
  Session,
  SessionOptions,
  SessionSettings,
  Turn,
  TurnInput,
  TurnLimits,
  TurnResult,
  TurnSummary,
  WebSearchSettings,
} from "./session/types.ts";
export { type HostedToolContext, hostedModelToolSpecs } from "./tools/hosted-tools.ts";
export { planTools, type ToolPlan, type ToolPlanContext } from "./tools/plan-tools.ts";
export { type ModelResponse, ResponseAccumulator } from "./turn/accumulator.ts";
export type { CompactionSettings } from "./window/compaction-settings.ts";
export { contextWindowTokenStatus, type TokenCounts } from "./window/token-status.ts";
