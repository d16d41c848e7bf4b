import * as z from "zod";
import type { ErrorInfo } from "../errors.ts";
import { isObject } from "../json.ts";
import type { ApprovalRequest } from "../tools/approval.ts";
import type { HistoryItem } from "./items.ts";
import type { RolloutRecord } from "./rollout.ts";
import type { Usage } from "./usage.ts";

function historyItem(): z.ZodType<HistoryItem> {
  const text = z.string();
  const maybe = text.optional();
  const json = z.record(text, z.unknown());
  const made = { id: maybe, origin: maybe, opaque: json.optional() };
  const kind = z.enum(["function", "freeform", "tool_search"]);
  const content = z.array(
    z.discriminatedUnion("type", [
      z.object({ type: z.literal("text"), text }),
      z.object({ type: z.literal("image"), url: text }),
    ]),
  );
  const offset = z.number().optional();
  const citations = z.array(z.object({ url: text, title: maybe, startIndex: offset, endIndex: offset })).optional();
  const named = {
    name: text,
    description: text,
    namespace: z.object({ name: text, description: text }).optional(),
    outputSchema: json.optional(),
  };
  const grammar = z.object({ syntax: z.enum(["lark", "regex"]), definition: text }).optional();
  const spec = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("function"), ...named, parameters: json, strict: z.boolean() }),
    z.object({ kind: z.literal("freeform"), ...named, grammar }),
  ]);
  return z.discriminatedUnion("type", [
    z.object({
      type: z.literal("message"),
      role: z.enum(["user", "developer"]),
      content,
      source: z.enum(["context", "summary", "notice"]).optional(),
      key: maybe,
    }),
    z.object({
      type: z.literal("assistant_message"),
      ...made,
      content: z.array(z.object({ type: z.enum(["text", "refusal"]), text, citations })),
      phase: z.enum(["commentary", "final_answer"]).optional(),
    }),
    z.object({
      type: z.literal("reasoning"),
      ...made,
      summary: z.array(text),
      raw: z.array(text),
      encrypted: maybe,
      bound: z.literal(true).optional(),
    }),
    z.object({ type: z.literal("tool_call"), ...made, kind, callId: text, name: text, namespace: maybe, input: text }),
    z.object({
      type: z.literal("tool_result"),
      kind,
      callId: text,
      content,
      isError: z.boolean().optional(),
      tools: z.array(spec).optional(),
    }),
    z.object({ type: z.literal("web_search"), ...made, query: maybe, action: json.optional() }),
  ]);
}

function usage(): z.ZodType<Usage> {
  const count = z.number().nonnegative();
  return z.object({
    inputTokens: count,
    cachedInputTokens: count,
    cacheWriteInputTokens: count,
    outputTokens: count,
    reasoningTokens: count,
    totalTokens: count,
    cost: count.optional(),
    costEstimated: z.boolean().optional(),
  });
}

function rolloutRecord(): z.ZodType<RolloutRecord> {
  const text = z.string();
  const maybe = text.optional();
  const items = z.array(historyItemSchema);
  const history = { items, usage: usage().optional() };
  const count = z.number().optional();
  const itemOf = <T extends HistoryItem["type"]>(...types: T[]) =>
    historyItemSchema.refine((item) => types.includes(item.type as T)) as z.ZodType<Extract<HistoryItem, { type: T }>>;
  const message = itemOf("message");
  const request = z.custom<ApprovalRequest>((value) => isObject(value) && typeof value.kind === "string");
  const error = z.custom<ErrorInfo>((value) => isObject(value) && typeof value.message === "string");
  return z.discriminatedUnion("type", [
    z.object({
      type: z.literal("session"),
      version: z.int(),
      id: text,
      createdAt: text,
      cwd: maybe,
      title: text,
      forkedFrom: maybe,
      parentId: maybe,
    }),
    z.object({
      type: z.literal("setup"),
      model: text,
      provider: maybe,
      compHash: maybe,
      instructions: text,
      tools: z.array(text),
      toolsHash: text,
    }),
    z.object({
      type: z.literal("turn"),
      id: text,
      items,
      limits: z.record(text, z.number()).optional(),
      outputSchema: z.record(text, z.unknown()).optional(),
    }),
    z.object({ type: z.literal("items"), ...history, reason: z.literal("correction").optional() }),
    z.object({
      type: z.literal("response"),
      ...history,
      items: z.array(itemOf("assistant_message", "reasoning", "tool_call", "web_search")),
      estimatedTokens: count,
      endTurn: z.boolean().optional(),
      problems: z.array(z.object({ callId: text, problem: text })).optional(),
    }),
    z.object({ type: z.literal("call"), callId: text }),
    z.object({ type: z.literal("result"), item: itemOf("tool_result") }),
    z.object({
      type: z.literal("approval"),
      id: text,
      callId: text,
      request,
      key: text,
      restart: maybe,
      asksAgain: z.optional(z.literal(true)),
    }),
    z.object({
      type: z.literal("decision"),
      id: text,
      decision: z.enum(["once", "session", "deny", "defer"]),
      reason: maybe,
      notice: message.optional(),
    }),
    z.object({ type: z.literal("answer_used"), id: text }),
    z.object({ type: z.literal("queued"), item: message, id: maybe }),
    z.object({ type: z.literal("delivered") }),
    z.object({
      type: z.literal("reset"),
      reason: z.enum(["compaction", "reasoning_refused", "content_refused"]),
      ...history,
      request: z.array(z.int()).optional(),
      tokens: count,
    }),
    z.object({ type: z.literal("end"), error: error.optional(), notice: message.optional() }),
    z.object({ type: z.literal("rewind"), to: text, items }),
  ]);
}

/** Checks a history item that comes from storage. */
export const historyItemSchema: z.ZodType<HistoryItem> = /* @__PURE__ */ z.lazy(historyItem);

/** Checks one record of a rollout. */
export const rolloutRecordSchema: z.ZodType<RolloutRecord> = /* @__PURE__ */ z.lazy(rolloutRecord);
