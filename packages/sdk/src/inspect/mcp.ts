import type { McpLoginOptions, McpPool } from "@windlass/mcp";
import { splitOptions } from "../options.ts";
import { openMcp } from "../runtime/mcp.ts";
import { workingFolder } from "../session/workspace.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { InspectOptions, McpServerReport } from "./types.ts";

async function withPool<T>(options: InspectOptions, use: (pool: McpPool) => Promise<T>): Promise<T> {
  const { home, common } = splitOptions("both", options);
  const mcp = openMcp(resolveSettings(home), common.mcpServers);
  try {
    return await use(await mcp.pool());
  } finally {
    await mcp.close();
  }
}

/** Starts each configured MCP server, lists its tools and stops it. */
export function listMcpServers(options: InspectOptions = {}): Promise<readonly McpServerReport[]> {
  return withPool(options, async (pool) => {
    const servers = await pool.toolkit({ cwd: workingFolder(options.cwd) }).status({ signal: options.signal });
    return servers.map(({ id, ...server }) => ({ name: id, ...server }));
  });
}

/** Logs in to an HTTP MCP server with OAuth. The tokens are kept in the Windlass home, where commands cannot read. */
export function loginToMcpServer(id: string, { open, ...options }: InspectOptions & McpLoginOptions): Promise<void> {
  return withPool(options, (pool) => pool.login(id, { open, signal: options.signal }));
}

/** Removes the stored login to an MCP server, and returns whether there was one. */
export function logoutOfMcpServer(id: string, options: InspectOptions = {}): Promise<boolean> {
  return withPool(options, (pool) => pool.logout(id));
}
