import type { ModelClient, ModelRequest } from "@windlass/protocol";
import { type ModelResponse, ResponseAccumulator } from "./accumulator.ts";
import type { TurnScope } from "./turn-scope.ts";

async function consume(
  turn: TurnScope,
  client: ModelClient,
  request: ModelRequest,
  quiet: boolean,
): Promise<ModelResponse> {
  const { events, signal } = turn;
  const accumulator = new ResponseAccumulator();
  for await (const event of client.stream(request, signal)) {
    if (signal.aborted) break;
    accumulator.add(event);
    if (event.type === "completed") break;
    if (event.type === "item") continue;
    if (event.type === "warning") turn.warn(event.message);
    else if (!quiet || !event.type.endsWith(".delta")) events.push(event);
    const behind = events.room();
    if (behind) await behind;
  }
  return accumulator.finish();
}

/** Streams one response, passing its live events on. With `quiet`, deltas are not shown. */
export function sample(
  turn: TurnScope,
  client: ModelClient,
  request: ModelRequest,
  quiet = false,
): Promise<ModelResponse> {
  return turn.unlessStopped(() => consume(turn, client, request, quiet));
}
