import type {
  ApprovalAnswer,
  ApprovalPolicy,
  Approve,
  CodeMode,
  ContentPart,
  Decision,
  ErrorInfo,
  HistoryItem,
  Middleware,
  ModelClient,
  ModelInfo,
  ModelRequest,
  ParentLink,
  PendingApproval,
  Personality,
  ProviderCapabilities,
  RequestSettings,
  RestoredFiles,
  RolloutStore,
  Schema,
  SchemaOutput,
  TokenStatus,
  Tool,
  Toolkit,
  ToolMode,
  TurnEvent,
  Usage,
  WebSearchSpec,
} from "@windlass/protocol";
import type { NextAction } from "../history/next-action.ts";
import type { CompactionSettings } from "../window/compaction-settings.ts";

/** Bounds on one turn. Passing one fails the turn, and the session stays usable. */
export interface TurnLimits {
  /** Model responses. The default is 500. */
  readonly maxSteps?: number;
  /** Input and output tokens, over all steps. */
  readonly maxTokens?: number;
  /** In US dollars. It needs a client that reports cost. */
  readonly maxCost?: number;
  readonly timeoutMs?: number;
}

/** How hosted web search is offered, where the model and the provider have it. */
export interface WebSearchSettings extends Pick<WebSearchSpec, "contextSize" | "allowedDomains" | "location"> {
  /** The default is `cached`. */
  readonly mode?: "disabled" | "cached" | "indexed" | "live";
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
  /** Without it, every request that no middleware answers is denied. */
  readonly approve?: Approve;
  /** Intercepts turns, requests to the model, calls and approvals. The first is the outermost. */
  readonly middleware?: readonly Middleware[];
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
  /** What a new conversation starts from, in the form that `session.history` gives. */
  readonly history?: readonly HistoryItem[];
  /** Recorded in the rollout, so that conversations can be listed by folder. */
  readonly cwd?: string;
  /** Makes it a child session. Its conversation is linked to the parent's, and they share a prompt cache. */
  readonly parent?: ParentLink;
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
export interface RunOptions<S extends Schema | undefined = undefined> extends TurnLimits {
  /** Cancels the turn. A reason that is a `WindlassError` becomes the turn's error. */
  readonly signal?: AbortSignal;
  /** The answer must be JSON that fits this schema. It is checked locally. */
  readonly output?: S;
  /**
   * Names the turn, so that the call can be repeated safely. If the conversation's latest turn has this id, that turn
   * goes on, or gives its outcome again if it has ended.
   */
  readonly turnId?: string;
  /** Asked before each step, set of calls and round of approvals. The turn waits for it, and `false` suspends the turn. */
  readonly beforeAction?: (action: NextAction) => boolean | Promise<boolean>;
}

/** What a turn that goes on can set. It keeps the limits and the output schema that it was started with. */
export interface ContinueOptions<S extends Schema | undefined = undefined> extends RunOptions<S> {
  /** Answers to the requests in `session.pending`, by id. */
  readonly approvals?: Readonly<Record<string, ApprovalAnswer>>;
}

/** One turn of a conversation. */
export interface TurnSummary {
  readonly id: string;
  /** The text of its prompt. */
  readonly prompt: string;
  /** An `open` turn is running, is suspended, or was running when its process stopped. */
  readonly status: "open" | "completed" | "failed";
  readonly error?: ErrorInfo;
}

/** Which turns to take back, and what of them. */
export interface RewindOptions {
  /** How many of the latest turns. The default is 1. */
  readonly turns?: number;
  /** The id of the earliest turn to take back. */
  readonly to?: string;
  /** False keeps history, and tells the model which files were restored. */
  readonly history?: boolean;
  /** False leaves files as they are. */
  readonly files?: boolean;
}

/** What a rewind took back. */
export interface RewindResult extends RestoredFiles {
  readonly turns: readonly TurnSummary[];
}

/** The type of the answer that a schema asks for. */
export type OutputOf<S> = S extends undefined ? undefined : SchemaOutput<S>;

/** What a successful turn gives. */
export interface TurnResult<Output = undefined> {
  /** The final answer. */
  readonly text: string;
  readonly output: Output;
  readonly usage: Usage;
  readonly steps: number;
  /** The messages of the turn's `warning` events. */
  readonly warnings: readonly string[];
  /** A unified diff of what the turn's patches changed. */
  readonly diff?: string;
}

/**
 * A running turn: await it, iterate over it, or both. It has one reader, attached before the caller's next `await`;
 * with none, events are dropped. A slow reader slows the turn, and leaving the loop early cancels it.
 */
export interface Turn<Output = undefined> extends Promise<TurnResult<Output>>, AsyncIterable<TurnEvent> {
  /**
   * Adds a message before the next step. One with an `id` is taken only once in a conversation. Returns false when
   * the turn is past taking it.
   */
  steer(text: string, options?: { readonly id?: string }): boolean;
  /**
   * Lets the running request and calls finish, and starts nothing more. The turn then rejects with `suspended`,
   * unless it had its answer by then. This settles, never with an error, once the turn has stopped.
   */
  suspend(): Promise<void>;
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
  /** What the model sees. */
  readonly history: readonly HistoryItem[];
  /** The turns so far, oldest first. */
  readonly turns: readonly TurnSummary[];
  /** The requests for approval that the open turn waits for. */
  readonly pending: readonly PendingApproval[];
  /** What the conversation's records say comes next. */
  readonly nextAction: NextAction;
  /** The total over all turns, those before a resume included. */
  readonly usage: Usage;
  tokenStatus(): TokenStatus;
  /**
   * The whole conversation as it was before any compaction, without the summaries. With no store, this is `history`.
   */
  transcript(): Promise<readonly HistoryItem[]>;
  /** Starts a turn. Throws `session_busy` while another is running. */
  run<const S extends Schema | undefined = undefined>(input: TurnInput, options?: RunOptions<S>): Turn<OutputOf<S>>;
  /** Goes on with the latest turn after a suspension, a crash, a failure or a cancellation. */
  continue<const S extends Schema | undefined = undefined>(options?: ContinueOptions<S>): Turn<OutputOf<S>>;
  /** Takes the latest turns out of history, and has the toolkits restore the files that they changed. */
  rewind(options?: RewindOptions): Promise<RewindResult>;
  /** Lets other processes open the stored conversation. The next turn takes it back, and reads only what they added. */
  release(): Promise<void>;
  /** Gives a listener every event of every later turn, until the returned function is called. No turn waits for it. */
  subscribe(listener: (event: TurnEvent) => unknown): () => void;
  /** Summarises history now, as a turn whose text is the summary. */
  compact(options?: { readonly signal?: AbortSignal }): Turn;
  /** The request that the next turn would start from, and why each tool is or is not in it. Nothing is sent. */
  preview(): Promise<{ readonly request: ModelRequest; readonly toolDecisions: readonly Decision[] }>;
  /** Changes settings from the next turn on. */
  update(settings: Partial<SessionSettings>): void;
  /** Cancels a running turn, and frees toolkits and the rollout. */
  close(): Promise<void>;
}
