import type { ModelEvent } from "@windlass/protocol";
import { malformedError, type ResponseSource, responseError } from "../failures/server-error.ts";
import { isObject, parseJson } from "../json.ts";
import type { EventMapper } from "../stream/mapper.ts";
import type { Frame } from "../transport/event-stream.ts";

/** The error for a stream that ends without a last event. */
export function endedEarlyError(source: ResponseSource): Error {
  const hint = "Try again. If it keeps happening, check the server's log, and any proxy that limits a response's time.";
  const message = `The stream from ${source.url} ended before the response was complete.`;
  return responseError({ code: "stream_interrupted", retryable: true, hint }, message, source);
}

/** Parses and maps the frames of one network read. A failure is returned, so that what came before it can be shown. */
export function mapFrames(
  frames: readonly Frame[],
  mapper: EventMapper,
  source: ResponseSource,
): { events: ModelEvent[]; failure?: unknown } {
  const events: ModelEvent[] = [];
  try {
    for (const { data, event: name } of frames) {
      if (mapper.completed) break;
      const event = parseJson(data);
      if (isObject(event)) mapper.map(event.type === undefined ? { ...event, type: name } : event, events);
      else if (data === "[DONE]") throw endedEarlyError(source);
      else if (name === "error") mapper.map({ type: name, message: data }, events);
      // Other text is a keep-alive, but a broken event may have held a call, so skipping it could lose one.
      else if (data.includes('"type"') || data.startsWith("{"))
        throw malformedError("an event that is not JSON", source);
    }
    return { events };
  } catch (failure) {
    return { events, failure };
  }
}
