import type { ErrorInfo } from "../errors.ts";
import type { LiveModelEvent } from "../model/model-client.ts";
import type { ApprovalVerdict, PendingApproval } from "../tools/approval.ts";
import type { CallDescription } from "../tools/describe.ts";
import type { ToolEvent } from "../tools/events.ts";
import type { AssistantMessage, Citation, ContentPart, WebSearchItem } from "./items.ts";
import type { TokenStatus, Usage } from "./usage.ts";

/** Why history was compacted. */
export type CompactionReason = "limit" | "overflow" | "model_change" | "requested";

/** A slip of the model's that had only one possible meaning, and was repaired. */
export interface Repair {
  readonly kind: "think_tags" | "text_call" | "tool_name" | "json_syntax" | "argument_name" | "argument_type";
  readonly message: string;
}

/** The last event of a turn. A cancelled turn fails with the code `cancelled`. `usage` is the whole turn's. */
export type TerminalEvent =
  | { readonly type: "turn.completed"; readonly text: string; readonly output?: unknown; readonly usage: Usage }
  | { readonly type: "turn.failed"; readonly error: ErrorInfo; readonly usage: Usage }
  /** The turn has stopped at the host's wish, and `session.continue` goes on with it. */
  | { readonly type: "turn.suspended"; readonly pending: readonly PendingApproval[]; readonly usage: Usage };

/** Everything that a turn reports, as plain JSON. Exactly one {@link TerminalEvent} comes last. */
export type TurnEvent =
  | { readonly type: "turn.started"; readonly sessionId: string; readonly turnId: string; readonly model: string }
  | LiveModelEvent
  /** A whole message, once its response has completed. */
  | {
      readonly type: "message";
      readonly text: string;
      readonly phase?: AssistantMessage["phase"];
      readonly refusal?: boolean;
      readonly citations?: readonly Citation[];
    }
  | { readonly type: "reasoning"; readonly summary: string; readonly raw: string }
  | Omit<WebSearchItem, "origin">
  /** With a `callId`, it comes just before that call's `tool.started`. */
  | (Repair & { readonly type: "repair"; readonly callId?: string })
  /** `name` is the qualified name, and `input` the parsed arguments or the raw text. */
  | {
      readonly type: "tool.started";
      readonly callId: string;
      readonly name: string;
      readonly input: unknown;
      readonly description: CallDescription;
      readonly parentCallId?: string;
      readonly mcp?: { readonly server: string; readonly tool: string };
    }
  | (ToolEvent & { readonly callId: string })
  | ({ readonly type: "approval.requested" } & PendingApproval)
  | ({ readonly type: "approval.resolved"; readonly id: string; readonly callId: string } & ApprovalVerdict)
  | {
      readonly type: "tool.completed";
      readonly callId: string;
      readonly name: string;
      readonly content: readonly ContentPart[];
      readonly value?: unknown;
      readonly display?: string;
      readonly isError: boolean;
      /** Without the time spent waiting for approval. */
      readonly durationMs: number;
    }
  /** A response has completed. The tools that it called run next. */
  | {
      readonly type: "step.completed";
      readonly step: number;
      readonly usage: Usage;
      readonly context: TokenStatus;
      readonly responseId?: string;
      /** The model that answered, in the server's words. */
      readonly model?: string;
      /** Both times count from the start of the request, and include its retries. */
      readonly durationMs: number;
      readonly timeToFirstEventMs: number;
    }
  /** Tokens that no `step.completed` reports: those of a summary, of a discarded response, or given to `addUsage`. */
  | { readonly type: "usage"; readonly source: "compaction" | "discarded" | "added"; readonly usage: Usage }
  /** Text given to `steer` has entered history. */
  | { readonly type: "turn.steered"; readonly text: string }
  | { readonly type: "compaction.started"; readonly reason: CompactionReason }
  | { readonly type: "compaction.completed"; readonly tokensBefore: number; readonly context: TokenStatus }
  /** A unified diff of all that this turn's patches changed. */
  | { readonly type: "turn.diff"; readonly diff: string }
  | TerminalEvent;
