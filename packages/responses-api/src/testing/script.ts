import type { Usage, WireName } from "@windlass/protocol";

/** A call that the scripted model makes. */
export type ScriptedCall = { readonly callId?: string } & (
  | /** A function call. An object is encoded; a string is sent as it is, so it may be broken JSON. */
  { readonly name: string; readonly namespace?: string; readonly arguments?: object | string }
  /** A call with raw text: a custom call, or a function call with `{ input }` if the request offers the tool so. */
  | { readonly name: string; readonly namespace?: string; readonly input: string }
  /** A client-side `tool_search` call. */
  | { readonly toolSearch: { readonly query: string; readonly limit?: number } }
);

/** One output item of the scripted model. */
export type ScriptedItem =
  /** An array gives the deltas; a string is streamed word by word. */
  | { readonly text: string | readonly string[]; readonly phase?: "commentary" | "final_answer" }
  | { readonly refusal: string }
  /** A reasoning summary. It is encrypted too when the request asks for that, and on Messages it is signed. */
  | { readonly reasoning: string; readonly encrypted?: string }
  | ScriptedCall
  /** Any other output item, content block or delta, in the form of the wire. */
  | { readonly item: Readonly<Record<string, unknown>> };

/** What the scripted model says. The order is `reasoning`, `text`, `calls`, `output`. */
export interface ScriptedResponse {
  readonly reasoning?: string;
  readonly text?: string | readonly string[];
  readonly calls?: readonly ScriptedCall[];
  readonly output?: readonly ScriptedItem[];
  /** Counts that are left out are estimated at four bytes a token. Null sends no usage. */
  readonly usage?: Partial<Usage> | null;
  readonly endTurn?: boolean;
  /** Stops early for this reason, such as `max_output_tokens`. */
  readonly incomplete?: string;
  /** Ends with this error inside the stream. */
  readonly failed?: { readonly code: string; readonly message: string };
}

/** How a reply is delivered. A piece is an event, a `raw` entry, or `chunkBytes` bytes. */
export interface ScriptedDelivery {
  readonly status?: number;
  readonly headers?: Readonly<Record<string, string>>;
  /** A plain body instead of a stream: a string as it is, anything else as JSON. */
  readonly body?: unknown;
  /** These wire events instead of generated ones. */
  readonly events?: readonly unknown[];
  /** These bytes instead of events. */
  readonly raw?: string | Uint8Array | readonly (string | Uint8Array)[];
  /** Cuts the stream into pieces of this size. */
  readonly chunkBytes?: number;
  /** Waits before the headers. */
  readonly delayMs?: number;
  /** Waits before each piece. */
  readonly pieceDelayMs?: number;
  /** Sends only so many pieces. A negative number counts from the end, and 0 with `cut` or `hang` sends no headers. */
  readonly stopAfter?: number;
  /** What follows the last piece: a clean `end` (the default), a `cut` connection, or a `hang`. */
  readonly ending?: "end" | "cut" | "hang";
}

/** One reply. A string is the model's text. */
export type ScriptedReply = string | (ScriptedResponse & ScriptedDelivery);

/** An input item or a tool of a request, as it was sent. */
export interface RecordedEntry {
  readonly type: string;
  readonly name?: string;
  readonly tools?: readonly RecordedEntry[];
  readonly [field: string]: unknown;
}

/** One entry of a request's history, in the same form on every wire. Developer messages count as the user's. */
export interface SentItem {
  readonly type: "user" | "assistant" | "reasoning" | "call" | "result";
  /** The text without any images. For a call, it is the arguments or the raw input. */
  readonly text: string;
  readonly callId?: string;
  readonly name?: string;
}

/** A request as the server got it. */
export interface RecordedRequest {
  /** The wire that the path belongs to, if it is a request to the model. */
  readonly wire?: WireName;
  /** The conversation that the body holds, so that one script or check can serve every wire. */
  readonly history: readonly SentItem[];
  readonly method: string;
  readonly path: string;
  readonly query: Readonly<Record<string, string>>;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
  /** The body's text. */
  readonly raw: string;
  /** The parsed body, typed as a Responses request. It is empty when there is none. */
  readonly body: {
    readonly model: string;
    readonly instructions?: string;
    readonly input: readonly RecordedEntry[];
    readonly tools?: readonly RecordedEntry[];
    readonly [field: string]: unknown;
  };
}

/** Chooses a reply. `index` counts the requests to the model from 0. A promise that never settles hangs. */
export type ScriptedResponder = (request: RecordedRequest, index: number) => ScriptedReply | Promise<ScriptedReply>;

/** The replies in order, or one function for all. A request past the end of a list gets a 400. */
export type Script = readonly (ScriptedReply | ScriptedResponder)[] | ScriptedResponder;
