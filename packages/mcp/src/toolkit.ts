import { createSecretMask, WindlassError } from "@windlass/protocol";
import { untilAborted } from "@windlass/protocol/internal";
import { secretsOf } from "./server/settings.ts";
import type { ServerSet } from "./server-set.ts";
import type { McpToolkit, McpToolkitOptions } from "./types.ts";

/** Makes a toolkit of MCP servers. The client library loads, and the servers start, at the first turn or `status()`. */
export function createMcpToolkit(options: McpToolkitOptions): McpToolkit {
  const secrets = [...new Set(Object.values(options.servers).flatMap((config) => secretsOf(config, options.env)))];
  let loading: Promise<ServerSet> | undefined;
  let closed = false;

  async function use<T>(signal: AbortSignal | undefined, action: (servers: ServerSet) => Promise<T>): Promise<T> {
    if (closed) throw new WindlassError("session_closed", "The MCP toolkit has been closed.");
    loading ??= import("./server-set.ts").then((module) => module.createServerSet(options, createSecretMask(secrets)));
    return untilAborted(loading.then(action), signal);
  }

  return {
    startTurn: (turn) => use(turn.signal, (servers) => servers.startTurn(turn)),
    status: ({ signal } = {}) => use(signal, (servers) => servers.status()),
    secrets: () => secrets,
    async close() {
      closed = true;
      await (await loading)?.close();
    },
  };
}
