import { join } from "node:path";
import { createModelsManager, type ModelsManager, type ModelTable } from "@windlass/models-manager";
import { type ModelInfo, type RolloutSetup, WindlassError } from "@windlass/protocol";
import { abortError, toWindlassError } from "@windlass/protocol/internal";
import type { Provider } from "@windlass/responses-api";
import type { OpenSessionOptions } from "../session/types.ts";
import { surroundings } from "../settings/home.ts";
import type { Config } from "../settings/types.ts";
import type { Connection } from "./connect.ts";

/** The models of one connection. */
export interface Models {
  readonly manager: ModelsManager;
  /** The warnings of the settings, and those of the look-ups so far. */
  readonly warnings: string[];
}

/** Makes the models manager for a provider. Without one it knows only the catalog and the settings. */
export function openModels(provider: Provider | undefined, options: OpenSessionOptions): Models {
  const { config, home } = surroundings(options);
  const { settings } = options;
  const warnings = [...(settings?.warnings ?? [])];
  const manager = createModelsManager({
    config: {
      model_context_window: config.model_context_window,
      model_auto_compact_token_limit: config.model_auto_compact_token_limit,
      tool_output_token_limit: config.tool_output_token_limit,
      base_instructions: settings?.instructions,
      personality: options.personality ?? config.personality,
      personality_enabled: config.features?.personality,
    },
    catalog: settings?.catalog,
    models: config.models as Readonly<Record<string, ModelTable>> | undefined,
    source: provider?.modelSource,
    cacheDir: home && !options.ephemeral ? join(home, "cache") : undefined,
    onWarning: (message) => warnings.push(message),
  });
  return { manager, warnings };
}

/** The slug that the user has chosen for this connection, if any. `previous` is a resumed conversation's set-up. */
export function chosenSlug(
  connection: Connection,
  options: OpenSessionOptions,
  previous?: Partial<RolloutSetup>,
): string | undefined {
  if (options.model !== undefined) return typeof options.model === "string" ? options.model : options.model.slug;
  const { model, model_provider } = surroundings(options).config;
  if (model && options.settings?.overridden.includes("model")) return model;
  if (previous?.provider === connection.id && typeof previous.model === "string") return previous.model;
  // The standing default is meant for the standing provider, and a local server will seldom have it.
  const foreign = options.oss && model_provider !== connection.id && !connection.localModels?.includes(model ?? "");
  return foreign ? undefined : model;
}

const LIST_TIMEOUT_MS = 15_000;

/** The slugs that the server itself offers. Unlike the manager's list, it rejects when the server cannot be asked. */
export async function servedSlugs(connection: Connection, signal?: AbortSignal): Promise<readonly string[]> {
  const { localModels, provider, baseUrl } = connection;
  if (localModels || !provider) return localModels ?? [];
  const timeout = AbortSignal.timeout(LIST_TIMEOUT_MS);
  try {
    return await provider.modelSource.listModels({ signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
  } catch (error) {
    if (signal?.aborted) throw abortError(signal);
    if (!timeout.aborted) throw toWindlassError(error);
    const hint = "Check that the server is running, or name a model.";
    throw new WindlassError("timeout", `${baseUrl} did not list its models in time.`, { hint, cause: error });
  }
}

/** Whether the manager's list is this provider's. For a server that lists no models, it is only the bundled catalog. */
export async function hasModelList(connection: Connection, { settings, signal }: OpenSessionOptions): Promise<boolean> {
  const { endpoint, baseUrl, key } = connection;
  const openai = endpoint?.builtIn || /^https:\/\/api\.openai\.com\//.test(baseUrl ?? "");
  // Without its key the server cannot be asked, and the turn will say so whatever the model.
  const fromCatalog = !endpoint || openai || settings?.catalog || endpoint.table.model_catalog_url || key?.missing;
  return Boolean(fromCatalog) || (await servedSlugs(connection, signal)).length > 0;
}

/** The catalog's default for OpenAI, for a catalog of the user's and for a custom client; else a served model. */
export async function defaultSlug(
  connection: Connection,
  { manager }: Models,
  options: OpenSessionOptions,
): Promise<string> {
  if (await hasModelList(connection, options)) return manager.defaultModel({ signal: options.signal });
  throw new WindlassError("invalid_config", `No model is chosen, and ${connection.baseUrl} lists none.`, {
    hint:
      connection.id === "ollama"
        ? "Get one with `ollama pull NAME`."
        : "Name one with -m SLUG (the option model), or with model in config.toml.",
  });
}

type Lookup = Promise<{ readonly model: ModelInfo; readonly warnings: readonly string[] }>;

/** The look-ups that are running now, by settings and then by all else that decides their answer. */
const running = new WeakMap<Config, Map<string, Lookup>>();

/** Looks up a slug, or the default model. Sessions that ask a server the same thing at once share one look-up. */
export async function lookUpModel(
  slug: string | undefined,
  connection: Connection,
  models: Models,
  options: OpenSessionOptions,
): Promise<ModelInfo> {
  const { signal } = options;
  const lookUp = async (): Lookup => ({
    model: await models.manager.getModelInfo(slug ?? (await defaultSlug(connection, models, options)), { signal }),
    warnings: models.warnings,
  });
  const { provider, endpoint } = connection;
  // One caller's signal must not end another's look-up.
  if (!provider || signal) return (await lookUp()).model;

  const { config, home } = surroundings(options);
  const lookups = running.get(config) ?? new Map<string, Lookup>();
  running.set(config, lookups);
  const key = JSON.stringify([slug, connection.id, endpoint?.baseUrl, provider.secrets(), home, options.personality]);
  const lookup = lookups.get(key) ?? lookUp().finally(() => lookups.delete(key));
  lookups.set(key, lookup);
  const { model, warnings } = await lookup;
  models.warnings.push(...warnings.filter((warning) => !models.warnings.includes(warning)));
  return model;
}
