export type {
  AgentRole,
  AutoReviewOptions,
  Review,
  ReviewFinding,
  ReviewTarget,
  SubagentDefinition,
} from "@windlass/agents";
export type {
  CompactionSettings,
  ContinueOptions,
  NextAction,
  OutputOf,
  RewindOptions,
  RewindResult,
  RunOptions,
  Session,
  SessionSettings,
  Turn,
  TurnInput,
  TurnLimits,
  TurnResult,
  TurnSummary,
  WebSearchSettings,
} from "@windlass/core";
export { createFileRolloutStore, nextAction } from "@windlass/core";
export type { McpServerConfig, McpServerStatus } from "@windlass/mcp";
export type { ModelExplanation } from "@windlass/models-manager";
export type * from "@windlass/protocol";
export {
  defineFreeformTool,
  defineTool,
  isWindlassError,
  textOf,
  toolOutput,
  WindlassError,
} from "@windlass/protocol";
export {
  createLocalExecutor,
  isRepository,
  type LocalExecutorOptions,
  type NetDiff,
  projectFolders,
  type RunningCommand,
  type Skill,
  type SkillOptions,
} from "@windlass/tools";
export type { AgentOptions, AgentSettings } from "./agents/types.ts";
export { diagnose } from "./inspect/diagnose.ts";
export { explainModel } from "./inspect/explain-model.ts";
export { listModels } from "./inspect/lists.ts";
export { listMcpServers, loginToMcpServer, logoutOfMcpServer } from "./inspect/mcp.ts";
export type { Finding, InspectOptions, McpServerReport, ModelReport } from "./inspect/types.ts";
export { hasProvider, providerHint } from "./provider/choose-provider.ts";
export type { ConnectOptions, LocalProvider } from "./provider/types.ts";
export { readImage } from "./read-image.ts";
export type { CommandRule, ProjectRules } from "./rules/types.ts";
export { openRuntime, openSession } from "./runtime/open-runtime.ts";
export type { CommonOptions, RuntimeOptions } from "./runtime/types.ts";
export { listConversations } from "./session/conversations.ts";
export type {
  ConversationChoice,
  ConversationOptions,
  EngineOptions,
  ModelOptions,
  OpenSessionOptions,
  Runtime,
  RuntimeSessionOptions,
  SandboxOptions,
  SessionInfo,
  WindlassSession,
} from "./session/types.ts";
export { type UndoOptions, undoLastTurn } from "./session/undo.ts";
export { loadSettings } from "./settings/load-settings.ts";
export { type FolderTrust, folderTrust, setFolderTrust } from "./settings/trust.ts";
export type { Config, HomeOptions, LoadSettingsOptions, ProviderConfig, Settings } from "./settings/types.ts";
