// The replies of the benchmarks' model on Anthropic's Messages API.
function encode(id, content_block, deltas, stop_reason) {
  const message = { id, type: "message", role: "assistant", model: "gpt-5.5", content: [], stop_reason: null };
  const events = [
    { type: "message_start", message: { ...message, usage: { input_tokens: 100, output_tokens: 1 } } },
    { type: "content_block_start", index: 0, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index: 0, delta })),
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: 10 } },
    { type: "message_stop" },
  ];
  return Buffer.from(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
}

export function answer(deltas) {
  return encode(
    "msg_answer",
    { type: "text", text: "" },
    deltas.map((text) => ({ type: "text_delta", text })),
    "end_turn",
  );
}

export function call(name, input, n) {
  const block = { type: "tool_use", id: `toolu_${n}`, name, input: {} };
  return encode(`msg_${n}`, block, [{ type: "input_json_delta", partial_json: input }], "tool_use");
}

export function results({ messages }) {
  return messages
    .flatMap(({ content }) => content)
    .filter(({ type }) => type === "tool_result")
    .map(({ content }) => content);
}
