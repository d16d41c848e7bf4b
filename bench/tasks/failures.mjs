/** What a tool's result says when the call failed, in the words of any of the agents. The first match counts. */
const RESULT_KINDS = {
  "unknown tool": /^(There is no tool named|unsupported call|Tool \S+ not found)/,
  "bad arguments":
    /^(Invalid arguments|The arguments |failed to parse function arguments|Validation failed|`\w+` requires)/,
  "edit refused":
    /^(apply_patch verification failed|Could not find|Found \d+ occurrences|No changes made|No change to)|old_string|was not replaced/m,
  "no such file": /ENOENT|No such file|does not exist/i,
  "not permitted": /approval policy|Approvals are off|rejected|Read-only file system/i,
  "command failed": /exited with code [1-9]/,
};

const CALL_AS_TEXT = /<tool_call>|<function=|\{\s*"name":\s*"\w+",\s*"arguments"/;

const plain = (content) => (typeof content === "string" ? content : content.map((part) => part.text ?? "").join(""));

/** Counts what went wrong in a run, by kind, from the requests and responses alone. */
export function countFailures(exchanges, maxOutputTokens) {
  const counts = {};
  const count = (kind) => {
    counts[kind] = (counts[kind] ?? 0) + 1;
  };
  const answered = new Set();
  let previous;
  for (const { request, output, usage } of exchanges) {
    for (const item of request.input) {
      if (!item.type?.endsWith("_call_output") || answered.has(item.call_id)) continue;
      answered.add(item.call_id);
      const kind = Object.keys(RESULT_KINDS).find((name) => RESULT_KINDS[name].test(plain(item.output)));
      if (kind) count(kind);
    }
    if (!usage) count("server error");
    else if (usage.output_tokens >= maxOutputTokens) count("cut off");
    for (const item of output) {
      if (item.type === "message" && CALL_AS_TEXT.test(plain(item.content))) count("call as text");
      if (!item.call_id) continue;
      const call = `${item.name} ${item.arguments ?? item.input}`;
      if (call === previous) count("repeated call");
      previous = call;
    }
  }
  return counts;
}
