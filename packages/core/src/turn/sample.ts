import type { ModelClient, ModelRequest, Repair } from "@windlass/protocol";
import { adaptClient } from "../client/adapt-client.ts";
import { DeltaSorter } from "../repairs/delta-sorter.ts";
import { mayCall, repairItems } from "../repairs/response.ts";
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
  const deltas = new DeltaSorter((delta) => events.push(delta), mayCall(request));
  for await (const event of adaptClient(client, { capabilities: turn.settings.capabilities }).stream(request, signal)) {
    if (signal.aborted) break;
    accumulator.add(event);
    if (event.type === "completed") break;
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
  return { ...response, items };
}

/** Streams one response, passes its live events on and repairs it. With `quiet`, deltas are not shown. */
export function sample(
  turn: TurnScope,
  client: ModelClient,
  request: ModelRequest,
  quiet = false,
): Promise<ModelResponse> {
  return turn.unlessStopped(() => consume(turn, client, request, quiet));
}
