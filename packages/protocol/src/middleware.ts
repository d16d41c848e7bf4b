import type { ContentPart } from "./conversation/items.ts";
import type { Usage } from "./conversation/usage.ts";
import type { ModelEvent, ModelRequest } from "./model/model-client.ts";
import type { ModelInfo } from "./model/model-info.ts";
import type { ApprovalAnswer, ApprovalRequest, ApprovalVerdict } from "./tools/approval.ts";
import type { Tool, ToolContext, ToolOutput, TurnContext } from "./tools/tool.ts";

/** A turn, as middleware sees it. */
export interface TurnCall extends TurnContext {
  readonly model: ModelInfo;
  /** The prompt. It is empty when a stored turn continues. */
  readonly input: readonly ContentPart[];
  /** Notes for the model, which enter history just before the prompt. */
  readonly context: readonly string[];
}

/** The answer of a turn. */
export interface TurnAnswer {
  readonly text: string;
  /** The parsed answer, where the turn has an output schema. */
  readonly output?: unknown;
  /** The turn's usage so far. */
  readonly usage?: Usage;
}

/** Text that was given to `steer`, as middleware sees it. `next` takes a changed `text`. */
export interface SteerCall extends TurnContext {
  readonly text: string;
}

/** One request to the model, as middleware sees it. */
export interface ModelCall extends TurnContext {
  readonly request: ModelRequest;
  /** The provider's name, where the session has one. */
  readonly provider?: string;
  readonly purpose: "step" | "compaction";
}

/** One call of a tool, as middleware sees it. `next` takes a changed `input`. */
export interface ToolInvocation extends ToolContext, Pick<Tool, "mcp"> {
  /** The qualified name. */
  readonly name: string;
  /** The parsed arguments, or the text of a freeform call. */
  readonly input: unknown;
}

/** One request for approval, as middleware sees it. `next` takes a changed `request`, which is what people see. */
export interface ApprovalCall extends TurnContext {
  readonly id: string;
  readonly callId: string;
  readonly request: ApprovalRequest;
}

/**
 * Intercepts what a session does. Each member calls `next` to go on, with the same or a changed argument, or returns
 * without it to answer alone. The first middleware in a list is the outermost.
 */
export interface Middleware {
  /** Calling `next` again after an answer, with more `input` or `context`, makes the same turn go on. */
  turn?(turn: TurnCall, next: (turn: TurnCall) => Promise<TurnAnswer>): TurnAnswer | Promise<TurnAnswer>;
  /** The turn waits for it. Text for which it does not call `next`, or on which it throws, is dropped. */
  steer?(call: SteerCall, next: (call: SteerCall) => Promise<void>): void | Promise<void>;
  /** Events and history hold only what it yields. */
  model?(call: ModelCall, next: (call: ModelCall) => AsyncIterable<ModelEvent>): AsyncIterable<ModelEvent>;
  /** It sees nested calls too, and results before they are masked or cut. What it throws becomes the result. */
  tool?(call: ToolInvocation, next: (call: ToolInvocation) => Promise<ToolOutput>): ToolOutput | Promise<ToolOutput>;
  /** It runs even when the session has no `approve`. What it throws is a denial. */
  approval?(
    call: ApprovalCall,
    next: (call: ApprovalCall) => Promise<ApprovalVerdict>,
  ): ApprovalAnswer | Promise<ApprovalAnswer>;
  /**
   * Declares that `tool` never redacts a result, so a call's output can be shown while it runs. Otherwise that output
   * waits for the result, unless `tool` returns the very promise that `next` gave it.
   */
  readonly liveOutput?: boolean;
}
