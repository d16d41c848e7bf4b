import type { ContentPart, HistoryItem } from "../conversation/items.ts";
import type { ParentLink } from "../conversation/parent.ts";
import type { TurnEvent } from "../conversation/turn-events.ts";
import type { Usage } from "../conversation/usage.ts";
import type { ModelInfo, TruncationPolicy } from "../model/model-info.ts";
import type { SecretMask } from "../text/secrets.ts";
import type { ApprovalOutcome, ApprovalPolicy, ApprovalRequest } from "./approval.ts";
import type { DescribeCall } from "./describe.ts";
import type { ToolEvent } from "./events.ts";
import type { CallableToolSpec } from "./spec.ts";

/** What a tool gives back. */
export interface ToolOutput {
  /** For the model. */
  readonly content: readonly ContentPart[];
  /** Plain JSON, for scripts and UIs. */
  readonly value?: unknown;
  /** What people see of the result, where the content is not fit for them. */
  readonly display?: string;
  /** The call itself went wrong. In a script, it rejects. */
  readonly isError?: boolean;
}

/** What tools, toolkits and middleware can use of the running turn. */
export interface TurnContext {
  readonly sessionId: string;
  readonly turnId: string;
  /** Set in the session of a subagent or a reviewer. */
  readonly parent?: ParentLink;
  /** Aborts when the turn is cancelled or ends. The turn waits for its calls to settle. */
  readonly signal: AbortSignal;
  /** What the model has seen so far. */
  readonly history: readonly HistoryItem[];
  /** Adds a section before the next step, unless history holds it already. */
  addContext(section: ContextSection): void;
  /** Counts tokens that were spent elsewhere, such as by a subagent, towards the totals and the turn's limits. */
  addUsage(usage: Partial<Usage>): void;
  /** What is left of the turn's limits. It is zero or less once one is reached, and absent where there is none. */
  remaining(): { readonly maxTokens?: number; readonly maxCost?: number };
  /** Settles once a message waits for the next step, or the turn is being stopped or suspended. */
  untilMessage(): Promise<void>;
  /**
   * Gives the model a message before its next step, which keeps the turn from ending before that. A message with an
   * `id` is taken only once in a conversation. Returns false when the turn is past taking it.
   */
  send(text: string, options?: { readonly id?: string }): boolean;
  /** Reports a warning, once for each session. */
  warn(message: string): void;
}

/** What one call can use. It stays valid until the turn ends, for work that the call leaves running. */
export interface ToolContext extends TurnContext {
  readonly callId: string;
  /** Set when a script or another tool made the call. That caller gets the result whole and unmasked. */
  readonly parentCallId?: string;
  /** How much output the model will get. More is cut in the middle. */
  readonly outputBudget: TruncationPolicy;
  /** The turn masks every result and event. A tool that cuts its own output masks it first. */
  readonly secrets: SecretMask;
  /** Reports progress. The promise never rejects, and is pending while the turn's reader is behind. */
  emit(event: ToolEvent): Promise<void>;
  /** Reports the calls and warnings of a child session as nested in this call. Other events are passed over. */
  forward(event: TurnEvent): Promise<void>;
  /**
   * Asks the user. If the answer is deferred it rejects with `suspended`, and the call later starts again from its
   * beginning. A call that has had an effect already passes `restart: false`: it is then refused for now, and the
   * model is told the answer when it comes. With `asksAgain` as well, the model is not told, because the tool will
   * repeat the request when the turn goes on. `signal` withdraws the request.
   */
  requestApproval(
    request: ApprovalRequest,
    options?: { readonly restart?: boolean; readonly asksAgain?: boolean; readonly signal?: AbortSignal },
  ): Promise<ApprovalOutcome>;
  /** Runs another tool, by qualified name, through the same dispatch. Failure is an output with `isError`. */
  callTool(name: string, input: unknown, options?: { readonly signal?: AbortSignal }): Promise<ToolOutput>;
}

