/** Whole numbers below a bound, the same for the same WINDLASS_SEED. */
export function seeded(stream: number) {
  let state = (Number(process.env.WINDLASS_SEED ?? 1) * 7919 + stream * 104_729) % 2_147_483_647 || 1;
  return (bound: number) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 97) % bound;
  };
}

/** What a strict server would refuse in a request's input, if anything. */
export function historyFault(input: readonly Record<string, unknown>[]) {
  const open = new Set<unknown>();
  for (const [at, item] of input.entries()) {
    if (item.type === "function_call") {
      JSON.parse(String(item.arguments));
      open.add(item.call_id);
    } else if (item.type === "function_call_output") {
      if (!open.delete(item.call_id)) return `result ${item.call_id} has no call`;
    } else if (item.type === "reasoning") {
      if (input[at + 1]?.type !== "function_call" && input[at + 1]?.role !== "assistant")
        return "reasoning stands alone";
    } else if (item.role !== "assistant" && open.size > 0) break;
  }
  return open.size > 0 ? `calls ${[...open]} have no result` : undefined;
}
