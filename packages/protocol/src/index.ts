export {
  type AssistantMessage,
  type AssistantPart,
  type Citation,
  type ContentPart,
  type HistoryItem,
  type ImagePart,
  type InputMessage,
  type OutputItem,
  type ReasoningItem,
  type TextPart,
  type ToolCall,
  type ToolResult,
  textOf,
  type WebSearchItem,
} from "./conversation/items.ts";
export type { AgentIdentity, ParentLink } from "./conversation/parent.ts";
export type {
  RolloutHeader,
  RolloutRecord,
  RolloutSetup,
  RolloutStore,
  RolloutSummary,
  RolloutWriter,
} from "./conversation/rollout.ts";
export { historyItemSchema, rolloutRecordSchema } from "./conversation/schemas.ts";
export type { CompactionReason, Repair, TerminalEvent, TurnEvent } from "./conversation/turn-events.ts";
export { addUsage, NO_USAGE, type TokenStatus, type Usage } from "./conversation/usage.ts";
export type { Environment } from "./environment.ts";
export {
  type ErrorCode,
  type ErrorDetails,
  type ErrorInfo,
  isWindlassError,
  WindlassError,
  type WindlassErrorOptions,
} from "./errors.ts";
export type {
  ApprovalCall,
  Middleware,
  ModelCall,
  SteerCall,
  ToolInvocation,
  TurnAnswer,
  TurnCall,
} from "./middleware.ts";
export { type Decision, PORTABLE_CAPABILITIES, type ProviderCapabilities } from "./model/capabilities.ts";
export { modelInstructions, type Personality } from "./model/instructions.ts";
export type {
  LiveModelEvent,
  ModelClient,
  ModelEvent,
  ModelRequest,
  RateLimit,
  RequestSettings,
} from "./model/model-client.ts";
export {
  type InputModality,
  type ModelInfo,
  type ModelInfoInput,
  type ModelMessages,
  type ModelPrices,
  modelInfoSchema,
  type ReasoningSummary,
  type ToolMode,
  type TruncationPolicy,
  type Verbosity,
} from "./model/model-info.ts";
export type { ModelPreset } from "./model/model-preset.ts";
export type { ModelSource, RemoteCatalog, ServedModelFacts, WorkaroundStore } from "./model/model-source.ts";
export type { RetryOptions } from "./model/retry.ts";
export { autoCompactTokenLimit, resolvedContextWindow, usableContextWindow } from "./model/windows.ts";
export { createSecretMask, type SecretMask } from "./text/secrets.ts";
export { truncateMiddle } from "./text/truncate.ts";
export type {
  ApprovalAnswer,
  ApprovalDecision,
  ApprovalOutcome,
  ApprovalPolicy,
  ApprovalRequest,
  ApprovalVerdict,
  Approve,
  PendingApproval,
} from "./tools/approval.ts";
export {
  defineFreeformTool,
  defineTool,
  type FreeformToolDefinition,
  type ToolDefinition,
  toolOutput,
} from "./tools/define-tool.ts";
export type { CallDescription, CallKind, DescribeCall } from "./tools/describe.ts";
export type { AgentState, FileChange, FileTexts, PlanStep, ToolEvent } from "./tools/events.ts";
export type {
  ChangedFile,
  CommandOutput,
  CommandReport,
  CommandRequest,
  Executor,
  ExecutorScope,
  FileContent,
  FileWrite,
  HostState,
  Obstacle,
  PatchPath,
  PatchTarget,
  PreparedCommand,
  ReadRequest,
  ReadResult,
  UndoRequest,
  WorkspaceFacts,
} from "./tools/executor.ts";
export type { EnvironmentPolicy, Permissions } from "./tools/permissions.ts";
export { SANDBOX_MODES, type SandboxMode } from "./tools/sandbox-mode.ts";
export type { Schema, SchemaIssue, SchemaOutput, SchemaResult, StandardSchema } from "./tools/schema-types.ts";
export {
  type CallableToolSpec,
  type FreeformToolSpec,
  type FunctionToolSpec,
  type JsonSchema,
  qualifiedName,
  type ToolNamespace,
  type ToolSearchSpec,
  type ToolSpec,
  type WebSearchSpec,
} from "./tools/spec.ts";
export type {
  CodeMode,
  ContextSection,
  RestoredFiles,
  Tool,
  ToolContext,
  Toolkit,
  ToolkitOffer,
  ToolkitTurn,
  ToolOutput,
  TurnContext,
} from "./tools/tool.ts";
export {
  type EventMapper,
  type MapperContext,
  type RequestCompiler,
  type RequestOpening,
  type RequestTarget,
  WIRE_NAMES,
  type Wire,
  type WireName,
} from "./wire/wire.ts";
