import type {
  ApprovalPolicy,
  Approve,
  CodeMode,
  ContentPart,
  Decision,
  HistoryItem,
  JsonSchema,
  ModelClient,
  ModelInfo,
  ModelRequest,
  Personality,
  ProviderCapabilities,
  RequestSettings,
  RolloutStore,
  TokenStatus,
  Tool,
  Toolkit,
  ToolMode,
  TurnEvent,
  Usage,
  WebSearchSpec,
} from "@windlass/protocol";
import type * as z from "zod";

/** Bounds on one turn. Passing one fails the turn, and the session stays usable. */
export interface TurnLimits {
  /** Model responses. The default is 500. */
  readonly maxSteps?: number;
  /** Input and output tokens, over all steps. */
  readonly maxTokens?: number;
  readonly timeoutMs?: number;
}

/** How hosted web search is offered, where the model and the provider have it. */
export interface WebSearchSettings extends Pick<WebSearchSpec, "contextSize" | "allowedDomains" | "location"> {
  /** The default is `cached`. */
  readonly mode?: "disabled" | "cached" | "indexed" | "live";
}

/** When and how history is summarised. */
export interface CompactionSettings {
  /** What counts towards the limit: everything (the default), or only what this window has added. */
  readonly scope?: "total" | "body_after_prefix";
  /** With `body_after_prefix`, the user's own limit, which the window does not cap. */
  readonly limit?: number;
  /** Replaces the request for a summary. */
  readonly prompt?: string;
  /** Also compacts after a turn that leaves the window this full, in percent. Off by default. */
  readonly afterTurnPercent?: number;
  /** Uses the catalog's token-budget messages and fallback buffer. Off by default. */
  readonly tokenBudget?: boolean;
}

/** What can change between turns. */
export interface SessionSettings extends RequestSettings {
  readonly client: ModelClient;
  readonly model: ModelInfo;
  /** The default is the portable set. */
  readonly capabilities?: ProviderCapabilities;
  /** Names the provider in rollouts. */
  readonly provider?: string;
  /** Replaces the model's instructions. */
  readonly instructions?: string;
  /** Adds to the instructions. */
  readonly developerInstructions?: string;
  readonly personality?: Personality;
  readonly tools?: readonly Tool[];
  /** Replaces the model's `tool_mode`. */
  readonly toolMode?: ToolMode;
  /** False runs calls one at a time, even where the model allows more. */
  readonly parallelToolCalls?: boolean;
  readonly webSearch?: WebSearchSettings;
  /** A `reviewer` session gets no hosted tools. */
  readonly source?: "user" | "reviewer";
  /** The default is `on-request`. */
  readonly approvalPolicy?: ApprovalPolicy;
  /** Without it, every request for approval is denied. */
  readonly approve?: Approve;
  readonly limits?: TurnLimits;
  readonly compaction?: CompactionSettings;
}

/** What {@link createSession} takes. */
export interface SessionOptions extends SessionSettings {
  /** The session closes them when it closes. */
  readonly toolkits?: readonly Toolkit[];
  /** Called once, when a turn first needs code mode. Without it, tools are offered directly. */
  readonly codeMode?: () => CodeMode | Promise<CodeMode>;
  /** Without it, the conversation lives in memory only. */
  readonly store?: RolloutStore;
  /** Recorded in the rollout, so that conversations can be listed by folder. */
  readonly cwd?: string;
  /** Values to mask in tool results and events. */
  readonly secrets?: readonly string[] | (() => readonly string[]);
  /** Gives warnings of the host's own. A turn starts by reporting those that the session has not reported yet. */
  readonly warnings?: () => Iterable<string>;
  /** Gives the model that a stored conversation last used, which compacts it when `comp_hash` changes. */
  readonly resolveModel?: (slug: string) => Promise<ModelInfo>;
  /** Called when a refusal for length has shown a model's real window. */
  readonly onContextWindow?: (slug: string, tokens: number) => void;
}

/** A prompt: text, or text and images. */
export type TurnInput = string | readonly ContentPart[];

/** What one turn can set. */
export interface RunOptions<Schema extends z.ZodType | JsonSchema | undefined = undefined> extends TurnLimits {
  /** Cancels the turn. A reason that is a `WindlassError` becomes the turn's error. */
  readonly signal?: AbortSignal;
  /** The answer must be JSON that fits this schema. It is checked locally. */
  readonly output?: Schema;
}

/** The type of the answer that a schema asks for. */
export type OutputOf<Schema> = Schema extends z.ZodType
  ? z.output<Schema>
  : Schema extends undefined
    ? undefined
    : unknown;

/** What a successful turn gives. */
export interface TurnResult<Output = undefined> {
  /** The final answer. */
  readonly text: string;
  readonly output: Output;
  readonly usage: Usage;
  readonly steps: number;
  /** A unified diff of what the turn's patches changed. */
  readonly diff?: string;
}

/**
 * A running turn: await it, iterate over it, or both. It has one reader, attached before the caller's next `await`;
 * with none, events are dropped. A slow reader slows the turn, and leaving the loop early cancels it.
 */
export interface Turn<Output = undefined> extends Promise<TurnResult<Output>>, AsyncIterable<TurnEvent> {
  /** Adds a message before the next step. Returns false when the turn is past taking it. */
  steer(text: string): boolean;
  /** Settles, never with an error, once child processes have ended and every call has a result. */
  cancel(): Promise<void>;
}

/** One conversation. */
export interface Session extends AsyncDisposable {
  readonly id: string;
  /** The model in use, with the window that refusals have taught. */
  readonly model: ModelInfo;
  /** The settings that the next turn will use. */
  readonly settings: SessionSettings;
  readonly history: readonly HistoryItem[];
  /** The total over all turns, those before a resume included. */
  readonly usage: Usage;
  tokenStatus(): TokenStatus;
  /** Starts a turn. Throws `session_busy` while another is running. */
  run<Schema extends z.ZodType | JsonSchema | undefined = undefined>(
    input: TurnInput,
    options?: RunOptions<Schema>,
  ): Turn<OutputOf<Schema>>;
  /** Summarises history now, as a turn whose text is the summary. */
  compact(options?: { readonly signal?: AbortSignal }): Turn;
  /** The request that the next turn would start from, and why each tool is or is not in it. Nothing is sent. */
  preview(): Promise<{ readonly request: ModelRequest; readonly toolDecisions: readonly Decision[] }>;
  /** Changes settings from the next turn on. */
  update(settings: Partial<SessionSettings>): void;
  /** Cancels a running turn, and frees toolkits and the rollout. */
  close(): Promise<void>;
}
