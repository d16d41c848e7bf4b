import type { WindlassError } from "@windlass/protocol";
import { type ResponseSource, responseError } from "../failures/server-error.ts";

/** The most that one event may hold. The last event repeats the whole response, and real ones stay under 1 MiB. */
export const MAX_EVENT_BYTES = 64 * 1024 * 1024;

/** One event as it was framed: its JSON text, and the name that came with it, if any. */
export interface Frame {
  readonly data: string;
  readonly event?: string;
}

/** The events of one response, over either transport. The reader must call `close`. */
export interface EventStream {
  readonly source: ResponseSource;
  /** The frames that have arrived since the last read, or undefined at the end. */
  read(): Promise<readonly Frame[] | undefined>;
  /** Frees the connection. After `complete` it may be kept for the next request. */
  close(state?: "complete"): void;
}

/** The error for an event over {@link MAX_EVENT_BYTES}. */
export function eventTooLargeError(source: ResponseSource): WindlassError {
  const message = `${source.url} sent an event of more than ${MAX_EVENT_BYTES / 1024 / 1024} MiB.`;
  const hint = "Check that the base URL is a model server, or ask the model for less in one step.";
  return responseError({ code: "event_too_large", hint }, message, source);
}
