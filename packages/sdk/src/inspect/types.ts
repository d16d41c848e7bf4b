import type { ModelExplanation } from "@windlass/models-manager";
import type { Decision, ProviderCapabilities } from "@windlass/protocol";
import type { OpenSessionOptions } from "../session/types.ts";

/** The options of a session that is looked at and never run. */
export type InspectOptions = Omit<OpenSessionOptions, "resume" | "fork" | "ephemeral" | "record" | "replay" | "store">;

/** What a request for one model would hold, and why. Plain JSON, with no secret. */
export interface ModelReport {
  readonly slug: string;
  readonly provider: { readonly id: string; readonly baseUrl?: string; readonly capabilities: ProviderCapabilities };
  /** How the slug matched, each value with its source, and the window arithmetic. */
  readonly model: ModelExplanation;
  /** One decision for each request field. */
  readonly request: readonly Decision[];
  /** One decision for each tool. */
  readonly tools: readonly Decision[];
  /** The size of the first request's body, without the prompt. */
  readonly requestBytes: number;
  readonly warnings: readonly string[];
}

/** One configured MCP server. */
export interface McpServerReport {
  readonly name: string;
  readonly transport: "stdio" | "http";
  readonly state: "ready" | "failed" | "disabled";
  readonly error?: string;
  readonly tools: readonly { readonly name: string; readonly description: string }[];
}

/** The outcome of one of {@link diagnose}'s checks. */
export interface Finding {
  readonly check: "settings" | "key" | "endpoint" | "model" | "sandbox";
  /** `skipped` means that an earlier failure left nothing to check. */
  readonly status: "ok" | "warning" | "failed" | "skipped";
  readonly message: string;
  /** What to do about a warning or a failure. */
  readonly fix?: string;
}
