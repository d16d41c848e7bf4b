import type { McpToolkit } from "@windlass/mcp";
import { surroundings } from "../settings/home.ts";
import type { OpenSessionOptions } from "./types.ts";

/** The toolkit for the configured MCP servers. With none, the package is not even loaded. It starts no server. */
export async function openMcp(options: OpenSessionOptions, cwd: string): Promise<McpToolkit | undefined> {
  const { config, env } = surroundings(options);
  const servers = { ...config.mcp_servers, ...options.mcpServers };
  if (Object.keys(servers).length === 0) return undefined;
  const { createMcpToolkit } = await import("@windlass/mcp");
  return createMcpToolkit({ servers, env, cwd });
}
