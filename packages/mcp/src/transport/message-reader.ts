import { deserializeMessage, type JSONRPCMessage } from "@modelcontextprotocol/client";

function parse(line: string): JSONRPCMessage[] {
  // Servers print banners and logs by mistake. This test keeps a flood of them cheap.
  if (!line.includes('"jsonrpc"')) return [];
  try {
    return [deserializeMessage(line.trim())];
  } catch {
    return [];
  }
}

/** Turns pieces of a server's stdout into messages, one a line. Lines that are not messages are skipped. */
export function createMessageReader(): (piece: string) => JSONRPCMessage[] {
  let rest = "";
  return (piece) => {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    return lines.flatMap(parse);
  };
}
