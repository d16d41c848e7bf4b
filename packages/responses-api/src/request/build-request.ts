import { type Decision, type ModelRequest, PORTABLE_CAPABILITIES } from "@windlass/protocol";
import type { JsonObject } from "../json.ts";
import { decideInto } from "./decisions.ts";
import type { RequestTarget } from "./dialect.ts";
import { compileFields } from "./fields.ts";
import { lowerHistory, newHistoryState } from "./history.ts";
import { compileOpening } from "./opening.ts";

/** A request's body, and why each field is in it or not. */
export interface ResponsesRequest {
  readonly body: JsonObject & { readonly input: readonly JsonObject[] };
  readonly decisions: readonly Decision[];
}

/**
 * Compiles a request for a provider, by default a portable one. It is pure, and the client sends this body's JSON.
 * Throws a `TypeError` when a tool is not a tool spec.
 */
export function buildResponsesRequest(
  request: ModelRequest,
  target: RequestTarget = { capabilities: PORTABLE_CAPABILITIES },
): ResponsesRequest {
  const opening = compileOpening(request, target);
  const decisions = [...opening.decisions];
  const input = [...opening.items, ...lowerHistory(request.input, opening.dialect, newHistoryState())];
  return { body: { ...opening.fields, input, ...compileFields(request, opening, decideInto(decisions)) }, decisions };
}
