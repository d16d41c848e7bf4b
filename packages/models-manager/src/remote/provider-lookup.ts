import type { ModelInfo, ModelSource, RemoteCatalog, ServedModelFacts } from "@windlass/protocol";
import { abortError, errorMessage } from "@windlass/protocol/internal";
import { parseEntries } from "../catalog/parse-catalog.ts";
import { isRemoteCatalog, isServedFacts } from "./cached-shapes.ts";
import { type LookupContext, withDeadline } from "./deadline.ts";
import type { ProviderCache } from "./provider-cache.ts";

/** Who is asking: how they give up, and where their warnings go. */
export interface Caller {
  readonly signal?: AbortSignal;
  warn(message: string): void;
}

/** A source behind a cache and a deadline. A failure is a warning; only the caller's own signal rejects. */
export interface ProviderLookup {
  /** Has no models when the provider publishes no catalog. */
  catalog(caller: Caller): Promise<{ readonly models: readonly ModelInfo[]; readonly exclusive: boolean }>;
  facts(slug: string, caller: Caller): Promise<ServedModelFacts | undefined>;
  slugs(caller: Caller): Promise<readonly string[]>;
}

interface LookupOptions {
  readonly cache: ProviderCache;
  readonly timeoutMs: number;
}

const FRESH_MS = 5 * 60_000;
const NO_CATALOG: RemoteCatalog = { models: [] };

/** Wraps a source for the manager. */
export function createProviderLookup(source: ModelSource, { cache, timeoutMs }: LookupOptions): ProviderLookup {
  async function attempt<T>(caller: Caller, lookUp: (context: LookupContext) => Promise<T>): Promise<T | undefined> {
    try {
      return await withDeadline(timeoutMs, caller.signal, lookUp);
    } catch (error) {
      if (caller.signal?.aborted) throw abortError(caller.signal);
      caller.warn(
        `The provider did not describe its models, so the window in use may be wrong. ${errorMessage(error)}`,
      );
      return undefined;
    }
  }

  async function refreshCatalog(caller: Caller): Promise<RemoteCatalog> {
    const stale = cache.get("catalog", Number.POSITIVE_INFINITY, isRemoteCatalog) ?? NO_CATALOG;
    const reply = await attempt(
      caller,
      async (context) => (await source.fetchCatalog({ ...context, etag: stale.etag })) ?? NO_CATALOG,
    );
    if (!reply || (reply !== "not-modified" && reply.withheld)) return stale;
    const catalog = reply === "not-modified" ? stale : reply;
    cache.set("catalog", catalog);
    return catalog;
  }

  return {
    async catalog(caller) {
      const catalog = cache.get("catalog", FRESH_MS, isRemoteCatalog) ?? (await refreshCatalog(caller));
      const { models, skipped } = parseEntries(catalog.models, "the provider's catalog");
      for (const warning of skipped) caller.warn(warning);
      return { models, exclusive: catalog.exclusive === true && models.length > 0 };
    },
    async facts(slug, caller) {
      const key = `facts:${slug}`;
      const cached = cache.get(key, FRESH_MS, isServedFacts);
      if (cached) return cached;
      const facts = await attempt(caller, (context) => source.describeModel(slug, context));
      if (facts?.cacheable) cache.set(key, facts);
      return facts;
    },
    async slugs(caller) {
      return (await attempt(caller, (context) => source.listModels(context))) ?? [];
    },
  };
}
