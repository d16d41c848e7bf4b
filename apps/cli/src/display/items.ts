import type {
  AgentState,
  ApprovalVerdict,
  CallDescription,
  Citation,
  CompactionReason,
  ContentPart,
  ErrorInfo,
  FileChange,
  FileTexts,
  PlanStep,
  WebSearchItem,
} from "@windlass/protocol";

/** A process. It can outlive the call that started it, and later calls can poll it. */
export interface CommandItem {
  readonly id: number;
  readonly script: string;
  readonly argv: readonly string[];
  /** The start of the output while the command runs, and all that is kept of it afterwards. */
  output: string;
  /** Undefined while it runs, null when it was refused, and -1 when it could not start. */
  exitCode?: number | null;
}

/** How a call ended. */
interface CallResult {
  /** The result as people read it. */
  readonly text: string;
  readonly content: readonly ContentPart[];
  readonly value?: unknown;
  readonly isError: boolean;
  readonly durationMs: number;
}

/** One tool call. The reducer fills in the same object as the call goes on. */
export interface CallItem {
  readonly id: string;
  readonly description: CallDescription;
  readonly input?: unknown;
  /** The call of the script that made this one, or the call that put its subagent to work. */
  readonly parent?: CallItem;
  /** The name of the subagent that made it. */
  readonly agent?: string;
  readonly mcp?: { readonly server: string; readonly tool: string };
  /** The command that the call runs or polls. */
  command?: CommandItem;
  patch?: {
    readonly changes: readonly FileChange[];
    readonly diff: string;
    readonly texts?: readonly FileTexts[];
    readonly applied?: boolean;
  };
  plan?: { readonly steps: readonly PlanStep[]; readonly explanation?: string };
  agents?: readonly AgentState[];
  progress?: string;
  approval?: "asked" | "granted" | "denied";
  /** The reason that came with the latest decision. */
  approvalReason?: string;
  /** How a model decided the latest request for approval. */
  review?: ApprovalVerdict["review"];
  result?: CallResult;
}

/** Something new about a call. `change` names the field that was set. */
export interface CallUpdate {
  readonly type: "call";
  readonly change: "started" | "patch" | "plan" | "agents" | "progress" | "approval" | "result";
  readonly call: CallItem;
}

/** Something new about a command. `text` is the new output. */
export interface CommandUpdate {
  readonly type: "command";
  readonly change: "started" | "output" | "ended";
  readonly command: CommandItem;
  readonly call: CallItem;
  readonly text: string;
}

/** Whose words a text is: the answer's, or the reasoning's behind it. */
export type Voice = "answer" | "reasoning";

/** What every front end draws. No text in it is safe for a terminal yet. */
export type Update =
  | { readonly type: "turn.started"; readonly sessionId: string }
  | { readonly type: "turn.ended"; readonly error?: ErrorInfo }
  /** What the user said during a turn, or in a stored conversation. */
  | { readonly type: "prompt"; readonly text: string; readonly images: number }
  /** A piece of a text. `key` tells the texts of one response apart. */
  | {
      readonly type: "delta";
      readonly voice: Voice;
      readonly key: string;
      readonly index: number;
      readonly text: string;
    }
  | {
      readonly type: "message";
      readonly text: string;
      readonly phase?: string;
      readonly refusal?: boolean;
      readonly citations?: readonly Citation[];
    }
  /** The kinds of reasoning that the settings let through. */
  | { readonly type: "reasoning"; readonly sections: readonly string[] }
  | Omit<WebSearchItem, "origin">
  /** The response starts again, so its deltas are void. */
  | { readonly type: "retry"; readonly text: string }
  | { readonly type: "response.ended" }
  | { readonly type: "compaction.started"; readonly reason: CompactionReason; readonly text: string }
  /** A remark from Windlass itself. */
  | { readonly type: "notice"; readonly level: "info" | "warning"; readonly text: string }
  | CallUpdate
  | CommandUpdate;

/** Whether a denial kept a call from running. A command goes on when it is only denied a host. */
export function wasDeclined({ approval, command }: CallItem): boolean {
  return approval === "denied" && (!command || command.exitCode === null);
}

/** Whether a call was declined, or ended badly. */
export function hasFailed(call: CallItem): boolean {
  const exitCode = call.command?.exitCode;
  return wasDeclined(call) || call.result?.isError === true || (exitCode !== undefined && exitCode !== 0);
}
