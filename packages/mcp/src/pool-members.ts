import {
  type ContextSection,
  qualifiedName,
  type Tool,
  type ToolkitOffer,
  type ToolkitTurn,
  truncateMiddle,
  WindlassError,
} from "@windlass/protocol";
import { Server } from "./server/server.ts";
import { createResourceTools } from "./tools/resource-tools.ts";
import { createServerTools, type ServerTool } from "./tools/server-tools.ts";
import type { ServerSetup } from "./transport/link.ts";
import type { McpServerStatus, McpToolkit } from "./types.ts";

/** The part of a toolkit that needs the client library. */
export type View = Required<Pick<McpToolkit, "startTurn" | "startStep" | "status">>;

/** A server with its tools. */
export interface Member {
  readonly server: Server;
  readonly namespace: string;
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

/** Most providers have no place for a namespace's description, so a server's instructions travel as context. */
function instructionsOf({ server, namespace }: Member): ContextSection | [] {
  const text = truncateMiddle(server.offer?.instructions?.trim() ?? "", { mode: "bytes", limit: 4000 });
  if (text === "") return [];
  const about = `The MCP server "${server.setup.id}" says this about its tools, whose names start with ${namespace}:`;
  return { key: namespace, role: "user", text: `${about}\n\n${text}` };
}

/** Sets up a server, without starting it. */
export function createMember(setup: ServerSetup, namespace: string): Member {
  const server = new Server(setup);
  return { server, namespace, enabled: setup.config.enabled !== false, tools: createServerTools(server, namespace) };
}

/** What one session sees of these servers. */
export function viewOf(members: readonly Member[]): View {
  const withResources = (): Server[] => members.flatMap(({ server }) => (server.offer?.hasResources ? server : []));
  let resourceTools: readonly Tool[] | undefined;
  let offered: unknown[] = [];

  function offer(): ToolkitOffer {
    offered = members.map(({ server }) => server.offer);
    const tools = members.flatMap((member) => member.tools());
    const context = members.flatMap(instructionsOf);
    if (withResources().length === 0) return { tools, context };
    resourceTools ??= createResourceTools(withResources);
    return { tools: [...resourceTools, ...tools], context };
  }

  return {
    async startTurn(turn) {
      await Promise.all(members.flatMap((member) => (member.enabled ? prepare(member, turn) : [])));
      return offer();
    },
    async startStep(turn) {
      await Promise.all(members.flatMap((member) => (member.server.toolsChanged ? prepare(member, turn) : [])));
      // A server that is down keeps its tools until the turn ends, since removing them would reset the prompt cache.
      return members.some(({ server }, at) => server.offer && server.offer !== offered[at]) ? offer() : undefined;
    },
    status: () => Promise.all(members.map(statusOf)),
  };
}
