import type { Session, SessionOptions, SessionSettings } from "@windlass/core";
import type { McpServerConfig } from "@windlass/mcp";
import type {
  ApprovalPolicy,
  ModelClient,
  ModelInfo,
  ModelPreset,
  ProviderCapabilities,
  ReasoningSummary,
  SandboxMode,
} from "@windlass/protocol";
import type { LOCAL_PROVIDERS } from "../settings/keys.ts";
import type { HomeOptions } from "../settings/types.ts";

/** A kind of local model server. */
export type LocalProvider = (typeof LOCAL_PROVIDERS)[number];

/** Which provider to use. The first that is set wins: `client`, `baseUrl`, `oss`, `provider`, the settings, OpenAI. */
export interface ProviderOptions extends HomeOptions {
  /** Any `ModelClient`, in place of a provider. */
  readonly client?: ModelClient;
  /** Any Responses server, such as `http://localhost:8080/v1`. Its key is `apiKey`, else `WINDLASS_API_KEY`. */
  readonly baseUrl?: string;
  /** Finds a local server: any kind, or only this one. */
  readonly oss?: boolean | LocalProvider;
  /** The id of a `[model_providers.ID]` table, or `openai`. */
  readonly provider?: string;
  /** Replaces the key that the provider would use. */
  readonly apiKey?: string;
  /** Raises or lowers what the provider is known to accept. */
  readonly capabilities?: Partial<ProviderCapabilities>;
  /** Gives up on finding the server and the model. It has no effect on a session that is open. */
  readonly signal?: AbortSignal;
}

/** A stored conversation: its id, or the latest one of the working folder, or with `all` of any folder. */
export type ConversationChoice = string | { readonly last: true; readonly all?: boolean };

/** What {@link openSession} takes. An option wins over the same thing in `settings`. */
export interface OpenSessionOptions
  extends ProviderOptions,
    Omit<SessionSettings, "client" | "model" | "capabilities" | "provider">,
    Pick<SessionOptions, "toolkits" | "store"> {
  /** The working folder. The default is the process's. */
  readonly cwd?: string;
  /** A slug to look up, or a whole entry to use as it is. The default is the provider's default model. */
  readonly model?: string | ModelInfo;
  /** The default is `workspace-write` in a trusted folder, else `read-only`. */
  readonly sandbox?: SandboxMode;
  /** More folders that `workspace-write` may change, added to those of the settings. */
  readonly writableRoots?: readonly string[];
  /** Whether commands reach the network under `workspace-write`. */
  readonly networkAccess?: boolean;
  /** False leaves out the workspace: no commands, patches, images, plan, AGENTS.md or environment context. */
  readonly workspace?: boolean;
  /** MCP servers by id, as in `[mcp_servers.ID]`, added to those of the settings. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig>>;
  /** More values to mask in tool results, events and recordings. */
  readonly secrets?: readonly string[];
  /** Goes on with a stored conversation. */
  readonly resume?: ConversationChoice;
  /** Starts a new conversation from a copy of a stored one. */
  readonly fork?: ConversationChoice;
  /** Writes nothing: no rollout and no cache. A resumed conversation goes on in memory. */
  readonly ephemeral?: boolean;
  /** A file in which to record the model's requests and responses. */
  readonly record?: string;
  /** A recording to answer from. It needs no provider and no key. */
  readonly replay?: string;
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
  /** The folders that `workspace-write` may change, besides `cwd` and the temporary ones. */
  readonly writableRoots: readonly string[];
  /** Whether commands reach the network in the current mode. */
  readonly networkAccess: boolean;
  readonly approvalPolicy: ApprovalPolicy;
  /** The chosen effort, else the model's default. */
  readonly effort?: string;
  readonly reasoningSummary: ReasoningSummary;
  /** Whether the conversation is kept in a store. */
  readonly stored: boolean;
}

/** A conversation with its provider, model and workspace. */
export interface WindlassSession extends Session {
  /** The current set-up. It follows `setModel`, `setPermissions` and `update`. */
  readonly info: SessionInfo;
  /** Changes the model from the next turn on. Without `effort`, the session's first effort or the model's default. */
  setModel(slug: string, options?: { readonly effort?: string }): Promise<void>;
  /** Changes what the model may do from the next turn on. */
  setPermissions(permissions: { readonly sandbox?: SandboxMode; readonly approvalPolicy?: ApprovalPolicy }): void;
  /** Hides the keys that history and events hide, for text that you log yourself, such as the prompt. */
  mask(text: string): string;
  /** The models of this session's provider, for a picker. */
  listModels(): Promise<readonly ModelPreset[]>;
}
