import type { Session, Turn, TurnResult } from "@windlass/core";
import {
  type AgentIdentity,
  type Approve,
  type Middleware,
  type ToolContext,
  type TurnContext,
  WindlassError,
} from "@windlass/protocol";
import type { ChildHost, ChildRequest } from "./child.ts";

/** The turn that a child works for, or the call in that turn. */
type Parent = TurnContext & Partial<Pick<ToolContext, "callId" | "forward">>;

/** Refuses a request once the parent's turn has nothing left to spend. The child's own children inherit it. */
function withinLimits(parent: TurnContext): Middleware {
  return {
    model(call, next) {
      const { maxTokens = 1, maxCost = 1 } = parent.remaining();
      if (maxTokens <= 0) throw new WindlassError("token_limit", "The parent's turn has reached its token limit.");
      if (maxCost <= 0) throw new WindlassError("cost_limit", "The parent's turn has reached its cost limit.");
      return next(call);
    },
  };
}

/** Opens a child whose usage counts towards the parent's turn, and which stops at that turn's limits. */
export async function openChild(
  host: ChildHost,
  parent: Parent,
  agent: AgentIdentity,
  request: Omit<ChildRequest, "parent" | "middleware">,
): Promise<Session> {
  const { sessionId, turnId, callId } = parent;
  const link = { sessionId, turnId, callId, agent };
  const session = await host.open({ ...request, parent: link, middleware: [withinLimits(parent)] });
  // The limit on cost also makes the child refuse a model that has no price. Limits must be positive.
  const left = Object.entries(parent.remaining()).map(([name, value]) => [name, Math.max(value, Number.MIN_VALUE)]);
  if (left.length > 0) session.update({ limits: { ...session.settings.limits, ...Object.fromEntries(left) } });
  session.subscribe((event) => {
    if (event.type === "step.completed" || event.type === "usage") parent.addUsage(event.usage);
    else if (event.type === "warning") parent.warn(event.message);
  });
  return session;
}

/** Gives the result of a child's turn, and meanwhile reports its calls as nested in the parent's call. */
export async function follow<Output>(turn: Turn<Output>, parent: ToolContext): Promise<TurnResult<Output>> {
  for await (const event of turn) if ("callId" in event && event.type !== "warning") await parent.forward(event);
  return turn;
}

/** Puts a child's requests to whoever answers the parent's. With `defers`, the child can wait for a later answer. */
export function askParent(parent: ToolContext, name: string, defers: boolean): Approve {
  return async (request, { signal }) => {
    const reason = `The subagent ${name} asks for this. ${request.reason ?? ""}`.trimEnd();
    const outcome = await parent.requestApproval({ ...request, reason }, { restart: false, asksAgain: defers, signal });
    if (outcome.approved) return "once";
    if (defers && (outcome.deferred || parent.signal.aborted)) return "defer";
    return { decision: "deny", reason: outcome.reason };
  };
}
