// How a response can end, in the same words on every wire. The client adds the URL and the request's id to each error.

import type { Usage } from "../conversation/usage.ts";
import { WindlassError } from "../errors.ts";
import { asCount, asObject, type JsonObject } from "../json.ts";
import type { ModelEvent } from "../model/model-client.ts";
import type { MapperContext } from "./wire.ts";

/** xAI counts money in ticks. */
const TICKS_PER_DOLLAR = 1e10;

/** The provider's own figure for a response's cost, as a field to spread into its usage. */
export function statedCost(usage: JsonObject): Pick<Usage, "cost"> {
  const ticks = asCount(usage.cost_in_usd_ticks);
  const cost = asCount(usage.cost) ?? asCount(asObject(usage.cost).total_cost) ?? (ticks && ticks / TICKS_PER_DOLLAR);
  // With the user's own key at the provider behind it, OpenRouter's figure is only its fee.
  const upstream = usage.is_byok === true ? asCount(asObject(usage.cost_details).upstream_inference_cost) : undefined;
  return cost === undefined ? {} : { cost: cost + (upstream ?? 0) };
}

/** What is known of a response that ran into the output limit. */
export interface CutOff {
  readonly usage: Usage | undefined;
  /** The limit as the server states it. */
  readonly statedLimit?: number;
  readonly onlyReasoning: boolean;
}

/** The error for a response that ran into the output limit. */
export function outputLimitError({ usage, statedLimit, onlyReasoning }: CutOff, context: MapperContext): WindlassError {
  const set = context.maxOutputTokens;
  const tokens = set ?? statedLimit ?? usage?.outputTokens;
  const limit = `${set ? "the output limit" : "the default output limit"}${tokens ? ` of ${tokens} tokens` : ""}`;
  const spent = usage?.reasoningTokens ? ` Reasoning took ${usage.reasoningTokens} of them.` : "";
  const message = onlyReasoning
    ? `The model's reasoning used up ${limit} before it could answer.`
    : `The response was cut off at ${limit}.${spent}`;
  const hint = `${set ? "Raise" : "Set a higher limit with"} model_max_output_tokens, or lower the reasoning effort.`;
  return new WindlassError("output_limit", message, { hint });
}

/** The error for a response that the server stopped for another reason than length. */
export function incompleteError(reason: string | undefined): WindlassError {
  const filtered = /content_filter|refusal|safety|sensitive/i.test(reason ?? "");
  const hint = filtered ? "The provider's filter stopped it. Reword the request." : "Try again.";
  const message = `The server stopped the response before its end: ${reason ?? "it gave no reason"}.`;
  return new WindlassError("incomplete", message, { hint, ...(filtered && { details: { refused: "content" } }) });
}

/** The error for a response that breaks its wire's rules. Asking again may give a sound one. */
export function malformedError(problem: string, { url }: Pick<MapperContext, "url">): WindlassError {
  const hint = "Try again. If it keeps happening, the server or a proxy is breaking the protocol.";
  return new WindlassError("malformed_stream", `${url} sent ${problem}.`, { retryable: true, hint });
}

/** The warning for a kind of output that Windlass does not handle. */
export function unhandledWarning(type: string): ModelEvent {
  const name = /^[a-z_.]{1,60}$/.test(type) ? `a ${type} item` : "an item";
  return { type: "warning", message: `The model made ${name}, which Windlass does not handle. It was left out.` };
}

/** Whether a gateway's reasoning entry has Claude's kind of signature, which covers the history before it. */
export function signedByClaude({ format }: JsonObject): boolean {
  return typeof format === "string" && format.startsWith("anthropic");
}
