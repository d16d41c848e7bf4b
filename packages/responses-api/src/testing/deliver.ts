import type { ServerResponse } from "node:http";
import { asObject, asText } from "@windlass/protocol/internal";
import { chatEvents } from "./chat-events.ts";
import { messagesEvents } from "./messages-events.ts";
import { scriptedEvents } from "./response-events.ts";
import type { RecordedRequest, ScriptedReply } from "./script.ts";

type Reply = Exclude<ScriptedReply, string>;
type Piece = string | Uint8Array;

const EVENTS = { responses: scriptedEvents, chat: chatEvents, messages: messagesEvents };

/** One event in the framing of server-sent events. */
export function sseFrame(event: unknown): string {
  const type = asText(asObject(event).type);
  return `${type ? `event: ${type}\n` : ""}data: ${JSON.stringify(event)}\n\n`;
}

function content(reply: Reply, request: RecordedRequest, index: number): { type: string; pieces: readonly Piece[] } {
  if (typeof reply.body === "string") return { type: "text/plain", pieces: [reply.body] };
  if (reply.body !== undefined) return { type: "application/json", pieces: [JSON.stringify(reply.body)] };
  const type = "text/event-stream";
  if (reply.raw !== undefined) return { type, pieces: [reply.raw].flat() };
  if ((reply.status ?? 200) !== 200) return { type: "text/plain", pieces: [] };
  const { wire = "responses" } = request;
  const pieces = (reply.events ?? EVENTS[wire](reply, request, index)).map(sseFrame);
  // `[DONE]` is part of the last piece, so that `stopAfter: -1` leaves a response unfinished on every wire.
  if (wire === "chat") pieces.push(`${pieces.pop() ?? ""}data: [DONE]\n\n`);
  return { type, pieces };
}

function recut(pieces: readonly Piece[], size: number): Piece[] {
  const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

/** Resolves when `start` calls back or the client leaves. `start` returns how to stop waiting. */
function unlessClosed(response: ServerResponse, start: (done: () => void) => () => void): Promise<void> {
  return new Promise((resolve) => {
    if (response.destroyed) return resolve();
    const done = (): void => {
      stop();
      response.off("close", done);
      resolve();
    };
    const stop = start(done);
    response.on("close", done);
  });
}

function wait(response: ServerResponse, ms: number): Promise<void> {
  return unlessClosed(response, (done) => {
    const timer = setTimeout(done, ms);
    return () => clearTimeout(timer);
  });
}

function flush(response: ServerResponse): Promise<void> {
  return unlessClosed(response, (done) => {
    response.write("", () => setImmediate(done));
    return () => {};
  });
}

/** Writes a scripted reply, with its delays and faults. */
export async function deliver(
  scripted: ScriptedReply,
  request: RecordedRequest,
  index: number,
  response: ServerResponse,
): Promise<void> {
  const reply = typeof scripted === "string" ? { text: scripted } : scripted;
  const { ending = "end", chunkBytes, pieceDelayMs } = reply;
  const { type, pieces } = content(reply, request, index);
  if (reply.delayMs) await wait(response, reply.delayMs);
  response.statusCode = reply.status ?? 200;
  for (const [name, value] of Object.entries({ "content-type": type, ...reply.headers })) {
    response.setHeader(name, value);
  }
  for (const piece of (chunkBytes ? recut(pieces, chunkBytes) : pieces).slice(0, reply.stopAfter)) {
    if (pieceDelayMs) await wait(response, pieceDelayMs);
    if (response.destroyed) return;
    if (response.write(piece) && !chunkBytes && !reply.raw) continue;
    // Waiting for the flush respects a slow client, and keeps pieces that were cut on purpose apart.
    await flush(response);
  }
  // Node may still hold what was written, and would lose it with the socket.
  if (ending === "cut" && response.headersSent) await flush(response);
  if (ending === "end") response.end();
  else if (ending === "cut") response.socket?.destroySoon();
}
