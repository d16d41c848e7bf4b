import { type ModelInfo, type ModelPreset, type ModelSource, WindlassError } from "@windlass/protocol";
import { bundledCatalog } from "./catalog/bundled.ts";
import { buildPresets } from "./catalog/presets.ts";
import { findPublishedFacts } from "./published/published-facts.ts";
import { isLearntWindow, isTextList, isTokenCount } from "./remote/cached-shapes.ts";
import { openProviderCache } from "./remote/provider-cache.ts";
import { type Caller, createProviderLookup } from "./remote/provider-lookup.ts";
import { explainResolution, type ModelExplanation } from "./resolve/explain.ts";
import { type ModelTable, parseModelTable } from "./resolve/model-table.ts";
import { checkConfig, type ModelsManagerConfig } from "./resolve/overrides.ts";
import { matchCatalog, type Resolution, resolveModel } from "./resolve/resolve-model.ts";

/** What {@link createModelsManager} takes. */
export interface ModelsManagerOptions {
  readonly config?: ModelsManagerConfig;
  /** From `parseCatalog`. It replaces the bundled catalog and the provider's. */
  readonly catalog?: readonly ModelInfo[];
  /** Where remote catalogs and served facts come from. Without it the manager does no I/O. */
  readonly source?: ModelSource;
  /** Where the source's answers, and what its refusals teach, are kept. Without it they live in memory. */
  readonly cacheDir?: string;
  /** The user's own values, by exact slug. */
  readonly models?: Readonly<Record<string, ModelTable>>;
  /** How long a look-up may take, unless the server is loading the model. The default is 3,000. */
  readonly lookupTimeoutMs?: number;
  /** Gets each distinct warning once. */
  readonly onWarning?: (message: string) => void;
}

/** What one look-up takes. */
export interface LookupOptions {
  /** Gives up on the look-up, which then rejects with `cancelled`. */
  readonly signal?: AbortSignal;
  /** Gets the warnings of this look-up, even those that an earlier one gave too. */
  readonly onWarning?: (message: string) => void;
}

/** Knows what each model of one provider can do. A failed or slow look-up is a warning, never an error. */
export interface ModelsManager {
  /**
   * Resolves a slug. It starts from the catalog's match, published facts or the fallback, and then applies the server's
   * report, the user's table and the settings.
   */
  getModelInfo(slug: string, options?: LookupOptions): Promise<ModelInfo>;
  /** The same model, with how it matched, where each value came from, and the window arithmetic. */
  explainModel(slug: string, options?: LookupOptions): Promise<ModelExplanation>;
  /** The provider's own models if it lists any, else the catalog's. Hidden ones have `show_in_picker: false`. */
  listModels(options?: LookupOptions): Promise<ModelPreset[]>;
  /** The slug of the default preset. */
  defaultModel(options?: LookupOptions): Promise<string>;
  /**
   * Remembers the limit that a refusal named, for a day or until the server or the settings give another window. It is
   * written to the cache only if this manager has looked the slug up, since that gives the window to compare with.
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
  function callerOf({ signal, onWarning }: LookupOptions = {}): Caller {
    function warn(message: string): void {
      onWarning?.(message);
      if (!warned.has(message)) options.onWarning?.(message);
      warned.add(message);
    }
    return { signal, warn };
  }
  const cache = openProviderCache(source && cacheDir ? { dir: cacheDir, id: source.id } : undefined);
  const provider = source && createProviderLookup(source, { cache, timeoutMs: lookupTimeoutMs });
  if (cacheDir) {
    source?.keepWorkaroundsIn?.({
      get: (key) => cache.get(`workarounds:${key}`, LEARNT_MS, isTextList),
      set: (key, workarounds) => cache.set(`workarounds:${key}`, workarounds),
    });
  }
  const believedWindows = new Map<string, number | null>();

  function tableFor(slug: string, { warn }: Caller): Partial<ModelInfo> | undefined {
    if (!Object.hasOwn(tables, slug)) return undefined;
    const { fields, unknownKeys } = parseModelTable(slug, tables[slug]);
    for (const key of unknownKeys) warn(`Ignored the unknown key ${key} under [models.${JSON.stringify(slug)}].`);
    return fields;
  }

  /** The entries to match against, and those among them that the user or the provider supplied. */
  async function loadCatalog(caller: Caller): Promise<Record<"candidates" | "supplied", readonly ModelInfo[]>> {
    if (catalog) return { candidates: catalog, supplied: catalog };
    const { models = [], exclusive = false } = (await provider?.catalog(caller)) ?? {};
    bundled ??= bundledCatalog();
    if (models.length === 0) return { candidates: bundled, supplied: models };
    const bySlug = new Map([...(exclusive ? [] : bundled), ...models].map((model) => [model.slug, model]));
    return { candidates: [...bySlug.values()], supplied: models };
  }

  async function resolve(slug: string, caller: Caller): Promise<Resolution & { server?: string }> {
    if (!slug.trim()) {
      throw new WindlassError("invalid_argument", "The model's name is empty.", { hint: "Name a model by its slug." });
    }
    const table = tableFor(slug, caller);
    const [{ candidates }, facts] = await Promise.all([loadCatalog(caller), provider?.facts(slug, caller)]);
    const needsWindow = !(facts?.context_window ?? table?.context_window ?? config.model_context_window);
    const published = matchCatalog(slug, candidates).entry
      ? undefined
      : await findPublishedFacts(slug, { vendor: source?.vendor, needsWindow });
    const learnt = cache.get(`learnt:${slug}`, LEARNT_MS, isLearntWindow);
    const resolution = resolveModel(slug, { candidates, config, published, facts, table, learnt });
    believedWindows.set(slug, resolution.believed);
    if (resolution.capped) caller.warn(resolution.capped);
    return { ...resolution, server: facts?.server };
  }

  async function listModels(lookup?: LookupOptions): Promise<ModelPreset[]> {
    const caller = callerOf(lookup);
    const { candidates, supplied } = await loadCatalog(caller);
    const listed = supplied.length > 0 ? [] : ((await provider?.slugs(caller)) ?? []);
    const slugs = new Set(listed.length > 0 ? listed : candidates.map((model) => model.slug));
    const entries = new Map(candidates.toReversed().map((model) => [model.slug, [model]]));
    const exact: ModelInfo[] = [];
    const others: ModelInfo[] = [];
    for (const slug of slugs) {
      const table = tableFor(slug, caller);
      const { model, match } = resolveModel(slug, { candidates: entries.get(slug) ?? candidates, config, table });
      // A variant or an unknown model is offered under its own name, and after an entry of the same priority.
      if (match.kind === "exact") exact.push(model);
      else others.push({ ...model, display_name: slug, visibility: "list", ...table });
    }
    return buildPresets([...exact, ...others], new Set(supplied.map((model) => model.slug)));
  }

  return {
    getModelInfo: async (slug, lookup) => (await resolve(slug, callerOf(lookup))).model,
    async explainModel(slug, lookup) {
      const resolution = await resolve(slug, callerOf(lookup));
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
