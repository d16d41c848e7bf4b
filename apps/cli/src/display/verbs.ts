import type { CallDescription, CallKind } from "@windlass/protocol";

/** What a call does, as in "could not run", while it does it, and once it is done. */
type Verbs = readonly [plain: string, running: string, done: string];

const VERBS: Readonly<Record<Exclude<CallKind, "agent">, Verbs>> = {
  read: ["read", "Reading", "Read"],
  list: ["list", "Listing", "Listed"],
  search: ["search for", "Searching for", "Searched for"],
  edit: ["edit", "Editing", "Edited"],
  command: ["run", "Running", "Ran"],
  input: ["type", "Typing", "Typed"],
  wait: ["wait for", "Waiting for", "Waited for"],
  script: ["script", "Script", "Script"],
  plan: ["plan", "Planning", "Updated the plan"],
  fetch: ["fetch", "Fetching", "Fetched"],
  other: ["call", "Calling", "Called"],
};

const AGENT_VERBS: Readonly<Record<NonNullable<CallDescription["agentAction"]>, Verbs>> = {
  spawn: ["start an agent", "Starting an agent", "Started an agent"],
  send: ["tell an agent", "Telling an agent", "Told an agent"],
  wait: ["wait for agents", "Waiting for agents", "Waited for agents"],
  close: ["close an agent", "Closing an agent", "Closed an agent"],
};

/** The verbs that go before a call's subject. A host's tool can send a kind that is not known here. */
export function verbsOf({ kind, agentAction = "spawn" }: CallDescription): Verbs {
  return (kind === "agent" ? AGENT_VERBS[agentAction] : VERBS[kind]) ?? VERBS.other;
}
