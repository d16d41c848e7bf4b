import { type ModelInfo, resolvedContextWindow, type ServedModelFacts } from "@windlass/protocol";
import { constructModelInfoFromCandidates, type ModelMatch } from "./construct.ts";
import { servedFields, tableFields } from "./layers.ts";
import type { ModelsManagerConfig } from "./overrides.ts";

/** The layer that a value came from. */
export type ValueSource = "catalog" | "server" | "settings" | "fallback";

/** A limit that a refusal for length named. */
export interface LearntWindow {
  readonly tokens: number;
  /** The window that proved too large. Once the server or the settings give another, the lesson is void. */
  readonly believed?: number | null;
}

/** All that is known about one slug. */
export interface ModelEvidence {
  readonly candidates: readonly ModelInfo[];
  readonly config: ModelsManagerConfig;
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
  /** The window before any lesson from a refusal. */
  readonly believed: number | null;
  /** Set when the user asked for a larger window than the maximum allows. */
  readonly capped?: string;
}

/** Lays the server's report, the user's table, the settings and a learnt limit over the match, in that order. */
export function resolveModel(slug: string, { candidates, config, facts, table, learnt }: ModelEvidence): Resolution {
  const sources: Resolution["sources"] = {};
  function apply(model: ModelInfo, fields: Partial<ModelInfo>, source: ValueSource): ModelInfo {
    for (const key of Object.keys(fields)) sources[key] = source;
    return { ...model, ...fields };
  }

  const served = facts?.context_window !== undefined;
  let match: ModelMatch = { kind: "fallback" };
  let refined: Record<string, unknown> = {};
  let model = constructModelInfoFromCandidates(slug, candidates, config, (matched, how) => {
    let layered = facts ? apply(matched, servedFields(matched, facts), "server") : matched;
    if (layered.context_window !== facts?.context_window) delete sources.context_window;
    if (table) layered = apply(layered, tableFields(layered, table, served), "settings");
    const guessedMaximum = how.kind === "fallback" && !served && table?.max_context_window == null;
    if (guessedMaximum && config.model_context_window !== undefined) {
      layered = apply(layered, { max_context_window: config.model_context_window }, "settings");
    }
    match = how;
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
