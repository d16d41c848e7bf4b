import type { JsonSchema, RequestCompiler, RequestOpening, RequestTarget, Wire } from "@windlass/protocol";
import { asObject, asObjects, decideInto, defined, gated, Lowering, sizeDecision } from "@windlass/protocol/internal";
import { CACHE_MARK, functionTools, messageList, RESPONSES_ONLY } from "../conversation.ts";
import { messagesFields } from "./fields.ts";
import { messagesSpelling } from "./history.ts";
import { MessagesMapper } from "./mapper.ts";

/**
 * Anthropic takes only a plain object at the top of a schema, so the properties of any branches there are pooled.
 * A call's arguments are still checked against the tool's whole schema.
 */
function inputSchema({ anyOf, oneOf, allOf, ...schema }: JsonSchema): JsonSchema {
  const branches = [anyOf, oneOf, allOf].flatMap(asObjects);
  if (branches.length === 0) return { ...schema, type: "object" };
  const forms = new Map<string, unknown[]>();
  for (const [name, form] of [schema, ...branches].flatMap(({ properties }) => Object.entries(asObject(properties)))) {
    forms.set(name, [...(forms.get(name) ?? []), form]);
  }
  const properties = [...forms].map(([name, all]) => [name, all.length > 1 ? { anyOf: all } : all[0]]);
  return { ...schema, type: "object", properties: Object.fromEntries(properties) };
}

function createCompiler(opening: RequestOpening, target: RequestTarget): RequestCompiler {
  const { model, instructions } = opening;
  const { capabilities } = target;
  const lowering = new Lowering(opening, target);
  const tools = functionTools(lowering.tools).map(({ name, description, parameters }) => ({
    name,
    description,
    input_schema: inputSchema(parameters),
  }));
  const system = instructions.trim() && [
    { type: "text", text: instructions, ...(capabilities.cache_control && CACHE_MARK) },
  ];
  const { reason } = gated(capabilities, "cache_control", true);
  return {
    head: defined({ model: model.slug, tools: tools.length > 0 ? tools : undefined, system: system || undefined }),
    decisions: [
      { subject: "model", sent: true, value: model.slug, reason: "the requested slug" },
      sizeDecision("tools", tools.length, "offered"),
      sizeDecision("system", system ? instructions.length : 0, "characters"),
      { subject: "messages", sent: true, reason: "the whole history" },
      { subject: "messages.content.cache_control", sent: capabilities.cache_control, reason },
    ],
    ...messageList(lowering, messagesSpelling(target), capabilities.cache_control),
    fields: (request, decisions) => messagesFields(request, capabilities, tools.length > 0, decideInto(decisions)),
    findTool: lowering.findTool,
  };
}

/** Anthropic's Messages API, which llama.cpp and some gateways offer too. */
export const messagesWire: Wire = {
  name: "messages",
  path: "/messages",
  historyField: "messages",
  headers: { "anthropic-version": "2023-06-01" },
  keyHeader: "x-api-key",
  defaultCapabilities: { cache_control: true, adaptive_thinking: true },
  lacks: [...RESPONSES_ONLY, "developer_role", "verbosity", "service_tier", "prompt_cache_key", "store"],
  createCompiler,
  createMapper: (context, serverError) => new MessagesMapper(context, serverError),
};
