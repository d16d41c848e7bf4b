import { createSecretMask, type ToolContext, type ToolEvent } from "@windlass/protocol";

/** A context for running one tool without a session. It collects events and denies approvals. */
export function toolContext(overrides: Partial<ToolContext> = {}): ToolContext & { events: ToolEvent[] } {
  const events: ToolEvent[] = [];
  return {
    events,
    sessionId: "session_1",
    turnId: "turn_1",
    history: [],
    addContext() {},
    addUsage() {},
    remaining: () => ({}),
    untilMessage: () => new Promise(() => {}),
    send: () => false,
    warn: (message) => void events.push({ type: "warning", message }),
    forward: async () => {},
    callId: "call_1",
    signal: new AbortController().signal,
    outputBudget: { mode: "tokens", limit: 10_000 },
    secrets: createSecretMask([]),
    emit: async (event) => void events.push(event),
    requestApproval: async () => ({ approved: false, reason: "The user declined." }),
    callTool: async (name) => ({ content: [{ type: "text", text: `No tool is named ${name}.` }], isError: true }),
    ...overrides,
  };
}
