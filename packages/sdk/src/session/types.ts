import type { Review, ReviewTarget } from "@windlass/agents";
import type { Session, SessionOptions, Turn } from "@windlass/core";
import type { McpServerStatus } from "@windlass/mcp";
import type {
  ApprovalPolicy,
  Executor,
  ModelInfo,
  ModelPreset,
  ReasoningSummary,
  RestoredFiles,
  SandboxMode,
} from "@windlass/protocol";
import type { NetDiff, RunningCommand, Skill, SkillOptions } from "@windlass/tools";
import type { AgentOptions } from "../agents/types.ts";
import type { CommandRule, ProjectRules } from "../rules/types.ts";
import type { CommonOptions, RuntimeOptions } from "../runtime/types.ts";

/** A stored conversation: its id, or the latest one of the working folder, or with `all` of any folder. */
export type ConversationChoice = string | { readonly last: true; readonly all?: boolean };

/** The working folder, and what may be done in it. */
export interface SandboxOptions {
  /** The working folder. The default is the process's. */
  readonly cwd?: string;
  /** The default is `workspace-write` in a trusted folder, else `read-only`. */
  readonly sandbox?: SandboxMode;
  /** More folders that `workspace-write` may change, added to those of the settings. */
  readonly writableRoots?: readonly string[];
  /** More folders that commands and tools may read. `["/"]` opens the whole disk but for the credential files. */
  readonly readableRoots?: readonly string[];
  /** The only hosts that commands may reach, such as `*.example.com`, added to those of the settings. */
  readonly allowedHosts?: readonly string[];
  /** Whether commands reach the network under `workspace-write`. */
  readonly networkAccess?: boolean;
  /** Rules for commands, added to those of the settings. False turns off every rule, and the project's prefixes. */
  readonly rules?: readonly CommandRule[] | false;
  /** False leaves out the workspace: no commands, patches, images, plan, AGENTS.md or environment context. */
  readonly workspace?: boolean;
  /** Runs the commands and reaches the files, in place of this machine. `cwd` is then an absolute path of its own. */
  readonly executor?: Executor;
  /** More folders of skills, and how skills are listed. False reads none. */
  readonly skills?: SkillOptions | false;
  /** The folder that holds the snapshots for undo, or false for none. The default is `snapshots` in the home. */
  readonly snapshots?: string | false;
  /** Adds the whole text of each file, before and after, to `patch.started`. */
  readonly patchTexts?: boolean;
}

/** Where the conversation comes from, and where it is kept. */
export interface ConversationOptions extends Pick<SessionOptions, "store"> {
  /** Goes on with a stored conversation. */
  readonly resume?: ConversationChoice;
  /** Starts a new conversation from a copy of a stored one. */
  readonly fork?: ConversationChoice;
  /** With `fork`, the id of the last turn that the copy keeps. */
  readonly forkAt?: string;
}

/** The model, and what becomes of the requests to it. */
export interface ModelOptions {
  /** A slug to look up, or a whole entry to use as it is. The default is the provider's default model. */
  readonly model?: string | ModelInfo;
  /** More values to mask in tool results, events and recordings. */
  readonly secrets?: readonly string[];
  /** A file in which to record the model's requests and responses. */
  readonly record?: string;
}

/** The options of core that the SDK sets itself. */
type Wired =
  | "client"
  | "model"
  | "capabilities"
  | "provider"
  | "codeMode"
  | "store"
  | "cwd"
  | "parent"
  | "secrets"
  | "warnings"
  | "resolveModel"
  | "onContextWindow";

/** The options of core's `createSession` that the SDK passes on. */
export type EngineOptions = Omit<SessionOptions, Wired>;

/** What {@link Runtime.openSession} takes. An option wins over the same thing in the settings. */
export interface RuntimeSessionOptions
  extends SandboxOptions,
    ConversationOptions,
    ModelOptions,
    EngineOptions,
    AgentOptions,
    CommonOptions {}

/** What {@link openSession} takes: the options of a runtime, and those of a session. */
export interface OpenSessionOptions extends RuntimeOptions, RuntimeSessionOptions {}

/** A provider's connections, its model facts and MCP servers, shared by any number of sessions. */
export interface Runtime extends AsyncDisposable {
  /** Opens a conversation. It can be closed alone, and closes with the runtime at the latest. */
  openSession(options?: RuntimeSessionOptions): Promise<WindlassSession>;
  /** The provider's models, for a picker. */
  listModels(): Promise<readonly ModelPreset[]>;
  /** Closes every session that is still open, and then the connections and the MCP servers. */
  close(): Promise<void>;
}

/** What a session is set up with. */
export interface SessionInfo {
  /** The model's slug. */
  readonly model: string;
  /** The provider's id, such as `openai` or `ollama`; the host and port for `baseUrl`; `custom`; or `replay`. */
  readonly provider: string;
  /** Without credentials or a query string. */
  readonly baseUrl?: string;
  readonly cwd: string;
  readonly sandbox: SandboxMode;
  /** The folders that `workspace-write` may change, besides `cwd`. */
  readonly writableRoots: readonly string[];
  /** Whether commands reach the network in the current mode. */
  readonly networkAccess: boolean;
  /** The hosts that the settings and options let sandboxed commands reach. */
  readonly allowedHosts: readonly string[];
  readonly approvalPolicy: ApprovalPolicy;
  /** The chosen effort, else the model's default. */
  readonly effort?: string;
  readonly reasoningSummary: ReasoningSummary;
  /** Whether the conversation is kept in a store. */
  readonly stored: boolean;
}

/** A conversation with its provider, model and workspace. */
export interface WindlassSession extends Session {
  /** The runtime that the session is on. Other sessions can be opened on it. */
  readonly runtime: Runtime;
  /** The current set-up. It follows `setModel`, `setPermissions` and `update`. */
  readonly info: SessionInfo;
  /** Changes the model from the next turn on. Without `effort`, the session's first effort or the model's default. */
  setModel(slug: string, options?: { readonly effort?: string }): Promise<void>;
  /** Changes what the model may do from the next turn on. */
  setPermissions(permissions: { readonly sandbox?: SandboxMode; readonly approvalPolicy?: ApprovalPolicy }): void;
  /**
   * Has a read-only reviewer look at a change, as a turn of this conversation. Its text is the review, and its `output`
   * the findings, unless the reviewer's answer did not have their form.
   */
  review(
    target: ReviewTarget,
    options?: { readonly model?: string; readonly signal?: AbortSignal },
  ): Turn<Review | undefined>;
  /** The commands that the user always allows in this project. */
  readonly projectRules: ProjectRules;
  /** The skills of the project and the user, as they are now. */
  listSkills(): Promise<readonly Skill[]>;
  /** The commands that the model has started and that have not ended. */
  runningCommands(): readonly RunningCommand[];
  /** Ends a command with every process that it started. */
  stopCommand(commandId: number): Promise<void>;
  /** The net change to the files that the conversation has changed, by patch or command. It needs snapshots. */
  diff(): Promise<NetDiff | undefined>;
  /** Brings back the files of the folder's latest undo or rewind. History stays as it is. */
  redo(): Promise<RestoredFiles>;
  /** Hides the keys that history and events hide, for text that you log yourself, such as the prompt. */
  mask(text: string): string;
  /** The models of this session's provider, for a picker. */
  listModels(): Promise<readonly ModelPreset[]>;
  /** The state and the tools of each MCP server. It starts those that have not started. */
  mcpStatus(options?: { readonly signal?: AbortSignal }): Promise<readonly McpServerStatus[]>;
}
