import {
  qualifiedName,
  type SecretMask,
  type Tool,
  type ToolkitOffer,
  type ToolkitTurn,
  WindlassError,
} from "@windlass/protocol";
import { Server } from "./server/server.ts";
import { namespaceNames } from "./tools/names.ts";
import { createResourceTools } from "./tools/resource-tools.ts";
import { createServerTools, type ServerTool } from "./tools/server-tools.ts";
import type { McpServerStatus, McpToolkitOptions } from "./types.ts";

/** The servers of one toolkit. */
export interface ServerSet {
  startTurn(turn: ToolkitTurn): Promise<ToolkitOffer>;
  status(): Promise<readonly McpServerStatus[]>;
  close(): Promise<void>;
}

interface Member {
  readonly server: Server;
  readonly enabled: boolean;
  tools(): readonly ServerTool[];
}

async function prepare({ server }: Member, turn: ToolkitTurn): Promise<void> {
  const { id, config } = server.setup;
  const subject = `The MCP server "${id}"`;
  if (server.stopped) turn.warn(`${subject} stopped, and is being restarted: ${server.stopped}`);
  const refreshing = server.refresh();
  // One slow start is waited for. Later tries run in the background, and their tools join a later turn.
  if (!server.slow || config.required) await refreshing;
  if (server.error && config.required) {
    throw new WindlassError("mcp_failed", `${subject} is required, and failed to start: ${server.error}`, {
      hint: `Check its settings in [mcp_servers.${id}], or set required = false to go on without it.`,
    });
  }
  if (server.error) turn.warn(`${subject} failed to start, so its tools are missing: ${server.error}`);
  const unreadable = server.offer?.unreadable;
  if (unreadable) turn.warn(`${subject} lists tools that cannot be read, which are left out: ${unreadable}.`);
}

async function statusOf({ server, enabled, tools }: Member): Promise<McpServerStatus> {
  if (enabled) await server.refresh();
  const { setup, error } = server;
  return {
    id: setup.id,
    transport: setup.config.url ? "http" : "stdio",
    state: !enabled ? "disabled" : error ? "failed" : "ready",
    ...(error && { error }),
    tools: tools().map(({ spec, mcp, needsApproval }) => ({
      name: mcp.tool,
      qualifiedName: qualifiedName(spec),
      description: spec.description,
      needsApproval,
    })),
  };
}

/** Sets up the servers, sorted by id. None starts yet. */
export function createServerSet({ servers, env, cwd }: McpToolkitOptions, secrets: SecretMask): ServerSet {
  const entries = Object.entries(servers).sort(([a], [b]) => (a < b ? -1 : 1));
  const namespaces = namespaceNames(entries.map(([id]) => id));
  const members = entries.map(([id, config], at): Member => {
    const server = new Server({ id, config, env, cwd, secrets });
    return { server, enabled: config.enabled !== false, tools: createServerTools(server, namespaces[at] as string) };
  });
  const withResources = (): Server[] => members.flatMap(({ server }) => (server.offer?.hasResources ? server : []));
  let resourceTools: readonly Tool[] | undefined;

  return {
    async startTurn(turn) {
      await Promise.all(members.flatMap((member) => (member.enabled ? prepare(member, turn) : [])));
      const tools = members.flatMap((member) => member.tools());
      if (withResources().length === 0) return { tools };
      resourceTools ??= createResourceTools(withResources);
      return { tools: [...resourceTools, ...tools] };
    },
    status: () => Promise.all(members.map(statusOf)),
    async close() {
      await Promise.all(members.map(({ server }) => server.close()));
    },
  };
}
