import type { ModelInfo } from "./model-info.ts";

/** The model's window in tokens, or null when its entry gives none. */
export function resolvedContextWindow(model: ModelInfo): number | null {
  return model.context_window ?? model.max_context_window;
}

/** The share of the window that input may fill. */
export function usableContextWindow(model: ModelInfo): number | null {
  const window = resolvedContextWindow(model);
  return window === null ? null : Math.floor((window * model.effective_context_window_percent) / 100);
}

/** Where compaction starts: the model's own limit, but at most 90% of the window. The usable share plays no part. */
export function autoCompactTokenLimit(model: ModelInfo): number | null {
  const window = resolvedContextWindow(model);
  if (window === null) return model.auto_compact_token_limit;
  return Math.min(model.auto_compact_token_limit ?? window, Math.floor((window * 9) / 10));
}
