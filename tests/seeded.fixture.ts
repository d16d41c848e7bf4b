import type { SentItem } from "@windlass/responses-api/testing";

/** Whole numbers below a bound, the same for the same WINDLASS_SEED. */
export function seeded(stream: number) {
  let state = (Number(process.env.WINDLASS_SEED ?? 1) * 7919 + stream * 104_729) % 2_147_483_647 || 1;
  return (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 97) % bound;
  };
}

/** What a strict server would refuse in a request's history, if anything. */
export function historyFault(history: readonly SentItem[]) {
  const open = new Set<unknown>();
  for (const [at, { type, text, callId }] of history.entries()) {
    if (type === "call") {
      JSON.parse(text);
      open.add(callId);
    } else if (type === "result") {
      if (!open.delete(callId)) return `result ${callId} has no call`;
    } else if (type === "reasoning") {
      if (history[at + 1]?.type !== "call" && history[at + 1]?.type !== "assistant") return "reasoning stands alone";
    } else if (type === "user" && open.size > 0) break;
  }
  return open.size > 0 ? `calls ${[...open]} have no result` : undefined;
}
