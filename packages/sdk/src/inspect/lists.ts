import type { ModelPreset } from "@windlass/protocol";
import { connect } from "../provider/connect.ts";
import { chosenSlug, hasModelList, openModels } from "../provider/models.ts";
import { openMcp } from "../session/mcp.ts";
import type { OpenSessionOptions, ProviderOptions } from "../session/types.ts";
import { workingFolder } from "../session/workspace.ts";
import type { HomeOptions } from "../settings/types.ts";
import type { McpServerReport } from "./types.ts";

/**
 * The provider's models, hidden ones included (see `show_in_picker`). The default is the one that a new session would
 * use. It needs no key for OpenAI, and rejects when another server cannot be asked.
 */
export async function listModels(
  options: ProviderOptions & { readonly onWarning?: (message: string) => void } = {},
): Promise<readonly ModelPreset[]> {
  const connection = await connect(options);
  try {
    if (!(await hasModelList(connection, options))) return [];
    const { manager, warnings } = openModels(connection.provider, options);
    const known = warnings.length;
    const presets = await manager.listModels({ signal: options.signal });
    for (const warning of warnings.slice(known)) options.onWarning?.(warning);
    const chosen = chosenSlug(connection, options);
    if (chosen === undefined) return presets;
    return presets.map((preset) => ({ ...preset, is_default: [chosen, `${chosen}:latest`].includes(preset.model) }));
  } finally {
    connection.provider?.close();
  }
}

/** Starts each configured MCP server, lists its tools and stops it. */
export async function listMcpServers(
  options: HomeOptions & Pick<OpenSessionOptions, "cwd" | "mcpServers" | "signal"> = {},
): Promise<readonly McpServerReport[]> {
  const toolkit = await openMcp(options, workingFolder(options.cwd));
  if (!toolkit) return [];
  try {
    return (await toolkit.status({ signal: options.signal })).map(({ id, ...server }) => ({ name: id, ...server }));
  } finally {
    await toolkit.close();
  }
}
