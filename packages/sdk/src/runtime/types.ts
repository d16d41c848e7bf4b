import type { McpServerConfig } from "@windlass/mcp";
import type { ConnectOptions } from "../provider/types.ts";
import type { HomeOptions } from "../settings/types.ts";

/** Options that a runtime and a session both take. */
export interface CommonOptions {
  /** MCP servers by id, as in `[mcp_servers.ID]`, added to those of the settings. A runtime's serve all its sessions. */
  readonly mcpServers?: Readonly<Record<string, McpServerConfig>>;
  /** Writes nothing: no rollout and no cache. A resumed conversation goes on in memory. */
  readonly ephemeral?: boolean;
  /** Gives up on opening. It has no effect on what is already open. */
  readonly signal?: AbortSignal;
}

/** What {@link openRuntime} takes. */
export interface RuntimeOptions extends HomeOptions, ConnectOptions, CommonOptions {}
