import type { ContextSection, RolloutSetup, Tool } from "@windlass/protocol";
import type { ToolPlan } from "../tools/plan-tools.ts";
import type { SessionSettings } from "./types.ts";

/** What the requests of a turn share, until a toolkit changes its offer. */
export interface Prompt {
  readonly settings: SessionSettings;
  readonly tools: readonly Tool[];
  readonly plan: ToolPlan;
  readonly setup: RolloutSetup;
  readonly context: readonly ContextSection[];
  readonly contextBytes: number;
  /** The size of the tools that a request offers. */
  readonly toolBytes: number;
}
