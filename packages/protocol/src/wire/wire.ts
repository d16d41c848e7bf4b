import type { HistoryItem } from "../conversation/items.ts";
import type { Usage } from "../conversation/usage.ts";
import type { WindlassError } from "../errors.ts";
import type { JsonObject } from "../json.ts";
import type { Decision, ProviderCapabilities } from "../model/capabilities.ts";
import type { ModelEvent, ModelRequest } from "../model/model-client.ts";
import type { CallableToolSpec } from "../tools/spec.ts";

/** The wires that come with Windlass, by the names that settings use. */
export const WIRE_NAMES = ["responses", "chat", "messages"] as const;

/** The name of a wire that comes with Windlass. */
export type WireName = (typeof WIRE_NAMES)[number];

/** The provider that a request is compiled for. */
export interface RequestTarget {
  readonly capabilities: ProviderCapabilities;
  /** The provider's id. Reasoning, signatures and item ids are sent only when their `origin` equals it. */
  readonly origin?: string;
  /** Fields that are added to each body, such as `temperature`. Objects are merged, and `null` removes a field. */
  readonly extraBody?: JsonObject;
  /** Fields that the server refuses, as dotted paths without list indexes, such as `tools.function.strict`. */
  readonly refusedFields?: readonly string[];
  /** JSON Schema keywords that the server refuses in a tool's parameters, such as `pattern`. */
  readonly refusedKeywords?: readonly string[];
}

/** The part of a request that stays the same from step to step. */
export type RequestOpening = Pick<ModelRequest, "model" | "instructions" | "tools">;

/** Compiles the requests of one conversation. A body is the `head`, then the list of history, then the `fields`. */
export interface RequestCompiler {
  /** Headers that these requests need. */
  readonly headers?: Readonly<Record<string, string>>;
  /** The fields that come before the history, such as the model and the tools. */
  readonly head: JsonObject;
  /** Why each field of the head is sent or not. */
  readonly decisions: readonly Decision[];
  /**
   * Takes the items that follow those of the last call, and returns the next entries of the list. These entries never
   * change, so the client encodes them once. The items of one response come in one call, and so do their results.
   */
  append(items: readonly HistoryItem[]): JsonObject[];
  /** The entries that end the list for now. They may differ in the next request, as a cache mark does. */
  pending?(): JsonObject[];
  /** The fields that follow the history. The reason for each is added to `decisions`. */
  fields(request: ModelRequest, decisions: Decision[]): JsonObject;
  /** The tool that a call names, by the qualified form of its name on the wire. */
  findTool(name: string): CallableToolSpec | undefined;
}

/** What a mapper needs to know of the request, and of where its response comes from. */
export interface MapperContext {
  /** Without credentials or a query. */
  readonly url: string;
  readonly headers?: Readonly<Record<string, string>>;
  /** Values that no error may hold. */
  readonly secrets?: readonly string[];
  /** When the response began, in milliseconds since the epoch. */
  readonly receivedAt?: number;
  /** The provider's id, which is stamped on each item. */
  readonly origin?: string;
  readonly findTool?: RequestCompiler["findTool"];
  /** The output limit that the user set. */
  readonly maxOutputTokens?: number;
  readonly contextWindow?: number;
}

/** Turns the wire events of one response into model events. It does no I/O. */
export interface EventMapper {
  /**
   * Adds what a wire event means to `out`, merging a delta into the one before it. Items come with `completed`, and
   * after that every event is ignored. Throws a `WindlassError` when the response fails.
   */
  map(event: unknown, out: ModelEvent[]): void;
  /**
   * A shortcut for the commonest events, tried before each is parsed. If it returns true, it has done with the event's
   * JSON text exactly what `map` would have done.
   */
  mapText?(json: string, out: ModelEvent[]): boolean;
  /** The server sent `[DONE]`, or ended the body. If the response is not `completed` after this, it was cut. */
  end?(how: "done" | "closed", out: ModelEvent[]): void;
  readonly completed: boolean;
  /** The tokens that the server has reported so far. The client adds them to the error of a failed response. */
  readonly usage?: Usage;
}

/** One HTTP API for models, as a pure compiler and mapper. The client adds transport, auth and retries. */
export interface Wire {
  readonly name: string;
  /** What is added to the base URL, such as `/chat/completions`. */
  readonly path: string;
  /** The field of the body that lists the history. */
  readonly historyField: string;
  /** Headers for every request to the provider. The user's own headers replace them. */
  readonly headers?: Readonly<Record<string, string>>;
  /** A header that takes the key as it is, besides `Authorization`. */
  readonly keyHeader?: string;
  /** What any server of this wire accepts, beyond the portable set. */
  readonly defaultCapabilities?: Partial<ProviderCapabilities>;
  /** What this wire cannot express, whatever the provider and the settings say. */
  readonly lacks?: readonly (keyof ProviderCapabilities)[];
  createCompiler(opening: RequestOpening, target: RequestTarget): RequestCompiler;
  /** `serverError` explains a failure that the server reports inside the stream. */
  createMapper(context: MapperContext, serverError: (payload: unknown) => WindlassError): EventMapper;
}
