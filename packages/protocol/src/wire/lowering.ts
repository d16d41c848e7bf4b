import {
  type ContentPart,
  type HistoryItem,
  type InputMessage,
  isOutputItem,
  type OutputItem,
  type ToolCall,
  type ToolResult,
  textOf,
} from "../conversation/items.ts";
import { freeformObstacle } from "../model/capabilities.ts";
import type { ModelInfo } from "../model/model-info.ts";
import { type CallableToolSpec, qualifiedName, type ToolSpec } from "../tools/spec.ts";
import { assertToolSpecs, hasName, lowerTool, lowerTools } from "./lower-tools.ts";
import { identifier, stableHash, wireName } from "./names.ts";
import type { RequestOpening, RequestTarget } from "./wire.ts";

const IMAGE_LEFT_OUT = "[An image is left out here, because this model does not take images.]";
/** OpenAI's Chat Completions takes no longer id. */
const MAX_CALL_ID_LENGTH = 40;

function said(text: string): { type: "text"; text: string } {
  return { type: "text", text };
}

function userMessage(content: readonly ContentPart[]): InputMessage {
  return { type: "message", role: "user", content };
}

/** Whether an item was made by the provider that a request is for, and so may go back with its ids and signatures. */
export function isOwn(item: OutputItem, target: RequestTarget): boolean {
  return item.origin !== undefined && item.origin === target.origin;
}

/** Whether `input` only adds to the items that were lowered, at a point where lowering can go on. */
export function continuesFrom(lowered: readonly HistoryItem[], input: readonly HistoryItem[]): boolean {
  const before = lowered.at(-1);
  const after = input[lowered.length];
  if (isOutputItem(before) && isOutputItem(after)) return false;
  if (before?.type === "tool_result" && after?.type === "tool_result") return false;
  for (let at = 0; at < lowered.length; at++) if (lowered[at] !== input[at]) return false;
  return true;
}

/**
 * Rewrites one conversation's tools and history so that they use only what the model and the provider take. The result
 * is still in no wire's form, so every wire and every custom client shares this step.
 */
export class Lowering {
  /** The tools to offer. */
  readonly tools: readonly ToolSpec[];
  readonly #model: ModelInfo;
  readonly #target: RequestTarget;
  readonly #keepsIds: boolean;
  /** The tools that were offered or found, by the qualified form of their lowered names. */
  readonly #callable = new Map<string, CallableToolSpec>();
  /** How often each call id was used, and the id under which its latest call is sent. */
  readonly #calls = new Map<string, { readonly uses: number; readonly sentId: string }>();
  readonly #sentIds = new Set<string>();
  /** Who spoke last. Text that leads into a call does not count, since chat templates see the two as one. */
  #speaker: "user" | "assistant" = "assistant";

  /** Throws a `TypeError` when a tool is not a tool spec. `keepsIds` is for a provider whose origin is not known. */
  constructor({ model, tools }: Pick<RequestOpening, "model" | "tools">, target: RequestTarget, keepsIds = false) {
    assertToolSpecs(tools);
    this.#model = model;
    this.#target = target;
    this.#keepsIds = keepsIds;
    this.tools = lowerTools(tools, model, target);
    this.#index(tools);
  }

  /** The tool that a call names, by the qualified form of its lowered name. */
  readonly findTool = (name: string): CallableToolSpec | undefined => this.#callable.get(name);

