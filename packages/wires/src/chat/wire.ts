import type { RequestCompiler, RequestOpening, RequestTarget, Wire } from "@windlass/protocol";
import { decideInto, defined, gated, Lowering, sizeDecision } from "@windlass/protocol/internal";
import { CACHE_MARK, functionTools, messageList, RESPONSES_ONLY } from "../conversation.ts";
import { chatFields } from "./fields.ts";
import { chatSpelling } from "./history.ts";
import { ChatMapper } from "./mapper.ts";

function createCompiler(opening: RequestOpening, target: RequestTarget): RequestCompiler {
  const { model, instructions } = opening;
  const { capabilities } = target;
  const lowering = new Lowering(opening, target);
  const tools = functionTools(lowering.tools).map(({ name, description, parameters, strict }) => ({
    type: "function",
    function: { name, description, parameters, ...(strict && capabilities.structured_output && { strict }) },
  }));
  const content = capabilities.cache_control ? [{ type: "text", text: instructions, ...CACHE_MARK }] : instructions;
  const first = instructions ? [{ role: "system", content }] : [];
  const list = messageList(lowering, chatSpelling(target), capabilities.cache_control);
  const { reason } = gated(capabilities, "cache_control", true);
  return {
    head: defined({ model: model.slug, tools: tools.length > 0 ? tools : undefined }),
    decisions: [
      { subject: "model", sent: true, value: model.slug, reason: "the requested slug" },
      sizeDecision("tools", tools.length, "offered"),
      {
        subject: "messages",
        sent: true,
        reason: `${instructions.length} characters of instructions, then the whole history`,
      },
      { subject: "messages.content.cache_control", sent: capabilities.cache_control, reason },
    ],
    append: (items) => [...first.splice(0), ...list.append(items)],
    pending: list.pending,
    fields: (request, decisions) => chatFields(request, capabilities, tools.length > 0, decideInto(decisions)),
    findTool: lowering.findTool,
  };
}

/** OpenAI's Chat Completions API, which nearly every provider and local server offers. */
export const chatWire: Wire = {
  name: "chat",
  path: "/chat/completions",
  historyField: "messages",
  lacks: [...RESPONSES_ONLY, "tool_result_images"],
  createCompiler,
  createMapper: (context, serverError) => new ChatMapper(context, serverError),
};
