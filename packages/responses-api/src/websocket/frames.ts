import { isDeepStrictEqual } from "node:util";
import type { OutputItem } from "@windlass/protocol";
import { asObject, type JsonObject } from "@windlass/protocol/internal";
import { withoutRefused } from "../request/adjust.ts";
import { closing, type EncodedRequest } from "../request/encoder.ts";
import { LITE_HEADER } from "../request/wire.ts";

/** A finished response that the server still holds, and the request that it answered. */
export interface Chain {
  readonly encoded: EncodedRequest;
  readonly responseId: string;
  readonly output: readonly OutputItem[];
}

const LITE_KEY = "ws_request_header_x_openai_internal_codex_responses_lite";

/** A frame has no headers, so the Lite header travels as metadata. */
function frameFields({ fields, compiler }: EncodedRequest): JsonObject {
  if (!compiler.headers?.[LITE_HEADER]) return fields;
  return { ...fields, client_metadata: { ...asObject(fields.client_metadata), [LITE_KEY]: "true" } };
}

/** The frame that holds a whole request. */
export function fullFrame(encoded: EncodedRequest): string {
  const opened = encoded.body.toString("utf8", 1).slice(0, -closing(encoded.fields).length);
  return `{"type":"response.create",${opened}${closing(frameFields(encoded))}`;
}

function settings({ fields, request, target }: EncodedRequest): unknown {
  return [
    request.model,
    request.instructions,
    request.tools,
    target,
    { ...fields, client_metadata: undefined, stream_options: undefined },
  ];
}

/** The frame that holds only what a request adds to a chain, or undefined when it does not continue that chain. */
export function incrementalFrame(encoded: EncodedRequest, chain: Chain | undefined): string | undefined {
  // Where filler messages go depends on all earlier items.
  if (encoded.request.model.requires_alternating_roles || encoded.target.capabilities.alternating_roles)
    return undefined;
  if (!chain || !isDeepStrictEqual(settings(encoded), settings(chain.encoded))) return undefined;
  const known = [...chain.encoded.request.input, ...chain.output];
  const { input } = encoded.request;
  if (!known.every((item, at) => isDeepStrictEqual(item, input[at]))) return undefined;
  // The server holds its own copy of each call, so a result must name the id that the server gave it.
  const compiler = encoded.wire.createCompiler(encoded.request, encoded.target);
  // What a list starts with, as in the Lite form, is already on the server.
  compiler.append([]);
  return JSON.stringify({
    type: "response.create",
    ...withoutRefused({ ...compiler.head, input: compiler.append(input.slice(known.length)) }, encoded.target),
    previous_response_id: chain.responseId,
    ...frameFields(encoded),
  });
}
