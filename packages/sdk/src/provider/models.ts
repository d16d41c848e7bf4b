import { join } from "node:path";
import {
  createModelsManager,
  type LookupOptions,
  type ModelsManager,
  type ModelTable,
  withConfigOverrides,
} from "@windlass/models-manager";
import { type ModelInfo, type Personality, type RolloutSetup, WindlassError } from "@windlass/protocol";
import { untilAborted } from "@windlass/protocol/internal";
import type { ResolvedSettings } from "../settings/resolve.ts";
import type { Connection } from "./connect.ts";
import { hasModelList } from "./served-models.ts";

/** The models of one connection. */
export interface Models {
  readonly manager: ModelsManager;
  /** The warnings of the look-ups so far. */
  readonly warnings: readonly string[];
  /** The slug that the settings choose, if any. `previous` is the set-up of a conversation that is resumed. */
  configuredSlug(previous?: Partial<RolloutSetup>): string | undefined;
  /**
   * The default slug. It is a preset's own default, or the catalog's first for OpenAI, a user's catalog or a custom
   * client. Otherwise it is a model that the server lists.
   */
  defaultSlug(signal?: AbortSignal): Promise<string>;
  /** Looks up a slug, or the default model. Sessions that ask for the same one at once share one look-up. */
  lookUp(slug: string | undefined, options: LookupOptions & { readonly personality?: Personality }): Promise<ModelInfo>;
}

interface Found {
  readonly model: ModelInfo;
  readonly warnings: readonly string[];
}

/** Makes the models manager for a connection. With no provider, it knows only the catalog and the settings. */
export function openModels(
  connection: Connection,
  settings: ResolvedSettings,
  { ephemeral }: { readonly ephemeral: boolean },
): Models {
  const { config, home } = settings;
  const warnings: string[] = [];
  const prompt = { base_instructions: settings.instructions, personality_enabled: config.features?.personality };
  const manager = createModelsManager({
    config: {
      ...prompt,
      model_context_window: config.model_context_window,
      model_auto_compact_token_limit: config.model_auto_compact_token_limit,
      tool_output_token_limit: config.tool_output_token_limit,
    },
    catalog: settings.catalog,
    models: config.models as Readonly<Record<string, ModelTable>> | undefined,
    // Asking without the key would only add a warning to the turn's own failure.
    source: connection.key?.missing ? undefined : connection.provider?.modelSource,
    cacheDir: home && !ephemeral ? join(home, "cache") : undefined,
    onWarning: (message) => warnings.push(message),
  });

  async function defaultSlug(signal?: AbortSignal): Promise<string> {
    const { preset, table } = connection.endpoint ?? {};
    if (preset && !settings.catalog && !table?.model_catalog_url) return preset.model;
    if (await hasModelList(connection, settings, signal)) return manager.defaultModel({ signal });
    throw new WindlassError("invalid_config", `No model is chosen, and ${connection.baseUrl} lists none.`, {
      hint:
        connection.id === "ollama"
          ? "Get one with `ollama pull NAME`."
          : "Name one with -m SLUG (the option model), or with model in config.toml.",
    });
  }

  const running = new Map<string | undefined, Promise<Found>>();
  async function resolve(slug: string | undefined): Promise<Found> {
    const own: string[] = [];
    const onWarning = (message: string): void => void own.push(message);
    return { model: await manager.getModelInfo(slug ?? (await defaultSlug()), { onWarning }), warnings: own };
  }

  return {
    manager,
    warnings,
    defaultSlug,
    configuredSlug(previous) {
      const { model, model_provider } = config;
      if (model && settings.overridden.includes("model")) return model;
      if (previous?.provider === connection.id && typeof previous.model === "string") return previous.model;
      // The model in config.toml is meant for the provider in config.toml, and another will seldom have it.
      const foreign =
        connection.switched && model_provider !== connection.id && !connection.localModels?.includes(model ?? "");
      return foreign ? undefined : model;
    },
    async lookUp(slug, { personality, signal, onWarning }) {
      const lookup = running.get(slug) ?? resolve(slug).finally(() => running.delete(slug));
      running.set(slug, lookup);
      // The look-up itself gets no signal, because other sessions may be waiting for it. Closing the provider ends it.
      const { model, warnings: own } = await untilAborted(lookup, signal);
      for (const warning of own) onWarning?.(warning);
      return personality ? withConfigOverrides(model, { ...prompt, personality }) : model;
    },
  };
}

/** The slug of the option `model`. */
export function slugOf(model: string | ModelInfo | undefined): string | undefined {
  return typeof model === "object" ? model.slug : model;
}
