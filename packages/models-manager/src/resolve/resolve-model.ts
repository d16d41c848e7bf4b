import { type ModelInfo, resolvedContextWindow, type ServedModelFacts } from "@windlass/protocol";
import { bareName } from "../published/names.ts";
import type { PublishedFacts } from "../published/published-facts.ts";
import { constructModelInfoFromCandidates, findEntry, type ModelMatch } from "./construct.ts";
import { servedFields, tableFields } from "./layers.ts";
import type { ModelsManagerConfig } from "./overrides.ts";

/** The layer that a value came from. */
export type ValueSource = "catalog" | PublishedFacts["source"] | "server" | "settings" | "fallback";

/** A limit that a refusal for length named. */
export interface LearntWindow {
  readonly tokens: number;
  /** The window that proved too large. Once the server or the settings give another, the limit no longer counts. */
  readonly believed?: number | null;
}

/** All that is known about one slug. */
export interface ModelEvidence {
  readonly candidates: readonly ModelInfo[];
  readonly config: ModelsManagerConfig;
  readonly published?: PublishedFacts;
  readonly facts?: ServedModelFacts;
  readonly table?: Partial<ModelInfo>;
  readonly learnt?: LearntWindow;
}

/** A resolved model, and how it came about. */
export interface Resolution {
  readonly model: ModelInfo;
  readonly match: ModelMatch;
  /** The fields that a later layer than the match or the fallback decided. */
  readonly sources: Partial<Record<string, ValueSource>>;
  /** The window before any limit that a refusal named. */
  readonly believed: number | null;
  /** Set when the user asked for a larger window than the maximum allows. */
  readonly capped?: string;
}

/** The catalog's entry for a slug. Besides the usual rules, it reads Bedrock's dotted names, such as `openai.gpt-5.5`. */
export function matchCatalog(slug: string, candidates: readonly ModelInfo[]): { entry?: ModelInfo; match: ModelMatch } {
  const found = findEntry(slug, candidates);
  if (found.entry || slug.includes("/")) return found;
  const { entry } = findEntry(bareName(slug), candidates);
  return entry ? { entry, match: { kind: "namespace", entry: entry.slug } } : found;
}

/** Lays published facts, the server's report, the user's table, the settings and a learnt limit over the match. */
export function resolveModel(slug: string, evidence: ModelEvidence): Resolution {
  const { config, published, facts, table, learnt } = evidence;
  const sources: Resolution["sources"] = {};
  function apply(model: ModelInfo, fields: Partial<ModelInfo>, source: ValueSource): ModelInfo {
    for (const key of Object.keys(fields)) sources[key] = source;
    return { ...model, ...fields };
  }

  const served = facts?.context_window !== undefined;
  const { entry, match } = matchCatalog(slug, evidence.candidates);
  let refined: Record<string, unknown> = {};
  let model = constructModelInfoFromCandidates(slug, entry ? [{ ...entry, slug }] : [], config, (matched) => {
    let layered = published ? apply(matched, published.fields, published.source) : matched;
    if (facts) layered = apply(layered, servedFields(layered, facts), "server");
    if (served && layered.context_window !== facts.context_window) delete sources.context_window;
    if (table) layered = apply(layered, tableFields(layered, table, served), "settings");
    // A package's window may be out of date, so like the fallback's it never caps the user's own figure.
    const guessedMaximum = !entry && !served && table?.max_context_window == null;
    if (guessedMaximum && config.model_context_window !== undefined) {
      layered = apply(layered, { max_context_window: config.model_context_window }, "settings");
    }
    if (published) {
      // Published facts do not say whether a model can lead subagents, so it gets none unless the settings ask.
      if (!layered.multi_agent_version) layered = apply(layered, { multi_agent_version: "disabled" }, "fallback");
      layered = apply(layered, { used_fallback_model_metadata: false }, published.source);
    }
    refined = layered;
    return layered;
  });
  for (const [key, value] of Object.entries(model)) if (value !== refined[key]) sources[key] = "settings";

  const believed = resolvedContextWindow(model);
  const wanted = config.model_context_window ?? table?.context_window ?? null;
  let capped: string | undefined;
  if (wanted !== null && believed !== null && believed < wanted) {
    sources.context_window = sources.max_context_window;
    const limit = sources.max_context_window === "server" ? `${facts?.server} serves` : "its maximum is";
    capped =
      `The settings give ${slug} a window of ${wanted} tokens, but ${limit} ${believed}, so that is used. ` +
      `If the real limit is higher, set max_context_window under [models.${JSON.stringify(slug)}].`;
  } else if (wanted !== null) sources.context_window = "settings";

  const current = learnt && (learnt.believed === undefined || learnt.believed === believed);
  if (current && learnt.tokens < (believed ?? Number.POSITIVE_INFINITY)) {
    model = apply(model, { context_window: learnt.tokens, max_context_window: learnt.tokens }, "server");
  }
  return { model, match, sources, believed, capped };
}
