import type { Usage } from "./conversation/usage.ts";

/** Why something failed. Branch on the code; the message is for people. */
export type ErrorCode =
  | "cancelled"
  | "suspended"
  | "invalid_argument"
  | "invalid_config"
  | "session_busy"
  | "session_closed"
  | "auth"
  | "quota"
  | "rate_limited"
  | "not_found"
  | "invalid_request"
  | "context_overflow"
  | "reasoning_refused"
  | "server_error"
  | "connection"
  | "timeout"
  | "stream_interrupted"
  | "malformed_stream"
  | "event_too_large"
  | "output_limit"
  | "incomplete"
  | "invalid_output"
  | "step_limit"
  | "token_limit"
  | "cost_limit"
  | "time_limit"
  | "tool_loop"
  | "denied"
  | "tool_failed"
  | "sandbox_unavailable"
  | "mcp_failed"
  | "storage"
  | "rollout_locked"
  | "rollout_invalid"
  | "replay_mismatch"
  | "internal";

/** Facts about a failure that a program can act on. */
export interface ErrorDetails {
  readonly status?: number;
  /** Without credentials or a query string. */
  readonly url?: string;
  readonly requestId?: string;
  /** The server's own error code. */
  readonly serverCode?: string;
  /** The request field that the server blames. */
  readonly param?: string;
  readonly retryAfterMs?: number;
  /** How many retries the client made before it gave up. A session does not retry an error that has this. */
  readonly retries?: number;
  /** The real window, when a refusal for length names it. */
  readonly contextWindow?: number;
  /** The size of the refused prompt, when a refusal for length names it. */
  readonly promptTokens?: number;
  /** The most tokens that one request may hold, when a rate limit sets it. It is not the model's window. */
  readonly requestLimit?: number;
  /**
   * What in the request was refused, when a request without it may succeed: all images, one image (for its size or
   * format), two messages in a row from one speaker, or some text that a content filter objects to.
   */
  readonly refused?: "images" | "image" | "role_order" | "content";
  /** The tokens that the provider billed for a response that failed. */
  readonly usage?: Usage;
}

/** A failure as plain JSON, the form that events and recordings hold. */
export interface ErrorInfo {
  readonly code: ErrorCode;
  readonly message: string;
  readonly retryable: boolean;
  readonly hint?: string;
  readonly details?: ErrorDetails;
}

/** The optional parts of a {@link WindlassError}. */
export interface WindlassErrorOptions {
  readonly retryable?: boolean;
  readonly hint?: string;
  readonly details?: ErrorDetails;
  readonly cause?: unknown;
}

const BRAND = Symbol.for("windlass.error");

/** The one error type of every Windlass package. It never holds a key or a request body. */
export class WindlassError extends Error {
  override readonly name = "WindlassError";
  readonly code: ErrorCode;
  /** Whether the same request may succeed later. */
  readonly retryable: boolean;
  /** What to do next. */
  readonly hint: string | undefined;
  readonly details: ErrorDetails | undefined;

  constructor(code: ErrorCode, message: string, options: WindlassErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retryable = options.retryable ?? false;
    this.hint = options.hint;
    this.details = options.details;
    Object.defineProperty(this, BRAND, { value: true });
  }

  toJSON(): ErrorInfo {
    const { code, message, retryable, hint, details } = this;
    return { code, message, retryable, ...(hint && { hint }), ...(details && { details }) };
  }
}

/** Recognises a {@link WindlassError}, even one from a second installed copy of this package. */
export function isWindlassError(value: unknown): value is WindlassError {
  return typeof value === "object" && value !== null && BRAND in value;
}

/** The message of anything that was thrown. */
export function errorMessage(error: unknown): string {
  const message = (error as { readonly message?: unknown } | null | undefined)?.message;
  if (typeof message === "string") return message;
  try {
    return String(error);
  } catch {
    return "An error with no message was thrown.";
  }
}

/** Returns a {@link WindlassError} as it is, and wraps anything else under `code`. */
export function toWindlassError(error: unknown, code: ErrorCode = "internal"): WindlassError {
  return isWindlassError(error) ? error : new WindlassError(code, errorMessage(error), { cause: error });
}

/** The error for an aborted signal: its reason if that is a {@link WindlassError}, else `cancelled`. */
export function abortError(signal: AbortSignal): WindlassError {
  const reason: unknown = signal.reason;
  return isWindlassError(reason) ? reason : new WindlassError("cancelled", "Cancelled.", { cause: reason });
}

/** A copy of an error with more details. */
export function withDetails(error: WindlassError, more: ErrorDetails): WindlassError {
  const { code, message, retryable, hint, details, cause } = error;
  return new WindlassError(code, message, { retryable, hint, cause, details: { ...details, ...more } });
}
