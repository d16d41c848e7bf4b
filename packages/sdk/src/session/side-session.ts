import { createSession, type Session, type SessionOptions, type SessionSettings } from "@windlass/core";
import { type ToolContext, WindlassError } from "@windlass/protocol";

/** A conversation that a tool opens. It holds nothing of the caller's, and its usage counts towards the caller's turn. */
export function sideSession(
  name: string,
  settings: SessionSettings,
  context: ToolContext,
  own: Partial<SessionOptions>,
): Session {
  const { maxTokens = 1, maxCost = 1 } = context.remaining();
  if (maxTokens <= 0 || maxCost <= 0) throw new WindlassError("tool_failed", "The turn has reached its limit.");
  const { client, model, capabilities, provider, serviceTier, middleware = [] } = settings;
  const { sessionId, turnId, callId } = context;
  const session = createSession({
    client,
    model,
    capabilities,
    provider,
    serviceTier,
    parent: { sessionId, turnId, callId, agent: { kind: "tool", name } },
    limits: { maxSteps: 3 },
    middleware: middleware.flatMap((layer) => (layer.model ? { model: layer.model.bind(layer) } : [])),
    ...own,
  });
  session.subscribe((event) => {
    if (event.type === "step.completed" || event.type === "usage") context.addUsage(event.usage);
  });
  return session;
}
