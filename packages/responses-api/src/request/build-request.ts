import {
  type Decision,
  type ModelRequest,
  PORTABLE_CAPABILITIES,
  type RequestTarget,
  type Wire,
} from "@windlass/protocol";
import type { JsonObject } from "@windlass/protocol/internal";
import { createRequestEncoder } from "./encoder.ts";
import { responsesWire } from "./wire.ts";

/** A request's body, and why each field is in it or not. */
export interface CompiledRequest {
  readonly body: JsonObject;
  readonly decisions: readonly Decision[];
}

/** A {@link CompiledRequest} on the Responses wire. */
export interface ResponsesRequest extends CompiledRequest {
  readonly body: JsonObject & { readonly input: readonly JsonObject[] };
}

/** Compiles a request for any wire. The body is parsed from the very bytes that a client sends. */
export function buildRequest(wire: Wire, request: ModelRequest, target: RequestTarget): CompiledRequest {
  const { body, decisions } = createRequestEncoder(wire)(request, target);
  return { body: JSON.parse(body.toString()), decisions };
}

/**
 * Compiles a request for a Responses provider, by default a portable one. It is pure, and runs the client's own
 * encoder. Throws a `TypeError` when a tool is not a tool spec.
 */
export function buildResponsesRequest(
  request: ModelRequest,
  target: RequestTarget = { capabilities: PORTABLE_CAPABILITIES },
): ResponsesRequest {
  return buildRequest(responsesWire, request, target) as ResponsesRequest;
}
