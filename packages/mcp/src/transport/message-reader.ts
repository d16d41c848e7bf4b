import { deserializeMessage, type JSONRPCMessage } from "@modelcontextprotocol/client";
import { isObject } from "@windlass/protocol/internal";

const INTERNAL_ERROR = -32603;
/** The id of an answer, which servers put before or after its body. It is found even where the JSON is broken. */
const ANSWER_ID =
  /^\s*\{\s*(?:"jsonrpc":\s*"2\.0",\s*)?"id":\s*(\d+),\s*"(?:jsonrpc|result|error)"|"jsonrpc":\s*"2\.0",\s*"id":\s*(\d+)\s*\}\s*$/;

/** Stands in for an answer that cannot be used, so that its request fails now and not at the time limit. */
export function failedAnswer(id: string | number, problem: string): JSONRPCMessage {
  const message = `${problem}, though the call may have taken effect.`;
  return { jsonrpc: "2.0", id, error: { code: INTERNAL_ERROR, message } };
}

/** Reads one message. Text that is no message, such as a banner or a log line, gives undefined. */
export function readMessage(text: string): JSONRPCMessage | undefined {
  const [, before, after] = ANSWER_ID.exec(text) ?? [];
  let answers = Number(before ?? after);
  // This test keeps a flood of log lines cheap.
  if (Number.isNaN(answers) && !text.includes('"jsonrpc"')) return undefined;
  try {
    const message: unknown = JSON.parse(text.trim());
    if (!isObject(message)) return undefined;
    if ("method" in message) return deserializeMessage(text.trim());
    const { id, result, error } = message;
    if (typeof id === "number") answers = id;
    // Some servers write both members, and null for the one that does not apply.
    return deserializeMessage(JSON.stringify({ jsonrpc: "2.0", id, ...(error == null ? { result } : { error }) }));
  } catch {
    return Number.isNaN(answers) ? undefined : failedAnswer(answers, "Its answer is not valid JSON-RPC");
  }
}

/** Turns pieces of a server's stdout into messages, one a line. Lines that are not messages are skipped. */
export function createMessageReader(): (piece: string) => JSONRPCMessage[] {
  let rest = "";
  return (piece) => {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    return lines.flatMap((line) => readMessage(line) ?? []);
  };
}
