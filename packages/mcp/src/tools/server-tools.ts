import type { Progress } from "@modelcontextprotocol/client";
import {
  type FunctionToolSpec,
  qualifiedName,
  type Tool,
  type ToolContext,
  type ToolNamespace,
  toolOutput,
  truncateMiddle,
} from "@windlass/protocol";
import { callSummary } from "@windlass/protocol/internal";
import type { ToolDefinition } from "../server/list-tools.ts";
import type { Offer, Server } from "../server/server.ts";
import { serverText } from "../server/server-text.ts";
import type { McpServerConfig } from "../types.ts";
import { argumentCheck } from "./check-arguments.ts";
import { toolNames } from "./names.ts";
import { toolResult } from "./results.ts";
import { inputSchema, resultSchema } from "./schemas.ts";

/** A tool of a server. */
export interface ServerTool extends Tool {
  readonly mcp: NonNullable<Tool["mcp"]>;
  readonly needsApproval: boolean;
}

function needsApproval(definition: ToolDefinition, config: McpServerConfig): boolean {
  const mode = config.tools?.[definition.name]?.approval_mode ?? config.default_tools_approval_mode;
  return mode === "prompt" || (mode !== "approve" && definition.annotations?.readOnlyHint !== true);
}

/** Reports progress. While the turn's reader is behind, only the latest report is kept. */
function progressReporter(context: ToolContext): (progress: Progress) => void {
  let latest: Progress | undefined;
  let sending = false;
  async function send(): Promise<void> {
    sending = true;
    while (latest) {
      const { progress, total, message } = latest;
      latest = undefined;
      const count = total === undefined ? `${progress}` : `${progress}/${total}`;
      const text = message ? `${serverText(message, context.secrets)} (${count})` : count;
      await context.emit({ type: "tool.progress", text });
    }
    sending = false;
  }
  return (progress) => {
    latest = progress;
    if (!sending) void send();
  };
}

function createTool(server: Server, definition: ToolDefinition, name: string, namespace: ToolNamespace): ServerTool {
  const spec: FunctionToolSpec = {
    kind: "function",
    name,
    namespace,
    description: truncateMiddle(definition.description || definition.title || "", { mode: "bytes", limit: 16_000 }),
    parameters: inputSchema(definition.inputSchema ?? {}),
    outputSchema: resultSchema(definition.outputSchema),
    strict: false,
  };
  const asks = needsApproval(definition, server.setup.config);
  // With no output schema here, the client does not discard a result that differs from it after the work is done.
  const toolDefinition = { name: definition.name, inputSchema: { ...definition.inputSchema, type: "object" as const } };
  const check = argumentCheck(toolDefinition.inputSchema);
  return {
    spec,
    deferred: true,
    mcp: { server: server.setup.id, tool: definition.name },
    needsApproval: asks,
    describe: (input) => ({ kind: "other", subject: callSummary(`${server.setup.id}.${definition.name}`, input) }),
    async run(given, context) {
      const input = given ?? {};
      if (typeof input !== "object" || Array.isArray(input)) {
        return toolOutput({ content: "Invalid arguments: they must be a JSON object.", isError: true });
      }
      const problems = await check(input);
      if (problems) return toolOutput({ content: `Invalid arguments:\n${problems}`, isError: true });
      if (asks) {
        const outcome = await context.requestApproval({ kind: "tool", name: qualifiedName(spec), input });
        if (!outcome.approved) return toolOutput({ content: outcome.reason, isError: true });
      }
      const startedAt = performance.now();
      const params = { name: definition.name, arguments: { ...input } };
      const result = await server.request(context.signal, (client, options) =>
        client.callTool(params, { ...options, toolDefinition, onprogress: progressReporter(context) }),
      );
      return toolResult(result, performance.now() - startedAt);
    },
  };
}

/** Turns what a server offers into tools. A tool stays the same object for as long as its definition does not change. */
export function createServerTools(server: Server, namespaceName: string): () => readonly ServerTool[] {
  const { id, config } = server.setup;
  const enabled = config.enabled_tools && new Set(config.enabled_tools);
  const disabled = new Set(config.disabled_tools);
  const isOffered = ({ name, execution }: ToolDefinition): boolean =>
    (enabled?.has(name) ?? true) && !disabled.has(name) && execution?.taskSupport !== "required";
  let known = new Map<string, ServerTool>();
  let source: Offer | undefined;

  return () => {
    const { offer } = server;
    if (!offer) return [];
    if (offer !== source) {
      source = offer;
      // Tool search shows a namespace by its description, so the start of the instructions goes there too.
      const about = offer.instructions?.trim().slice(0, 200).toWellFormed() ?? "";
      const namespace = { name: namespaceName, description: `Tools of the MCP server "${id}". ${about}`.trim() };
      const definitions = offer.definitions.filter(isOffered);
      const names = toolNames(
        definitions.map(({ name }) => name),
        namespaceName,
      );
      const entries = definitions.map((definition, at): [string, ServerTool] => {
        const name = names[at] as string;
        const key = JSON.stringify([name, about, definition]);
        return [key, known.get(key) ?? createTool(server, definition, name, namespace)];
      });
      known = new Map(entries);
    }
    return [...known.values()];
  };
}
