import type { McpToolkit } from "@windlass/mcp";
import type { ResolvedSettings } from "../settings/resolve.ts";
import type { CommonOptions } from "./types.ts";

/** The toolkit for the configured MCP servers and `more`. With none, the package is not loaded. It starts no server. */
export async function openMcp(
  { config, env }: ResolvedSettings,
  cwd: string,
  more: CommonOptions["mcpServers"],
): Promise<McpToolkit | undefined> {
  const servers = { ...config.mcp_servers, ...more };
  if (Object.keys(servers).length === 0) return undefined;
  const { createMcpToolkit } = await import("@windlass/mcp");
  return createMcpToolkit({ servers, env, cwd });
}
