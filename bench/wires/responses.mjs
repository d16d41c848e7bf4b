// The replies of the benchmarks' model on the Responses API.
const usage = {
  input_tokens: 100,
  input_tokens_details: { cached_tokens: 0 },
  output_tokens: 10,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 110,
};

function encode(id, opened, middle, item) {
  const response = { id, object: "response", created_at: 1, model: "gpt-5.5", status: "in_progress", output: [] };
  return framed([
    { type: "response.created", response },
    { type: "response.output_item.added", output_index: 0, item: { ...item, ...opened, status: "in_progress" } },
    ...middle.map((event) => ({ ...event, item_id: item.id, output_index: 0 })),
    { type: "response.output_item.done", output_index: 0, item },
    { type: "response.completed", response: { ...response, status: "completed", output: [item], usage } },
  ]);
}

function framed(events) {
  const frames = events.map(
    (event, at) => `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number: at })}\n\n`,
  );
  return Buffer.from(frames.join(""));
}

export function answer(deltas) {
  const part = { type: "output_text", text: deltas.join(""), annotations: [] };
  const middle = [
    { type: "response.content_part.added", content_index: 0, part: { ...part, text: "" } },
    ...deltas.map((delta) => ({ type: "response.output_text.delta", content_index: 0, delta })),
    { type: "response.output_text.done", content_index: 0, text: part.text },
    { type: "response.content_part.done", content_index: 0, part },
  ];
  const item = { type: "message", id: "msg_1", role: "assistant", status: "completed", content: [part] };
  return encode("resp_answer", { content: [] }, middle, item);
}

export function call(name, input, n) {
  const middle = [
    { type: "response.function_call_arguments.delta", delta: input },
    { type: "response.function_call_arguments.done", arguments: input },
  ];
  const item = {
    type: "function_call",
    id: `fc_${n}`,
    call_id: `call_${n}`,
    name,
    arguments: input,
    status: "completed",
  };
  return encode(`resp_${n}`, { arguments: "" }, middle, item);
}

/** One response that starts `count` subagents, whose tasks tell them apart. */
export function spawn(count) {
  const items = Array.from({ length: count }, (_, n) => ({
    type: "function_call",
    id: `fc_spawn_${n}`,
    call_id: `call_spawn_${n}`,
    namespace: "multi_agent_v1",
    name: "spawn_agent",
    arguments: JSON.stringify({ message: `Task-${n}.` }),
    status: "completed",
  }));
  const response = { id: "resp_spawn", object: "response", created_at: 1, model: "gpt-5.5" };
  return framed([
    { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
    ...items.map((item, at) => ({ type: "response.output_item.done", output_index: at, item })),
    { type: "response.completed", response: { ...response, status: "completed", output: items, usage } },
  ]);
}

export function results({ input }) {
  return input.filter((item) => item.type === "function_call_output").map((item) => item.output);
}
