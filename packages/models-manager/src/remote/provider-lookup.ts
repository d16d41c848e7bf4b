import type { ModelInfo, ModelSource, RemoteCatalog, ServedModelFacts } from "@windlass/protocol";
import { abortError, errorMessage } from "@windlass/protocol/internal";
import { parseEntries } from "../catalog/parse-catalog.ts";
import { isRemoteCatalog, isServedFacts } from "./cached-shapes.ts";
import { type LookupContext, withDeadline } from "./deadline.ts";
import type { ProviderCache } from "./provider-cache.ts";

/** A source behind a cache and a deadline. A failure is a warning; only the caller's own signal rejects. */
export interface ProviderLookup {
  /** Has no models when the provider publishes no catalog. */
  catalog(signal?: AbortSignal): Promise<{ readonly models: readonly ModelInfo[]; readonly exclusive: boolean }>;
  facts(slug: string, signal?: AbortSignal): Promise<ServedModelFacts | undefined>;
  slugs(signal?: AbortSignal): Promise<readonly string[]>;
}

interface LookupOptions {
  readonly cache: ProviderCache;
  readonly timeoutMs: number;
  readonly warn: (message: string) => void;
}

const FRESH_MS = 5 * 60_000;
const NO_CATALOG: RemoteCatalog = { models: [] };

/** Wraps a source for the manager. */
export function createProviderLookup(source: ModelSource, { cache, timeoutMs, warn }: LookupOptions): ProviderLookup {
  async function attempt<T>(
    signal: AbortSignal | undefined,
    lookUp: (context: LookupContext) => Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await withDeadline(timeoutMs, signal, lookUp);
    } catch (error) {
      if (signal?.aborted) throw abortError(signal);
      warn(`The provider did not describe its models, so the window in use may be wrong. ${errorMessage(error)}`);
      return undefined;
    }
  }

  async function refreshCatalog(signal: AbortSignal | undefined): Promise<RemoteCatalog> {
    const stale = cache.get("catalog", Number.POSITIVE_INFINITY, isRemoteCatalog) ?? NO_CATALOG;
    const reply = await attempt(
      signal,
      async (context) => (await source.fetchCatalog({ ...context, etag: stale.etag })) ?? NO_CATALOG,
    );
    if (!reply) return stale;
    const catalog = reply === "not-modified" ? stale : reply;
    cache.set("catalog", catalog);
    return catalog;
  }

  return {
    async catalog(signal) {
      const catalog = cache.get("catalog", FRESH_MS, isRemoteCatalog) ?? (await refreshCatalog(signal));
      const { models, skipped } = parseEntries(catalog.models, "the provider's catalog");
      for (const warning of skipped) warn(warning);
      return { models, exclusive: catalog.exclusive === true && models.length > 0 };
    },
    async facts(slug, signal) {
      const key = `facts:${slug}`;
      const cached = cache.get(key, FRESH_MS, isServedFacts);
      if (cached) return cached;
      const facts = await attempt(signal, (context) => source.describeModel(slug, context));
      if (facts?.cacheable) cache.set(key, facts);
      return facts;
    },
    async slugs(signal) {
      return (await attempt(signal, (context) => source.listModels(context))) ?? [];
    },
  };
}
