import { join } from "node:path";
import type { McpPool, McpToolkit } from "@windlass/mcp";
import { createFetch } from "@windlass/responses-api";
import type { ResolvedSettings } from "../settings/resolve.ts";
import type { CommonOptions } from "./types.ts";

type Servers = CommonOptions["mcpServers"];

/** A runtime's MCP servers. The package is not loaded until one is needed. */
export interface McpServers {
  pool(): Promise<McpPool>;
  /** One session's tools: those of the runtime's servers and of its own, or undefined when there are no servers. */
  toolkit(cwd: string, own?: Servers): Promise<McpToolkit | undefined>;
  close(): Promise<void>;
}

/** Sets up the configured MCP servers and `more`. It starts none. */
export function openMcp({ config, env, home }: ResolvedSettings, more: Servers): McpServers {
  const servers = { ...config.mcp_servers, ...more };
  let opening: Promise<McpPool> | undefined;

  async function open(): Promise<McpPool> {
    const { createMcpPool } = await import("@windlass/mcp");
    const http = createFetch(env);
    const pool = createMcpPool({ servers, env, fetch: http.fetch, loginDir: home && join(home, "mcp-logins") });
    return { ...pool, close: () => pool.close().finally(http.close) };
  }

  function pool(): Promise<McpPool> {
    opening ??= open();
    return opening;
  }

  return {
    pool,
    toolkit: async (cwd, own) =>
      Object.keys({ ...servers, ...own }).length === 0 ? undefined : (await pool()).toolkit({ cwd, servers: own }),
    close: async () => (await opening)?.close(),
  };
}
