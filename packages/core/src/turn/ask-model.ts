import { isWindlassError, type ModelCall, type ModelClient, type ModelEvent } from "@windlass/protocol";
import { adaptClient } from "../client/adapt-client.ts";
import { having, wrap } from "../session/middleware.ts";
import { sample, type TimedResponse } from "./sample.ts";
import type { TurnScope } from "./turn-scope.ts";

function intercepted(turn: TurnScope, given: ModelClient, purpose: ModelCall["purpose"]): ModelClient {
  const { middleware, provider, capabilities } = turn.settings;
  const client = adaptClient(given, { capabilities });
  const layers = having(middleware, "model");
  if (layers.length === 0) return client;
  const outermost = wrap<ModelCall, AsyncIterable<ModelEvent>>(
    layers.map((layer) => (call, next) => layer.model(call, next)),
    (call) => client.stream(call.request, call.signal),
  );
  return { stream: (request, signal) => outermost(turn.context({ request, purpose, provider, signal })) };
}

/** Makes one request through the session's middleware. The tokens of a response that fails are counted too. */
export async function askModel(
  turn: TurnScope,
  { request, purpose }: Pick<ModelCall, "request" | "purpose">,
  client: ModelClient = turn.settings.client,
): Promise<TimedResponse> {
  try {
    return await sample(turn, intercepted(turn, client, purpose), request, purpose === "compaction");
  } catch (error) {
    if (isWindlassError(error)) turn.spend(error.details?.usage, "discarded");
    throw error;
  }
}
