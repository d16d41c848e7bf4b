// The replies of the benchmarks' model on Chat Completions.
const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };

function encode(id, deltas, reason) {
  const head = { id, object: "chat.completion.chunk", created: 1, model: "gpt-5.5" };
  const chunk = (delta, finish_reason = null) => ({ ...head, choices: [{ index: 0, delta, finish_reason }] });
  const chunks = [
    chunk({ role: "assistant", content: "" }),
    ...deltas.map((delta) => chunk(delta)),
    chunk({}, reason),
    { ...head, choices: [], usage },
  ];
  return Buffer.from(`${chunks.map((one) => `data: ${JSON.stringify(one)}\n\n`).join("")}data: [DONE]\n\n`);
}

export function answer(deltas) {
  return encode(
    "chatcmpl_answer",
    deltas.map((content) => ({ content })),
    "stop",
  );
}

export function call(name, input, n) {
  const entries = [
    { id: `call_${n}`, type: "function", function: { name, arguments: "" } },
    { function: { arguments: input } },
  ];
  return encode(
    `chatcmpl_${n}`,
    entries.map((entry) => ({ tool_calls: [{ index: 0, ...entry }] })),
    "tool_calls",
  );
}

export function results({ messages }) {
  return messages.filter(({ role }) => role === "tool").map(({ content }) => content);
}
