import type { RequestCompiler, RequestOpening, RequestTarget, Wire } from "@windlass/protocol";
import { decideInto, Lowering } from "@windlass/protocol/internal";
import { createEventMapper } from "../stream/mapper.ts";
import { compileFields } from "./fields.ts";
import { spellHistory } from "./history.ts";
import { compileOpening } from "./opening.ts";

/** The header that marks a request in the Lite wire form. */
export const LITE_HEADER = "x-openai-internal-codex-responses-lite";

function createCompiler(source: RequestOpening, target: RequestTarget): RequestCompiler {
  const lowering = new Lowering(source, target);
  const opening = compileOpening({ ...source, tools: lowering.tools }, target);
  const first = [...opening.items];
  return {
    headers: opening.dialect.lite ? { [LITE_HEADER]: "true" } : undefined,
    head: opening.fields,
    decisions: opening.decisions,
    append: (items) => [...first.splice(0), ...spellHistory(lowering.history(items), opening.dialect)],
    fields: (request, decisions) => compileFields(request, opening, decideInto(decisions)),
    findTool: lowering.findTool,
  };
}

/** The Responses API. It is the wire of a client that is given no other. */
export const responsesWire: Wire = {
  name: "responses",
  path: "/responses",
  historyField: "input",
  createCompiler,
  createMapper: createEventMapper,
};
