import { type EventMapper, isWindlassError, type ModelEvent, type Usage, type WindlassError } from "@windlass/protocol";
import { isObject, malformedError, parseJson, withDetails } from "@windlass/protocol/internal";
import { type ResponseSource, responseError } from "../failures/server-error.ts";
import type { Frame } from "../transport/event-stream.ts";

/** The error for a stream that ends without a last event. */
function endedEarlyError(source: ResponseSource): Error {
  const hint = "Try again. If it keeps happening, check the server's log, and any proxy that limits a response's time.";
  const message = `The stream from ${source.url} ended before the response was complete.`;
  return responseError({ code: "stream_interrupted", retryable: true, hint }, message, source);
}

/** The error with the tokens that its response was billed for. */
export function withUsage(error: WindlassError, usage: Usage | undefined): WindlassError {
  return usage ? withDetails(error, { usage }) : error;
}

/**
 * Parses and maps the frames of one network read, or the end of the body when there are none. A failure is returned,
 * so that what came before it can be shown.
 */
export function mapFrames(
  frames: readonly Frame[] | undefined,
  mapper: EventMapper,
  source: ResponseSource,
): { events: ModelEvent[]; failure?: unknown } {
  const events: ModelEvent[] = [];
  const end = (how: "done" | "closed"): void => {
    mapper.end?.(how, events);
    if (!mapper.completed) throw endedEarlyError(source);
  };
  try {
    if (!frames) end("closed");
    for (const { data, event: name } of frames ?? []) {
      if (mapper.completed) break;
      if (mapper.mapText?.(data, events)) continue;
      const event = parseJson(data);
      if (isObject(event)) mapper.map(name && event.type === undefined ? { ...event, type: name } : event, events);
      else if (data.trim() === "[DONE]") end("done");
      else if (name === "error") mapper.map({ type: name, message: data }, events);
      // Other text is a keep-alive, but a broken event may have held a call, so skipping it could lose one.
      else if (data.includes('"type"') || data.startsWith("{"))
        throw malformedError("an event that is not JSON", source);
    }
    return { events };
  } catch (failure) {
    // A mapper's own findings may quote the server, and do not say yet where they come from.
    if (!isWindlassError(failure) || failure.details) return { events, failure };
    const { code, hint = "Try again.", retryable, message } = failure;
    return { events, failure: responseError({ code, hint, retryable }, message, source) };
  }
}
