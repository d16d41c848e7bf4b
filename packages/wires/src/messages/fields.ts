import { type ModelRequest, type ProviderCapabilities, resolvedContextWindow } from "@windlass/protocol";
import {
  type Choice,
  chooseEffort,
  chooseParallelCalls,
  chooseSummary,
  chooseToolChoice,
  type Decide,
  defined,
  gated,
  type JsonObject,
  leftOut,
  reasoningObstacle,
  spelt,
} from "@windlass/protocol/internal";

/** Every Claude since version 4 can write at least this much. */
const DEFAULT_MAX_TOKENS = 32_000;
const MIN_BUDGET = 1024;
const BUDGETS: ReadonlyMap<string, number> = new Map(
  Object.entries({ minimal: MIN_BUDGET, low: 2048, medium: 8192, high: 16_384, xhigh: 24_576, max: 32_768 }),
);

/** The field is required. Some servers refuse a request whose input and limit together exceed the window. */
function maxTokens({ model, maxOutputTokens }: ModelRequest): Required<Pick<Choice<number>, "value" | "reason">> {
  if (maxOutputTokens) return { value: maxOutputTokens, reason: "from the settings" };
  const value = model.max_output_tokens ?? DEFAULT_MAX_TOKENS;
  const room = Math.ceil((resolvedContextWindow(model) ?? Number.POSITIVE_INFINITY) / 4);
  if (room < value) return { value: room, reason: "a quarter of the context window" };
  return {
    value,
    reason: model.max_output_tokens ? "the model's max_output_tokens" : "the default, since the model states no limit",
  };
}

function thinking(request: ModelRequest, capabilities: ProviderCapabilities, limit: number): Choice<JsonObject> {
  const effort = chooseEffort(request, capabilities);
  if (reasoningObstacle(request, capabilities)) return { ...effort, value: undefined };
  if (effort.value === "none") return { reason: `the effort is none: ${effort.reason}` };
  if (capabilities.adaptive_thinking && request.model.supports_adaptive_thinking) {
    const display = chooseSummary(request, capabilities).value && "summarized";
    return { value: defined({ type: "adaptive", display }), reason: "the provider has adaptive_thinking" };
  }
  if (effort.value === undefined) return { reason: effort.reason };
  // The budget is part of the limit, and must leave room for an answer.
  const budget_tokens = Math.min(BUDGETS.get(effort.value) ?? limit, Math.floor(limit * 0.75));
  if (budget_tokens < MIN_BUDGET) {
    return leftOut(
      "the output limit leaves no room for thinking",
      !!request.reasoningEffort && "model_reasoning_effort",
    );
  }
  return { value: { type: "enabled", budget_tokens }, reason: `the budget for ${effort.value}: ${effort.reason}` };
}

function toolChoice(request: ModelRequest, capabilities: ProviderCapabilities, hasTools: boolean): Choice<JsonObject> {
  const choice = chooseToolChoice(request, capabilities, hasTools);
  const parallel = chooseParallelCalls(request, capabilities, hasTools);
  if (choice.value === "none" || parallel.value !== false) return spelt(choice, (type) => ({ type }));
  return spelt(parallel, () => ({ type: "auto", disable_parallel_tool_use: true }));
}

/** Compiles the fields that follow `messages`. */
export function messagesFields(
  request: ModelRequest,
  capabilities: ProviderCapabilities,
  hasTools: boolean,
  decide: Decide,
): JsonObject {
  const limit = maxTokens(request);
  const thought = decide("thinking", thinking(request, capabilities, limit.value));
  const effort =
    thought?.type === "adaptive"
      ? spelt(chooseEffort(request, capabilities), (value) => (value === "minimal" ? "low" : value))
      : { reason: "only adaptive thinking takes an effort" };
  const format = request.outputSchema && { type: "json_schema", schema: request.outputSchema };
  const config = defined({
    effort: decide("output_config.effort", effort),
    format: decide(
      "output_config.format",
      gated(capabilities, "structured_output", format, "the request has no output schema"),
    ),
  });
  decide("verbosity", leftOut("the Messages API has no verbosity", request.verbosity && "model_verbosity"));
  const tier = (request.serviceTier ?? "default") !== "default";
  decide("service_tier", leftOut("the Messages API chooses the tier itself", tier && "service_tier"));
  return defined({
    tool_choice: decide("tool_choice", toolChoice(request, capabilities, hasTools)),
    max_tokens: decide("max_tokens", limit),
    thinking: thought,
    output_config: config.effort || config.format ? config : undefined,
    stream: decide("stream", { value: true, reason: "every response is streamed" }),
  });
}
