/** When and how history is summarised. */
export interface CompactionSettings {
  /** What counts towards the limit: everything (the default), or only what this window has added. */
  readonly scope?: "total" | "body_after_prefix";
  /** With `body_after_prefix`, the user's own limit, which the window does not cap. */
  readonly limit?: number;
  /** Replaces the request for a summary. */
  readonly prompt?: string;
  /** Also compacts after a turn that leaves the window this full, in percent. Off by default. */
  readonly afterTurnPercent?: number;
  /** Uses the catalog's token-budget messages and fallback buffer. Off by default. */
  readonly tokenBudget?: boolean;
}
