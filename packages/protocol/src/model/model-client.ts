import type { HistoryItem, OutputItem } from "../conversation/items.ts";
import type { Usage } from "../conversation/usage.ts";
import type { ErrorInfo } from "../errors.ts";
import type { JsonSchema, ToolSpec } from "../tools/spec.ts";
import type { ModelInfo, ReasoningSummary, Verbosity } from "./model-info.ts";

/** What the user asks of each request. The model and the provider decide what is really sent. */
export interface RequestSettings {
  /** `none`, `minimal`, `low`, `medium`, `high`, `xhigh`, `max`, `ultra`, or any word that the server knows. */
  readonly reasoningEffort?: string;
  readonly reasoningSummary?: ReasoningSummary;
  readonly verbosity?: Verbosity;
  readonly serviceTier?: string;
  readonly maxOutputTokens?: number;
}

/**
 * One step's request, in no provider's dialect. The model, each item and the `tools` array are immutable and keep
 * their identity from step to step, so a client may cache their encodings by identity.
 */
export interface ModelRequest extends RequestSettings {
  readonly model: ModelInfo;
  readonly instructions: string;
  readonly input: readonly HistoryItem[];
  readonly tools: readonly ToolSpec[];
  /** Whether the settings allow parallel calls. The model must allow them too. */
  readonly parallelToolCalls: boolean;
  /** `none` asks for an answer without calls. The tools are still sent, so that the prompt cache hits. */
  readonly toolChoice?: "none";
  readonly outputSchema?: JsonSchema;
  /** The same for all requests of one conversation. */
  readonly cacheKey?: string;
  readonly metadata?: Readonly<Record<string, string>>;
}

/** One of a provider's rate limits, as its response headers state it. */
export interface RateLimit {
  readonly name: string;
  readonly usedPercent?: number;
  readonly limit?: number;
  readonly remaining?: number;
  readonly windowMinutes?: number;
  /** Milliseconds since the epoch. */
  readonly resetsAt?: number;
}

/** Events that a turn passes on from the model as they are. */
export type LiveModelEvent =
  /** `index` differs between the messages of one response. */
  | { readonly type: "text.delta"; readonly text: string; readonly index: number }
  /** `index` differs between the reasoning sections of one response. */
  | {
      readonly type: "reasoning.delta";
      readonly text: string;
      readonly index: number;
      readonly kind: "summary" | "raw";
    }
  /** A preview of a call's input. `index` differs between the calls of one response. */
  | { readonly type: "tool.input.delta"; readonly text: string; readonly index: number; readonly name?: string }
  /** The step starts again: drop every delta and item since it began. */
  | {
      readonly type: "retry";
      readonly attempt: number;
      readonly maxAttempts: number;
      readonly delayMs: number;
      readonly error: ErrorInfo;
    }
  | { readonly type: "rate_limits"; readonly limits: readonly RateLimit[] }
  | { readonly type: "warning"; readonly message: string };

/** What a model streams. Deltas are for display; only `item` events, in output order, become history. */
export type ModelEvent =
  | LiveModelEvent
  | { readonly type: "item"; readonly item: OutputItem }
  /** The last event of a successful step. `endTurn: false` asks for another step even without a call. */
  | {
      readonly type: "completed";
      readonly responseId?: string;
      /** The model that answered, in the server's words. */
      readonly model?: string;
      readonly usage?: Usage;
      readonly endTurn?: boolean;
    };

/** All that the turn loop knows of a model. */
export interface ModelClient {
  /**
   * Set by a client that lowers requests and retries by itself, as the built-in one does. For any other, a session
   * sends only what the provider's capabilities allow, and tries again after a retryable error.
   */
  readonly adapted?: boolean;
  /**
   * Streams one response. It ends with `completed` or throws a `WindlassError`. Aborting the signal, or leaving the
   * loop early, frees everything that the stream holds.
   */
  stream(request: ModelRequest, signal: AbortSignal): AsyncIterable<ModelEvent>;
}
