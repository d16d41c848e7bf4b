import {
  type Citation,
  type MapperContext,
  type ModelEvent,
  type OutputItem,
  type ToolCall,
  type Usage,
  WindlassError,
} from "@windlass/protocol";
import {
  DeltaJoiner,
  defined,
  type JsonObject,
  malformedError,
  outputLimitError,
  parseJson,
  raiseCall,
  type TextRun,
} from "@windlass/protocol/internal";

/** A run of streamed text, with what else its history item needs. */
export interface Block extends TextRun {
  id?: string;
  opaque?: JsonObject;
  citations?: Citation[];
}

/** What a finished response says of itself. */
type Completion = Omit<Extract<ModelEvent, { type: "completed" }>, "type">;

/** A call's arguments. Servers say "no arguments" with empty text or with `null` too. */
function argumentsOf({ text }: Block): string {
  return /^\s*(null\s*)?$/.test(text) ? "{}" : text;
}

/** What the mappers of both wires share: one response's deltas, its calls and its end. */
export class ResponseReader {
  completed = false;
  protected readonly context: MapperContext;
  protected readonly serverError: (payload: unknown) => WindlassError;
  readonly #callIds = new Set<string>();
  readonly #joiner = new DeltaJoiner();

  constructor(context: MapperContext, serverError: (payload: unknown) => WindlassError) {
    this.context = context;
    this.serverError = serverError;
  }

  /** Adds a piece to a block, if it is text, and shows it. */
  protected add(block: Block, piece: unknown, out: ModelEvent[]): void {
    if (typeof piece === "string") this.#joiner.add(block, piece, out);
  }

  /** The history item for a call's block. Its id differs from those of the response's other calls. */
  protected call(block: Block): ToolCall {
    const { name, opaque, index, id = `call_${index}` } = block;
    if (name === undefined) throw malformedError("a call with no name", this.context);
    let callId = id;
    while (this.#callIds.has(callId)) callId += `_${index}`;
    this.#callIds.add(callId);
    const call: ToolCall = defined({
      type: "tool_call",
      kind: "function",
      callId,
      name,
      input: argumentsOf(block),
      opaque,
    });
    return raiseCall(call, this.context.findTool?.(name));
  }

  /** For a response that ends without saying why: a call's broken arguments then mean that it was cut. */
  protected assertWhole(blocks: readonly Block[]): void {
    if (blocks.some((block) => block.kind === "input" && parseJson(argumentsOf(block)) === undefined)) {
      throw malformedError("a call that it never finished", this.context);
    }
  }

  /** The error for a response that ran out of room in the model's window. */
  protected windowError(): WindlassError {
    const hint = "Compact the conversation, or serve the model with a larger context window.";
    return new WindlassError(
      "context_overflow",
      "The response was cut off, because the model's context window is full.",
      { hint },
    );
  }

  /**
   * The error for a response that was cut off for its length. llama.cpp gives that same reason when the window is full.
   */
  protected lengthError(blocks: readonly Block[], usage: Usage | undefined): WindlassError {
    if (usage && usage.totalTokens >= (this.context.contextWindow ?? Number.POSITIVE_INFINITY))
      return this.windowError();
    const said = blocks.filter((block) => block.text !== "" || block.kind === "input");
    const reasoned = said.length > 0 || !!usage?.reasoningTokens;
    const onlyReasoning = reasoned && said.every(({ kind }) => kind === "summary" || kind === "raw");
    return outputLimitError({ usage, onlyReasoning }, this.context);
  }

  /** Ends the response successfully. */
  protected complete(items: readonly OutputItem[], completion: Completion, out: ModelEvent[]): void {
    for (const item of items) out.push({ type: "item", item: defined({ ...item, origin: this.context.origin }) });
    out.push(defined({ type: "completed", ...completion }));
    this.completed = true;
  }
}
