import { autoCompactTokenLimit, type ModelInfo, resolvedContextWindow, usableContextWindow } from "@windlass/protocol";
import type { ModelMatch } from "./construct.ts";
import type { Resolution, ValueSource } from "./resolve-model.ts";

/** One field of a resolved model. */
export interface ExplainedValue {
  readonly field: string;
  readonly value: unknown;
  readonly source: ValueSource;
}

/** The token limits that follow from a model's fields. */
export interface WindowExplanation {
  readonly resolved: number | null;
  readonly usable: number | null;
  readonly autoCompact: number | null;
  /** The arithmetic, one sentence a step. */
  readonly steps: readonly string[];
}

/** Why a slug resolves as it does, as plain JSON. */
export interface ModelExplanation {
  readonly model: ModelInfo;
  readonly match: ModelMatch;
  /** The kind of server that described the model, if any did. */
  readonly server?: string;
  readonly values: readonly ExplainedValue[];
  readonly window: WindowExplanation;
}

function explainWindow({ model, believed, capped }: Resolution, source: ValueSource): WindowExplanation {
  const resolved = resolvedContextWindow(model);
  const usable = usableContextWindow(model);
  const autoCompact = autoCompactTokenLimit(model);
  const limit = model.auto_compact_token_limit;
  const steps = capped ? [capped] : [];
  if (resolved !== believed) steps.push(`The server refused a request for its length, and named ${resolved} tokens.`);
  if (resolved === null) {
    steps.push(
      "No window is known.",
      limit === null ? "History is compacted only when the server refuses its length." : `Compaction at ${limit}.`,
    );
  } else {
    const share = `${resolved} × 90%`;
    steps.push(
      `Window: ${resolved} tokens, from the ${source}${source.includes("-") ? " package" : ""}.`,
      `Usable: ${resolved} × ${model.effective_context_window_percent}% = ${usable}.`,
      `Compaction at: ${limit === null ? share : `min(${limit}, ${share})`} = ${autoCompact}.`,
    );
  }
  return { resolved, usable, autoCompact, steps };
}

/** Puts a resolution into words. It decides nothing itself. */
export function explainResolution(resolution: Resolution, server: string | undefined): ModelExplanation {
  const { model, match, sources } = resolution;
  const sourceOf = (field: string): ValueSource =>
    sources[field] ?? (match.kind === "fallback" ? "fallback" : "catalog");
  return {
    model,
    match,
    server,
    values: Object.entries(model).map(([field, value]) => ({ field, value, source: sourceOf(field) })),
    window: explainWindow(
      resolution,
      sourceOf(model.context_window === null ? "max_context_window" : "context_window"),
    ),
  };
}
