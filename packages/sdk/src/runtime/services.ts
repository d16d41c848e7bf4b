import type { McpToolkit } from "@windlass/mcp";
import { type Connection, connect } from "../provider/connect.ts";
import { type Models, openModels } from "../provider/models.ts";
import type { ConnectOptions } from "../provider/types.ts";
import type { ResolvedSettings } from "../settings/resolve.ts";
import { openMcp } from "./mcp.ts";
import type { CommonOptions } from "./types.ts";

/** What the sessions of one runtime share. */
export interface Services {
  readonly settings: ResolvedSettings;
  readonly connection: Connection;
  readonly models: Models;
  /** Whether sessions write nothing by default. */
  readonly ephemeral: boolean;
  /** One session's MCP tools: those of the runtime's servers, and of its own. The session closes the toolkit. */
  mcpToolkit(cwd: string, servers?: CommonOptions["mcpServers"]): Promise<McpToolkit | undefined>;
  close(): Promise<void>;
}

/** Finds the provider. It starts no MCP server, and needs no key. */
export async function startServices(
  settings: ResolvedSettings,
  provider: ConnectOptions,
  { mcpServers, ephemeral = false, signal }: CommonOptions,
): Promise<Services> {
  const connection = await connect(provider, settings, signal);
  const mcp = openMcp(settings, mcpServers);
  return {
    settings,
    connection,
    models: openModels(connection, settings, { ephemeral }),
    ephemeral,
    mcpToolkit: mcp.toolkit,
    close: () => mcp.close().finally(() => connection.provider?.close()),
  };
}
