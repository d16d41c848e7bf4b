import type { EventMapper, MapperContext, ModelEvent, OutputItem, Usage } from "@windlass/protocol";
import {
  asCount,
  asObject,
  asObjects,
  asText,
  defined,
  incompleteError,
  isObject,
  type JsonObject,
  outputLimitError,
  unhandledWarning,
} from "@windlass/protocol/internal";
import { readRateLimits } from "../failures/rate-limits.ts";
import { serverError } from "../failures/server-error.ts";
import { CHANNELS, Deltas } from "./deltas.ts";
import { raiseItem, raiseMessage, raiseReasoning } from "./items.ts";
import { type Slot, Slots } from "./slots.ts";
import { readUsage } from "./usage.ts";

const DELTAS = new Map(Object.entries(CHANNELS).map(([name, channel]) => [`response.${name}.delta`, channel]));
const DONES = new Map(Object.entries(CHANNELS).map(([name, channel]) => [`response.${name}.done`, channel]));

function isCutOff(slot: Slot): boolean {
  return slot.family !== "reasoning" && [slot.done, slot.listed].some((item) => item?.status === "incomplete");
}

function isEmpty(item: OutputItem): boolean {
  return item.type === "assistant_message" && item.content.length === 0;
}

/** Makes the raised items fit to be history. A gap is an item that is not handled. */
function toHistory(raised: readonly (OutputItem | undefined)[]): OutputItem[] {
  const callIds = new Set<string>();
  const items: OutputItem[] = [];
  raised.forEach((item, at) => {
    if (!item || isEmpty(item)) return;
    if (item.type === "tool_call") {
      const callId = callIds.has(item.callId) ? `${item.callId}_${at}` : item.callId;
      callIds.add(callId);
      items.push(callId === item.callId ? item : { ...item, callId });
    } else if (item.type === "reasoning") {
      // Reasoning is valid only before the item that followed it. Without an origin it is never sent back.
      const next = raised[at + 1];
      items.push(next && !isEmpty(next) ? item : defined({ ...item, origin: undefined }));
    } else items.push(item);
  });
  return items;
}

/** Makes the mapper for one response. */
export function createEventMapper(context: MapperContext): EventMapper {
  const slots = new Slots();
  const deltas = new Deltas(slots);

  function show(slot: Slot | undefined, out: ModelEvent[]): void {
    if (slot?.family === "message") deltas.catchUp(slot, raiseMessage(slot), out);
    else if (slot?.family === "reasoning") deltas.catchUp(slot, raiseReasoning(slot), out);
  }

  function end(response: JsonObject, incomplete: boolean, out: ModelEvent[]): void {
    const settled = slots.settle(asObjects(response.output));
    for (const slot of settled) show(slot, out);
    const usage = readUsage(response);
    const reason = asText(asObject(response.incomplete_details).reason);
    const limit = context.maxOutputTokens;
    // llama.cpp and Ollama call a response completed even when the limit has cut it off.
    const spent = limit !== undefined && usage !== undefined && usage.outputTokens >= limit;
    if (spent || (incomplete && /^(max_(output_)?tokens|length)$/.test(reason ?? ""))) {
      const reasoned = settled.length > 0 || !!usage?.reasoningTokens;
      const onlyReasoning = reasoned && settled.every((slot) => slot.family === "reasoning");
      throw outputLimitError({ usage, statedLimit: asCount(response.max_output_tokens), onlyReasoning }, context);
    }
    if (incomplete) throw incompleteError(reason);
    if (settled.some(isCutOff)) throw incompleteError(reason ?? "an item was cut off");

    const raised = settled.map((slot) => raiseItem(slot, context));
    if (raised.includes(undefined)) {
      const unhandled = settled.filter((_, at) => !raised[at]).map((slot) => slot.family);
      for (const type of new Set(unhandled)) out.push(unhandledWarning(type));
    }
    if (usage && usage.totalTokens === context.contextWindow) {
      out.push({ type: "warning", message: "The response filled the model's context window, so it may be cut short." });
    }
    for (const item of toHistory(raised)) out.push({ type: "item", item });
    const endTurn = typeof response.end_turn === "boolean" ? response.end_turn : undefined;
    out.push(
      defined({ type: "completed", responseId: asText(response.id), model: asText(response.model), usage, endTurn }),
    );
    mapper.completed = true;
  }

  function mapRare(event: JsonObject, out: ModelEvent[]): void {
    const response = asObject(event.response);
    if (response.usage) mapper.usage = readUsage(response) ?? mapper.usage;
    switch (event.type) {
      case "response.output_item.added":
        deltas.forget();
        if (isObject(event.item)) slots.add(event.item, asCount(event.output_index));
        return;
      case "response.output_item.done":
        deltas.forget();
        if (isObject(event.item)) show(slots.finish(event.item, asCount(event.output_index)), out);
        return;
      case "response.completed":
        if (response.status === "failed") throw serverError(response, context);
        end(response, response.status === "incomplete" || response.status === "cancelled", out);
        return;
      case "response.incomplete":
        end(response, true, out);
        return;
      case "response.failed":
        throw serverError({ error_type: event.error_type, ...response }, context);
      case "response.metadata": {
        const limits = readRateLimits(asObject(event.headers), context.receivedAt);
        if (limits.length > 0) out.push({ type: "rate_limits", limits });
        return;
      }
      case "error":
      case "response.error":
        throw serverError(event, context);
      case undefined:
        if (event.error) throw serverError(event, context);
    }
  }

  const mapper: EventMapper & { completed: boolean; usage?: Usage } = {
    completed: false,
    usage: undefined,
    mapText: (json, out) => !mapper.completed && deltas.addText(json, out),
    map(event, out) {
      if (mapper.completed || !isObject(event)) return;
      const type = asText(event.type) ?? "";
      const streaming = DELTAS.get(type);
      if (streaming) return deltas.add(streaming, event, out);
      const finished = DONES.get(type);
      if (finished) return deltas.finish(finished, event, out);
      mapRare(event, out);
    },
  };
  return mapper;
}
