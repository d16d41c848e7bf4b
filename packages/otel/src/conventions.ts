// The names of OpenTelemetry's GenAI conventions. They are still in development, so the package that lists the stable
// names does not have them.
import type { Attributes, Histogram, Meter } from "@opentelemetry/api";
import { type AssistantPart, type ContentPart, type HistoryItem, qualifiedName, type Usage } from "@windlass/protocol";

const SECONDS = [0.01, 0.02, 0.04, 0.08, 0.16, 0.32, 0.64, 1.28, 2.56, 5.12, 10.24, 20.48, 40.96, 81.92, 327.68];
const TOKENS = Array.from({ length: 14 }, (_, power) => 4 ** power);

/** The histograms that Windlass records. */
export type Instruments = Readonly<Record<"turn" | "step" | "tool" | "firstChunk" | "tokens", Histogram>>;

/** Makes the histograms. */
export function createInstruments(meter: Meter): Instruments {
  const histogram = (name: string, unit = "s", explicitBucketBoundaries = SECONDS): Histogram =>
    meter.createHistogram(`gen_ai.${name}`, { unit, advice: { explicitBucketBoundaries } });
  return {
    turn: histogram("invoke_agent.duration"),
    step: histogram("client.operation.duration"),
    tool: histogram("execute_tool.duration"),
    firstChunk: histogram("client.operation.time_to_first_chunk"),
    tokens: histogram("client.token.usage", "{token}", TOKENS),
  };
}

/** Puts names under `gen_ai.`, and leaves out what is undefined. */
export function genAi(attributes: Attributes): Attributes {
  const known = Object.entries(attributes).filter(([, value]) => value !== undefined);
  return Object.fromEntries(known.map(([name, value]) => [`gen_ai.${name}`, value]));
}

/** The attributes of a count of tokens. */
export function usageAttributes(usage: Usage | undefined): Attributes {
  return genAi({
    "usage.input_tokens": usage?.inputTokens,
    "usage.output_tokens": usage?.outputTokens,
    "usage.cache_read.input_tokens": usage?.cachedInputTokens,
    "usage.cache_creation.input_tokens": usage?.cacheWriteInputTokens,
    "usage.reasoning.output_tokens": usage?.reasoningTokens,
  });
}

const partOf = (part: ContentPart | AssistantPart): object => ({
  type: "text",
  content: part.type === "image" ? "[image]" : part.text,
});

function messageOf(item: HistoryItem): { role: string; parts: object[] } {
  switch (item.type) {
    case "message":
      return { role: item.role, parts: item.content.map(partOf) };
    case "assistant_message":
      return { role: "assistant", parts: item.content.map(partOf) };
    case "reasoning":
      return {
        role: "assistant",
        parts: [...item.summary, ...item.raw].map((content) => ({ type: "reasoning", content })),
      };
    case "tool_call":
      return {
        role: "assistant",
        parts: [{ type: "tool_call", id: item.callId, name: qualifiedName(item), arguments: item.input }],
      };
    case "tool_result":
      return {
        role: "tool",
        parts: [{ type: "tool_call_response", id: item.callId, response: item.content.map(partOf) }],
      };
    case "web_search":
      return { role: "assistant", parts: [{ type: "server_tool_call", name: "web_search", query: item.query }] };
  }
}

/** A request's items, as the JSON of `gen_ai.input.messages`. */
export function inputMessages(items: readonly HistoryItem[]): string {
  return JSON.stringify(items.map(messageOf));
}

/** A response's items, as the JSON of `gen_ai.output.messages`. */
export function outputMessages(items: readonly HistoryItem[], finishReason: string): string {
  const parts = items.flatMap((item) => messageOf(item).parts);
  return JSON.stringify([{ role: "assistant", parts, finish_reason: finishReason }]);
}
