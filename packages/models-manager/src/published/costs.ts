import {
  type ErrorDetails,
  isWindlassError,
  type ModelClient,
  type ModelEvent,
  type ModelPrices,
  type ModelRequest,
  type Usage,
} from "@windlass/protocol";
import { withDetails } from "@windlass/protocol/internal";

/** Gives the cost in US dollars, or undefined when the price is not known. */
type Pricing = (usage: Usage) => number | undefined;

function atPrices({ input, output, cached_input = input, cache_write = input }: ModelPrices): Pricing {
  return ({ inputTokens, cachedInputTokens: cached, cacheWriteInputTokens: written, outputTokens }) => {
    const fresh = Math.max(0, inputTokens - cached - written);
    return (fresh * input + cached * cached_input + written * cache_write + outputTokens * output) / 1e6;
  };
}

/** Kept, since a repeated `import()` resolves the path again. */
let priceList: Promise<typeof import("@pydantic/genai-prices")> | undefined;

/** The vendor's list prices, which depend on the date, the size of the prompt and the service tier. */
async function atListPrices(vendor: string, { model, serviceTier }: ModelRequest): Promise<Pricing> {
  priceList ??= import("@pydantic/genai-prices");
  const { calcPrice } = await priceList;
  const options = { providerId: vendor, priceContext: serviceTier ? { service_tier: serviceTier } : undefined };
  return ({ inputTokens, cachedInputTokens: cached, cacheWriteInputTokens: written, outputTokens }) => {
    // The library throws when the parts are more than the whole, and servers do send such counts.
    const input_tokens = Math.max(inputTokens, cached + written);
    const tokens = {
      input_tokens,
      cache_read_tokens: cached,
      cache_write_tokens: written,
      output_tokens: outputTokens,
    };
    return calcPrice(tokens, model.slug, options)?.total_price;
  };
}

async function* streamWithCosts(
  events: AsyncIterable<ModelEvent>,
  loadPricing: () => Pricing | Promise<Pricing>,
): AsyncGenerator<ModelEvent> {
  async function priced<Carrier extends Pick<ErrorDetails, "usage">>(carrier: Carrier): Promise<Carrier> {
    const { usage } = carrier;
    if (!usage || usage.cost !== undefined) return carrier;
    const cost = (await loadPricing())(usage);
    return cost === undefined ? carrier : { ...carrier, usage: { ...usage, cost, costEstimated: true } };
  }
  try {
    for await (const event of events) {
      if (event.type === "completed") yield await priced(event);
      else if (event.type !== "retry" || !event.error.details) yield event;
      else yield { ...event, error: { ...event.error, details: await priced(event.error.details) } };
    }
  } catch (error) {
    if (!isWindlassError(error) || !error.details?.usage) throw error;
    throw withDetails(error, await priced(error.details));
  }
}

/**
 * Makes a client whose usage has an estimated cost wherever the provider sends none, failed responses included. The
 * model's own `prices` come first, then the list prices of `vendor`, which are loaded when they are first needed.
 */
export function withCostEstimates(client: ModelClient, vendor?: string): ModelClient {
  return {
    adapted: client.adapted,
    stream(request, signal) {
      const events = client.stream(request, signal);
      const { prices } = request.model;
      if (prices) return streamWithCosts(events, () => atPrices(prices));
      return vendor ? streamWithCosts(events, () => atListPrices(vendor, request)) : events;
    },
  };
}
