import type { CallableToolSpec, FreeformToolSpec, ToolSpec, WebSearchSpec } from "@windlass/protocol";
import { asObject, defined, isObject, type JsonObject, wireName } from "@windlass/protocol/internal";
import { type Dialect, LITE_NAMESPACE } from "./dialect.ts";

function isWellFormed({ kind, name, description, parameters }: JsonObject): boolean {
  if (kind === "web_search") return true;
  if (kind === "tool_search") return isObject(parameters);
  const named = typeof name === "string" && name !== "" && typeof description === "string";
  return named && (kind === "freeform" || (kind === "function" && isObject(parameters)));
}

/** Throws a `TypeError` for anything that is not a tool spec, such as a tool in wire form. */
export function assertToolSpecs(tools: readonly unknown[]): void {
  const at = tools.findIndex((tool) => !isWellFormed(asObject(tool)));
  if (at === -1) return;
  throw new TypeError(
    `tools[${at}] is not a tool spec. It needs a kind (function, freeform, tool_search or web_search) and its fields.`,
  );
}

function asFunction(name: string, { description }: FreeformToolSpec): JsonObject {
  const input = { type: "string", description: "The tool's whole input, as plain text." };
  const parameters = { type: "object", properties: { input }, required: ["input"], additionalProperties: false };
  return { type: "function", name, description, strict: false, parameters };
}

function callable(name: string, tool: CallableToolSpec, dialect: Dialect): JsonObject {
  const { description } = tool;
  if (tool.kind === "function") {
    return { type: "function", name, description, strict: tool.strict === true, parameters: tool.parameters };
  }
  if (dialect.freeformObstacle) return asFunction(name, tool);
  return defined({ type: "custom", name, description, format: tool.grammar && { type: "grammar", ...tool.grammar } });
}

function webSearch(tool: WebSearchSpec, dialect: Dialect): JsonObject {
  const live = tool.externalWebAccess && dialect.capabilities.external_web_access;
  return defined({
    type: "web_search",
    external_web_access: live,
    indexed_web_access: (live && tool.indexedWebAccess) || undefined,
    filters: tool.allowedDomains && { allowed_domains: tool.allowedDomains },
    user_location: tool.location && { type: "approximate", ...tool.location },
    search_context_size: tool.contextSize,
    search_content_types: tool.contentTypes,
  });
}

/** The tools in wire form, without those that the provider lacks. `deferred` marks the results of a search. */
export function lowerTools(tools: readonly ToolSpec[], dialect: Dialect, deferred = false): JsonObject[] {
  const { capabilities, lite } = dialect;
  const lowered: JsonObject[] = [];
  const groups = new Map<string, JsonObject[]>();
  for (const tool of tools) {
    if (tool.kind === "web_search") {
      if (capabilities.web_search && !lite) lowered.push(webSearch(tool, dialect));
    } else if (tool.kind === "tool_search") {
      const { description, parameters } = tool;
      if (dialect.toolSearch) lowered.push({ type: "tool_search", execution: "client", description, parameters });
    } else {
      const { name, namespace = lite ? LITE_NAMESPACE : undefined } = wireName(tool, capabilities.namespace_tools);
      if (namespace && !groups.has(namespace)) {
        const members: JsonObject[] = [];
        groups.set(namespace, members);
        const description = (capabilities.namespace_tools && tool.namespace?.description) || "";
        lowered.push({ type: "namespace", name: namespace, description, tools: members });
      }
      const group = groups.get(namespace ?? "") ?? lowered;
      group.push({ ...callable(name, tool, dialect), ...(deferred && { defer_loading: true }) });
    }
  }
  return lowered;
}
