import type { CallableToolSpec, ToolSpec, WebSearchSpec } from "@windlass/protocol";
import { defined, type JsonObject } from "@windlass/protocol/internal";
import { type Dialect, LITE_NAMESPACE } from "./dialect.ts";

const LITE_GROUP = { name: LITE_NAMESPACE, description: "The tools that belong to no other namespace." };

function callable(tool: CallableToolSpec): JsonObject {
  const { name, description } = tool;
  if (tool.kind === "function") {
    return { type: "function", name, description, strict: tool.strict === true, parameters: tool.parameters };
  }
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

/** Lowered tools in wire form. `deferred` marks the results of a search. */
export function spellTools(tools: readonly ToolSpec[], dialect: Dialect, deferred = false): JsonObject[] {
  const spelt: JsonObject[] = [];
  const groups = new Map<string, JsonObject[]>();
  for (const tool of tools) {
    if (tool.kind === "web_search") {
      if (!dialect.lite) spelt.push(webSearch(tool, dialect));
    } else if (tool.kind === "tool_search") {
      const { description, parameters } = tool;
      spelt.push({ type: "tool_search", execution: "client", description, parameters });
    } else {
      const { namespace = dialect.lite ? LITE_GROUP : undefined } = tool;
      if (namespace && !groups.has(namespace.name)) {
        const members: JsonObject[] = [];
        groups.set(namespace.name, members);
        spelt.push({ type: "namespace", ...namespace, tools: members });
      }
      const group = groups.get(namespace?.name ?? "") ?? spelt;
      group.push({ ...callable(tool), ...(deferred && { defer_loading: true }) });
    }
  }
  return spelt;
}
