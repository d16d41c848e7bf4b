import type { ContentPart } from "../conversation/items.ts";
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

/** What one call can use. */
export interface ToolContext {
  readonly callId: string;
  /** Aborts when the turn is cancelled or ends. The turn waits for the call to settle. */
  readonly signal: AbortSignal;
  /** How much output the model will get. More is cut in the middle. */
  readonly outputBudget: TruncationPolicy;
  /** The turn masks every result and event. A tool that cuts its own output masks it first. */
  readonly secrets: SecretMask;
  /** Reports progress. The promise never rejects, and is pending while the turn's reader is behind. */
  emit(event: ToolEvent): Promise<void>;
  requestApproval(request: ApprovalRequest): Promise<ApprovalOutcome>;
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

/** What a toolkit learns about the turn that is starting. */
export interface ToolkitTurn {
  readonly model: ModelInfo;
  /** `never` also when there is no one to ask. */
  readonly approvalPolicy: ApprovalPolicy;
  readonly signal: AbortSignal;
  /** Reports a warning, once for each session. */
  warn(message: string): void;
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
  /** Called after each turn, once every call has settled. `diff` is what the turn changed. */
  endTurn?(outcome: { readonly cancelled: boolean }): Promise<{ readonly diff?: string } | undefined>;
  close?(): Promise<void>;
}

/** Lets a model call tools from scripts. It belongs to one session. */
export interface CodeMode extends Omit<Toolkit, "startTurn"> {
  /** The tools that run scripts. Scripts reach `listed` and `deferred`; only `listed` is described in the prompt. */
  tools(nested: { readonly listed: readonly Tool[]; readonly deferred: readonly Tool[] }): readonly Tool[];
}
