import type { ModelInfo } from "@windlass/protocol";
import { modelInfoFromSlug } from "./fallback.ts";
import { type ModelsManagerConfig, withConfigOverrides } from "./overrides.ts";

/** How a slug found its metadata. `entry` is the slug of the catalog entry. */
export type ModelMatch =
  | { readonly kind: "exact" | "prefix" | "namespace"; readonly entry: string }
  | { readonly kind: "fallback"; readonly entry?: undefined };

function longestPrefix(slug: string, candidates: readonly ModelInfo[]): ModelInfo | undefined {
  let best: ModelInfo | undefined;
  for (const candidate of candidates) {
    if (slug.startsWith(candidate.slug) && candidate.slug.length > (best?.slug.length ?? 0)) best = candidate;
  }
  return best;
}

/** The catalog entry that a slug matches, if any, and how. */
export function findEntry(slug: string, candidates: readonly ModelInfo[]): { entry?: ModelInfo; match: ModelMatch } {
  const direct = longestPrefix(slug, candidates);
  if (direct) return { entry: direct, match: { kind: direct.slug === slug ? "exact" : "prefix", entry: direct.slug } };
  const rest = /^[\w-]+\/([^/]*)$/.exec(slug)?.[1];
  const entry = rest === undefined ? undefined : longestPrefix(rest, candidates);
  return { entry, match: entry ? { kind: "namespace", entry: entry.slug } : { kind: "fallback" } };
}

/**
 * Resolves a slug by its longest prefix in the catalog, then by the same after one namespace, then by the fallback,
 * and applies the settings. The requested slug is kept. `refine` runs between matching and the settings.
 */
export function constructModelInfoFromCandidates(
  slug: string,
  candidates: readonly ModelInfo[],
  config: ModelsManagerConfig = {},
  refine: (model: ModelInfo, match: ModelMatch) => ModelInfo = (model) => model,
): ModelInfo {
  const { entry, match } = findEntry(slug, candidates);
  const model = entry ? { ...entry, slug, used_fallback_model_metadata: false } : modelInfoFromSlug(slug);
  return withConfigOverrides(refine(model, match), config);
}
