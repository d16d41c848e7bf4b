import type { ModelClient, ModelRequest, Repair, TurnEvent } from "@windlass/protocol";
import { now } from "@windlass/protocol/internal";
import { DeltaSorter } from "../repairs/delta-sorter.ts";
import { mayCall, repairItems } from "../repairs/response.ts";
import { type ModelResponse, ResponseAccumulator } from "./accumulator.ts";
import type { TurnScope } from "./turn-scope.ts";

/** A response, with what its `step.completed` event reports of it. */
export interface TimedResponse extends ModelResponse {
  readonly facts: Omit<Extract<TurnEvent, { type: "step.completed" }>, "type" | "step" | "usage" | "context">;
}

async function consume(
  turn: TurnScope,
  client: ModelClient,
  request: ModelRequest,
  quiet: boolean,
): Promise<TimedResponse> {
  const { events, signal } = turn;
  const started = now();
  let firstEventAt: number | undefined;
  let names: { responseId?: string; model?: string } = {};
  const accumulator = new ResponseAccumulator();
  const deltas = new DeltaSorter((delta) => events.push(delta), mayCall(request));
  for await (const event of client.stream(request, signal)) {
    if (signal.aborted) break;
    accumulator.add(event);
    firstEventAt ??= now();
    if (event.type === "completed") {
      const { responseId, model } = event;
      names = { ...(responseId && { responseId }), ...(model && { model }) };
      break;
    }
    if (event.type === "item") continue;
    if (event.type === "retry") deltas.reset();
    if (event.type === "text.delta" && !quiet) deltas.add(event);
    else if (event.type === "warning") turn.warn(event.message);
    else if (!quiet || !event.type.endsWith(".delta")) events.push(event);
    const behind = events.room();
    if (behind) await behind;
  }
  const response = accumulator.finish();
  deltas.end();
  const repairs: Repair[] = [];
  const items = repairItems(response.items, request, repairs);
  for (const repair of repairs) events.push({ type: "repair", ...repair });
  const durationMs = Math.round(now() - started);
  const timeToFirstEventMs = Math.round((firstEventAt ?? started) - started);
  return { ...response, items, facts: { ...names, durationMs, timeToFirstEventMs } };
}

/** Streams one response, passes its live events on and repairs it. With `quiet`, deltas are not shown. */
export function sample(
  turn: TurnScope,
  client: ModelClient,
  request: ModelRequest,
  quiet = false,
): Promise<TimedResponse> {
  return turn.unlessStopped(() => consume(turn, client, request, quiet));
}
