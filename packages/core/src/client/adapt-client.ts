import {
  type HistoryItem,
  isWindlassError,
  type ModelClient,
  type ModelEvent,
  type ModelInfo,
  type ModelRequest,
  PORTABLE_CAPABILITIES,
  type ProviderCapabilities,
  qualifiedName,
  type RetryOptions,
  type ToolSpec,
  WindlassError,
} from "@windlass/protocol";
import {
  continuesFrom,
  finalError,
  Lowering,
  pause,
  raiseCall,
  retryDelay,
  retryPolicy,
} from "@windlass/protocol/internal";

/** What a custom client takes, and how it is retried. */
export interface AdaptOptions extends RetryOptions {
  /** The default is the portable set. */
  readonly capabilities?: ProviderCapabilities;
}

/** A conversation as far as it has been lowered. */
interface Lowered {
  readonly model: ModelInfo;
  readonly capabilities: ProviderCapabilities;
  readonly lowering: Lowering;
  given: readonly HistoryItem[];
  input: readonly HistoryItem[];
}

/**
 * The cache is keyed by a conversation's tools, so that translated tools and items stay the same objects from step to
 * step.
 */
const conversations = new WeakMap<readonly ToolSpec[], Lowered>();

function lower(request: ModelRequest, capabilities: ProviderCapabilities): Lowered {
  const { model, tools, input } = request;
  let lowered = conversations.get(tools);
  if (lowered?.model !== model || lowered.capabilities !== capabilities || !continuesFrom(lowered.given, input)) {
    lowered = { model, capabilities, lowering: new Lowering(request, { capabilities }, true), given: [], input: [] };
    conversations.set(tools, lowered);
  }
  lowered.input = lowered.input.concat(lowered.lowering.history(input.slice(lowered.given.length)));
  lowered.given = [...input];
  return lowered;
}

/**
 * Gives a custom client what the built-in one does for itself. Its requests hold only what the capabilities allow, and
 * its retryable errors are retried. A session does this with the default retries, unless the client is `adapted`.
 */
export function adaptClient(client: ModelClient, options: AdaptOptions = {}): ModelClient {
  if (client.adapted) return client;
  const policy = retryPolicy(options);

  async function* stream(request: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    const { lowering, input } = lower(request, options.capabilities ?? PORTABLE_CAPABILITIES);
    const sent = { ...request, tools: lowering.tools, input };
    for (let attempt = 1; ; attempt++) {
      try {
        for await (const event of client.stream(sent, signal)) {
          if (event.type === "item" && event.item.type === "tool_call") {
            yield { type: "item", item: raiseCall(event.item, lowering.findTool(qualifiedName(event.item))) };
          } else yield event;
          if (event.type === "completed") return;
        }
        throw interruptedError();
      } catch (error) {
        // An error that counts its retries comes from a client inside this one, which has spent the step's budget.
        if (signal.aborted || !isWindlassError(error) || error.details?.retries !== undefined) throw error;
        const delayMs = retryDelay(error, attempt, policy);
        if (delayMs === undefined) throw finalError(error, attempt - 1);
        yield { type: "retry", attempt, maxAttempts: policy.maxRetries, delayMs, error: error.toJSON() };
        await pause(delayMs, signal);
      }
    }
  }

  return { stream, adapted: true };
}

/** The error for a stream that ends without `completed`. */
export function interruptedError(): WindlassError {
  const message = "The model's stream ended before its response was complete.";
  return new WindlassError("stream_interrupted", message, { retryable: true });
}