  /** Lowers the items that follow those of the last call. A response's items, or its results, come in one call. */
  history(items: readonly HistoryItem[]): HistoryItem[] {
    const { capabilities } = this.#target;
    const lowered: HistoryItem[] = [];
    const displaced: ContentPart[] = [];
    for (let at = 0; at < items.length; at++) {
      const item = items[at] as HistoryItem;
      switch (item.type) {
        case "message":
          lowered.push({
            ...item,
            content: this.#readable(item.content),
            role: capabilities.developer_role ? item.role : "user",
          });
          break;
        case "tool_call":
          lowered.push(this.#call(item));
          break;
        case "tool_result":
          lowered.push(this.#result(item, displaced));
          // Servers want all of a response's results before the next message.
          if (displaced.length > 0 && items[at + 1]?.type !== "tool_result")
            lowered.push(userMessage(displaced.splice(0)));
          break;
        case "assistant_message":
        case "reasoning":
        case "web_search":
          lowered.push(item);
          break;
        default:
          throw new TypeError("The input holds something that is not a history item.");
      }
    }
    const alternating = this.#model.requires_alternating_roles || capabilities.alternating_roles;
    return alternating ? this.#alternated(lowered) : lowered;
  }

  #index(tools: readonly ToolSpec[]): void {
    const { namespace_tools } = this.#target.capabilities;
    for (const tool of tools)
      if ("name" in tool) this.#callable.set(qualifiedName(wireName(tool, namespace_tools)), tool);
  }

  #readable(content: readonly ContentPart[]): readonly ContentPart[] {
    if (this.#model.input_modalities.includes("image")) return content;
    return content.map((part) => (part.type === "image" ? said(IMAGE_LEFT_OUT) : part));
  }

  #kind(kind: ToolCall["kind"]): ToolCall["kind"] {
    if (kind === "freeform") return freeformObstacle(this.#model, this.#target.capabilities) ? "function" : kind;
    // The items of a search are valid history only in a request that offers it.
    return kind === "tool_search" && this.tools.some((tool) => tool.kind === kind) ? kind : "function";
  }

  #validId(id: string, own: boolean): string {
    if (this.#target.capabilities.short_call_ids) return /^[a-z\d]{9}$/i.test(id) ? id : stableHash(id).slice(-9);
    // A gateway may keep state in an id of any length, so its own ids stay as they are.
    return own || this.#keepsIds ? id : identifier(id, MAX_CALL_ID_LENGTH);
  }

  /** Some servers repeat call ids from response to response, and others refuse a history that does. */
  #uniqueId(call: ToolCall): string {
    let uses = this.#calls.get(call.callId)?.uses ?? 0;
    let sentId: string;
    do {
      sentId =
        ++uses === 1
          ? this.#validId(call.callId, isOwn(call, this.#target))
          : this.#validId(`${call.callId}_${uses}`, false);
    } while (this.#sentIds.has(sentId));
    this.#calls.set(call.callId, { uses, sentId });
    this.#sentIds.add(sentId);
    return sentId;
  }

  #call(call: ToolCall): ToolCall {
    const kind = this.#kind(call.kind);
    const callId = this.#uniqueId(call);
    const named = wireName(call, this.#target.capabilities.namespace_tools);
    if (kind === call.kind && callId === call.callId && hasName(call, named.name, named.namespace)) return call;
    const { namespace: _given, ...rest } = call;
    const input = call.kind === "freeform" && kind === "function" ? JSON.stringify({ input: call.input }) : call.input;
    return { ...rest, ...named, kind, callId, input };
  }

  /** Images that the provider does not take inside a result are added to `displaced`. */
  #result(given: ToolResult, displaced: ContentPart[]): ToolResult {
    const callId = this.#calls.get(given.callId)?.sentId ?? given.callId;
    const kind = this.#kind(given.kind);
    const isText = kind !== "tool_search" && !given.tools && given.content.every((part) => part.type === "text");
    if (isText && kind === given.kind && callId === given.callId) return given;
    const { tools: found = [], ...result } = given;
    const lowered = { ...result, kind, callId, content: this.#readable(result.content) };
    if (lowered.kind === "tool_search") {
      this.#index(found);
      return { ...lowered, tools: found.map((tool) => lowerTool(tool, this.#model, this.#target)) };
    }
    const images = lowered.content.filter((part) => part.type === "image");
    if (images.length > 0 ? this.#target.capabilities.tool_result_images : found.length === 0) return lowered;
    let text = textOf(lowered.content, "\n");
    if (!text && found.length > 0) text = `Found: ${found.map(qualifiedName).join(", ")}`;
    if (images.length > 0) {
      displaced.push(said(`Images from the tool call ${callId}:`), ...images);
      text += `${text && "\n"}[The images follow in the next user message.]`;
    }
    return { ...lowered, content: [said(text)] };
  }

  /** Puts a filler between two messages of one speaker, for chat templates that refuse them. */
  #alternated(items: readonly HistoryItem[]): HistoryItem[] {
    const turns: HistoryItem[] = [];
    for (const [at, item] of items.entries()) {
      if (item.type === "message" && item.role === "user") {
        if (this.#speaker === "user") turns.push({ type: "assistant_message", content: [said("Noted.")] });
        this.#speaker = "user";
      } else if (item.type === "assistant_message" && items[at + 1]?.type !== "tool_call") {
        // Reasoning stays with the message that follows it.
        const start = turns.findLastIndex((turn) => turn.type !== "reasoning") + 1;
        if (this.#speaker === "assistant") turns.splice(start, 0, userMessage([said("Go on.")]));
        this.#speaker = "assistant";
      }
      turns.push(item);
    }
    return turns;
  }
}