/** Something that a model can call. {@link defineTool} makes one. */
export interface Tool {
  readonly spec: CallableToolSpec;
  /** Runs alone: after the calls before it, and before those after it. */
  readonly exclusive?: boolean;
  /** May be left out of the prompt where the model can find it through tool search. */
  readonly deferred?: boolean;
  /** Offered directly, also to a model that calls other tools only from scripts. */
  readonly direct?: boolean;
  /** Never offered, but a call to it runs. */
  readonly unlisted?: boolean;
  /** What the model must support for the tool to be offered. */
  readonly requires?: "shell" | "image";
  /** The original names of a tool from an MCP server. */
  readonly mcp?: { readonly server: string; readonly tool: string };
  /** Says how front ends show a call. It runs before every call, so it must be quick. */
  readonly describe?: DescribeCall;
  /** `input` is parsed JSON, not yet validated, or a freeform tool's text. What it throws goes to the model. */
  run(input: unknown, context: ToolContext): Promise<ToolOutput>;
}

/** A part of the prompt that is appended to history whenever its text changes, and again after compaction. */
export interface ContextSection {
  readonly key: string;
  readonly role: "user" | "developer";
  readonly text: string;
}

/** What a toolkit learns about the turn that is starting. The optional members are absent in a preview. */
export interface ToolkitTurn extends Partial<TurnContext> {
  readonly model: ModelInfo;
  /** `never` also when there is no one to ask. */
  readonly approvalPolicy: ApprovalPolicy;
  readonly signal: AbortSignal;
  /** Reports a warning, once for each session. */
  warn(message: string): void;
  /** The text of the prompt that starts the turn. A turn that goes on has none. */
  readonly request?: string;
  /** True when the turn has run before, perhaps in another process. */
  readonly continued?: boolean;
  /** Whether the conversation holds this turn. It does not after a rewind of it. */
  hasTurn?(turnId: string): boolean;
  /** A context in this turn for work that a call of an earlier turn left running. */
  contextFor?(callId: string): ToolContext;
}

/** What a toolkit did to the files that some turns had changed. */
export interface RestoredFiles {
  readonly restored: readonly string[];
  /** What it left as it is, and why. */
  readonly skipped: readonly { readonly path: string; readonly reason: string }[];
  /** Sentences for the user about what it could not cover. */
  readonly notes?: readonly string[];
}

/** What a toolkit adds to a turn. Tools keep their identity for as long as they are unchanged. */
export interface ToolkitOffer {
  readonly tools?: readonly Tool[];
  readonly context?: readonly ContextSection[];
}

/** Tools with state of their own, such as a workspace or a set of MCP servers. It belongs to one session. */
export interface Toolkit {
  /** Called before each turn. A rejection fails the turn. */
  startTurn(turn: ToolkitTurn): ToolkitOffer | Promise<ToolkitOffer>;
  /** Called before each later request of a turn. An offer that it returns replaces the previous one. */
  startStep?(turn: ToolkitTurn): ToolkitOffer | undefined | Promise<ToolkitOffer | undefined>;
  /** Called when the model has answered. If it gives a promise, the turn waits for that or a message, and asks again. */
  beforeAnswer?(): Promise<unknown> | undefined;
  /** Called when a turn ends or is suspended, once every call has settled. `diff` is what it changed. */
  endTurn?(outcome: {
    readonly cancelled: boolean;
    readonly suspended?: boolean;
  }): Promise<{ readonly diff?: string } | undefined>;
  /** Restores the files that these turns changed. They are the latest turns, oldest first. A rejection stops the rewind. */
  rewind?(turns: { readonly sessionId: string; readonly turnIds: readonly string[] }): Promise<RestoredFiles>;
  close?(): Promise<void>;
}

/** Lets a model call tools from scripts. It belongs to one session. */
export interface CodeMode extends Pick<Toolkit, "endTurn" | "close"> {
  /** The tools that run scripts. Scripts reach `listed` and `deferred`; only `listed` is described in the prompt. */
  tools(nested: { readonly listed: readonly Tool[]; readonly deferred: readonly Tool[] }): readonly Tool[];
}
