import type { Citation, ErrorCode, FileChange, Usage } from "@windlass/protocol";
import type { Review } from "@windlass/sdk";

type Status = "in_progress" | "completed" | "failed";

/** What an item holds besides its id. */
export type ItemBody =
  | { type: "agent_message"; text: string; phase?: string; refusal?: boolean; citations?: readonly Citation[] }
  | { type: "reasoning"; text: string }
  | {
      type: "command_execution";
      command: string;
      aggregated_output: string;
      exit_code: number | null;
      status: Status | "declined";
    }
  | { type: "file_change"; changes: { path: string; kind: FileChange["kind"]; moved_to?: string }[]; status: Status }
  | {
      type: "mcp_tool_call";
      server: string;
      tool: string;
      arguments: unknown;
      result: { content: unknown; structured_content: unknown } | null;
      error: { message: string } | null;
      status: Status;
    }
  | {
      type: "collab_tool_call";
      tool: string;
      sender_thread_id: string;
      receiver_thread_ids: string[];
      prompt: string | null;
      agents_states: Record<string, { status: string; message: string | null }>;
      status: Status;
    }
  | {
      type: "approval_review";
      outcome: "allow" | "deny";
      model: string;
      rationale: string;
      risk_level: string | null;
      usage: JsonUsage;
    }
  | ({ type: "code_review" } & Review)
  | { type: "web_search"; call_id: string; query: string; action: unknown }
  | { type: "todo_list"; items: { text: string; completed: boolean }[] }
  | { type: "error"; message: string };

/** One thing that happened in a turn. */
export type Item = { id: string } & ItemBody;

/** One line of `exec --json`, in the format of `codex exec`. */
export type JsonEvent =
  | { type: "thread.started"; thread_id: string }
  | { type: "turn.started" }
  | { type: "item.started" | "item.updated" | "item.completed"; item: Item }
  | { type: "text.delta" | "reasoning.delta"; index: number; text: string }
  | { type: "delta.reset" }
  | { type: "error"; message: string }
  | { type: "turn.completed"; usage: JsonUsage }
  | { type: "turn.failed"; error: { message: string; code: ErrorCode }; usage: JsonUsage };

type JsonUsage = Record<
  `${"input" | "cached_input" | "cache_write_input" | "output" | "reasoning_output"}_tokens`,
  number
> & { cost_usd?: number; cost_estimated?: boolean };

/** Token counts under the names of the format. */
export function jsonUsage(usage: Usage): JsonUsage {
  return {
    input_tokens: usage.inputTokens,
    cached_input_tokens: usage.cachedInputTokens,
    cache_write_input_tokens: usage.cacheWriteInputTokens,
    output_tokens: usage.outputTokens,
    reasoning_output_tokens: usage.reasoningTokens,
    ...(usage.cost !== undefined && { cost_usd: usage.cost, cost_estimated: usage.costEstimated === true }),
  };
}
