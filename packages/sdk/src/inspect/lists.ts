import type { ModelPreset } from "@windlass/protocol";
import { splitOptions } from "../options.ts";
import { slugOf } from "../provider/models.ts";
import { hasModelList } from "../provider/served-models.ts";
import { startServices } from "../runtime/services.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { InspectOptions } from "./types.ts";

/**
 * The provider's models, hidden ones included (see `show_in_picker`). The default is the one that a new session would
 * use. It needs no key for OpenAI, and rejects when another server cannot be asked.
 */
export async function listModels({
  onWarning,
  ...options
}: InspectOptions & { readonly onWarning?: (message: string) => void } = {}): Promise<readonly ModelPreset[]> {
  const { home, provider, common, session } = splitOptions("both", options);
  const { settings, connection, models, close } = await startServices(resolveSettings(home), provider, common);
  try {
    if (!(await hasModelList(connection, settings, common.signal))) return [];
    const presets = await models.manager.listModels({ signal: common.signal });
    for (const warning of models.warnings) onWarning?.(warning);
    const chosen = slugOf(session.model) ?? models.configuredSlug() ?? connection.endpoint?.preset?.model;
    if (chosen === undefined) return presets;
    return presets.map((preset) => ({ ...preset, is_default: [chosen, `${chosen}:latest`].includes(preset.model) }));
  } finally {
    await close();
  }
}
