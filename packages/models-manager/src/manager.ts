import { type ModelInfo, type ModelPreset, type ModelSource, WindlassError } from "@windlass/protocol";
import { bundledCatalog } from "./catalog/bundled.ts";
import { buildPresets } from "./catalog/presets.ts";
import { isLearntWindow, isTokenCount } from "./remote/cached-shapes.ts";
import { openProviderCache } from "./remote/provider-cache.ts";
import { createProviderLookup } from "./remote/provider-lookup.ts";
import { explainResolution, type ModelExplanation } from "./resolve/explain.ts";
import { type ModelTable, parseModelTable } from "./resolve/model-table.ts";
import { checkConfig, type ModelsManagerConfig } from "./resolve/overrides.ts";
import { type Resolution, resolveModel } from "./resolve/resolve-model.ts";

/** What {@link createModelsManager} takes. */
export interface ModelsManagerOptions {
  readonly config?: ModelsManagerConfig;
  /** From `parseCatalog`. It replaces the bundled catalog and the provider's. */
  readonly catalog?: readonly ModelInfo[];
  /** Where remote catalogs and served facts come from. Without it the manager does no I/O. */
  readonly source?: ModelSource;
  /** Where the source's answers and learnt windows are kept. Without it they live in memory. */
  readonly cacheDir?: string;
  /** The user's own values, by exact slug. */
  readonly models?: Readonly<Record<string, ModelTable>>;
  /** How long a look-up may take, unless the server is loading the model. The default is 3,000. */
  readonly lookupTimeoutMs?: number;
  /** Gets each distinct warning once. */
  readonly onWarning?: (message: string) => void;
}

/** Lets a caller give up on a look-up, which then rejects with `cancelled`. */
export interface LookupOptions {
  readonly signal?: AbortSignal;
}

/** Knows what each model of one provider can do. A failed or slow look-up is a warning, never an error. */
export interface ModelsManager {
  /** The match or the fallback, then the server's report, the user's table and the settings. */
  getModelInfo(slug: string, options?: LookupOptions): Promise<ModelInfo>;
  /** The same model, with how it matched, where each value came from, and the window arithmetic. */
  explainModel(slug: string, options?: LookupOptions): Promise<ModelExplanation>;
  /** The provider's own models if it lists any, else the catalog's. Hidden ones have `show_in_picker: false`. */
  listModels(options?: LookupOptions): Promise<ModelPreset[]>;
  /** The slug of the default preset. */
  defaultModel(options?: LookupOptions): Promise<string>;
  /**
   * Remembers the limit that a refusal named, for a day or until the server or the settings give another window. Only
   * a manager that has looked the slug up can tell when they do, so any other keeps the limit to itself.
   */
  learnContextWindow(slug: string, tokens: number): void;
}

/** Shared by all managers, which never change an entry. */
let bundled: readonly ModelInfo[] | undefined;

const LEARNT_MS = 24 * 60 * 60_000;

/** Makes a manager. Nothing is read or fetched until a method needs it. */
export function createModelsManager(options: ModelsManagerOptions = {}): ModelsManager {
  const { config = {}, catalog, source, cacheDir, models: tables = {}, lookupTimeoutMs = 3000 } = options;
  checkConfig(config);
  const warned = new Set<string>();
  function warn(message: string): void {
    if (!warned.has(message)) options.onWarning?.(message);
    warned.add(message);
  }
  const cache = openProviderCache(source && cacheDir ? { dir: cacheDir, id: source.id } : undefined);
  const provider = source && createProviderLookup(source, { cache, timeoutMs: lookupTimeoutMs, warn });
  const believedWindows = new Map<string, number | null>();

  function tableFor(slug: string): Partial<ModelInfo> | undefined {
    if (!Object.hasOwn(tables, slug)) return undefined;
    const { fields, unknownKeys } = parseModelTable(slug, tables[slug]);
    for (const key of unknownKeys) warn(`Ignored the unknown key ${key} under [models.${JSON.stringify(slug)}].`);
    return fields;
  }

  /** The entries to match against, and those among them that the user or the provider supplied. */
  async function loadCatalog(signal?: AbortSignal): Promise<Record<"candidates" | "supplied", readonly ModelInfo[]>> {
    if (catalog) return { candidates: catalog, supplied: catalog };
    const { models = [], exclusive = false } = (await provider?.catalog(signal)) ?? {};
    bundled ??= bundledCatalog();
    if (models.length === 0) return { candidates: bundled, supplied: models };
    const bySlug = new Map([...(exclusive ? [] : bundled), ...models].map((model) => [model.slug, model]));
    return { candidates: [...bySlug.values()], supplied: models };
  }

  async function resolve(slug: string, signal?: AbortSignal): Promise<Resolution & { server?: string }> {
    if (!slug.trim()) {
      throw new WindlassError("invalid_argument", "The model's name is empty.", { hint: "Name a model by its slug." });
    }
    const table = tableFor(slug);
    const [{ candidates }, facts] = await Promise.all([loadCatalog(signal), provider?.facts(slug, signal)]);
    const learnt = cache.get(`learnt:${slug}`, LEARNT_MS, isLearntWindow);
    const resolution = resolveModel(slug, { candidates, config, facts, table, learnt });
    believedWindows.set(slug, resolution.believed);
    if (resolution.capped) warn(resolution.capped);
    return { ...resolution, server: facts?.server };
  }

  async function listModels({ signal }: LookupOptions = {}): Promise<ModelPreset[]> {
    const { candidates, supplied } = await loadCatalog(signal);
    const listed = supplied.length > 0 ? [] : ((await provider?.slugs(signal)) ?? []);
    const slugs = new Set(listed.length > 0 ? listed : candidates.map((model) => model.slug));
    const entries = new Map(candidates.toReversed().map((model) => [model.slug, [model]]));
    const exact: ModelInfo[] = [];
    const others: ModelInfo[] = [];
    for (const slug of slugs) {
      const table = tableFor(slug);
      const { model, match } = resolveModel(slug, { candidates: entries.get(slug) ?? candidates, config, table });
      // A variant or an unknown model is offered under its own name, and after an entry of the same priority.
      if (match.kind === "exact") exact.push(model);
      else others.push({ ...model, display_name: slug, visibility: "list", ...table });
    }
    return buildPresets([...exact, ...others], new Set(supplied.map((model) => model.slug)));
  }

  return {
    getModelInfo: async (slug, { signal } = {}) => (await resolve(slug, signal)).model,
    async explainModel(slug, { signal } = {}) {
      const resolution = await resolve(slug, signal);
      return explainResolution(resolution, resolution.server);
    },
    listModels,
    async defaultModel(lookup) {
      const preset = (await listModels(lookup)).find(({ is_default }) => is_default);
      if (preset) return preset.model;
      throw new WindlassError("invalid_config", "No model in the catalog is available through the API.", {
        hint: "Name a model, or set supported_in_api on a catalog entry.",
      });
    },
    learnContextWindow(slug, tokens) {
      const believed = believedWindows.get(slug);
      if (isTokenCount(tokens)) cache.set(`learnt:${slug}`, { tokens, believed }, believed !== undefined);
    },
  };
}
