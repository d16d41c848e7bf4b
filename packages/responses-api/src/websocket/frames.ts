import { isDeepStrictEqual } from "node:util";
import type { OutputItem } from "@windlass/protocol";
import { asObject, type JsonObject } from "../json.ts";
import { closing, type EncodedRequest } from "../request/encoder.ts";
import { lowerHistory, newHistoryState } from "../request/history.ts";

/** A finished response that the server still holds, and the request that it answered. */
export interface Chain {
  readonly encoded: EncodedRequest;
  readonly responseId: string;
  readonly output: readonly OutputItem[];
}

const LITE_KEY = "ws_request_header_x_openai_internal_codex_responses_lite";

/** A frame has no headers, so the Lite header travels as metadata. */
function frameFields({ fields, opening }: EncodedRequest): JsonObject {
  if (!opening.dialect.lite) return fields;
  return { ...fields, client_metadata: { ...asObject(fields.client_metadata), [LITE_KEY]: "true" } };
}

/** The frame that holds a whole request. */
export function fullFrame(encoded: EncodedRequest): string {
  const opened = encoded.body.toString("utf8", 1).slice(0, -closing(encoded.fields).length);
  return `{"type":"response.create",${opened}${closing(frameFields(encoded))}`;
}

function settings({ fields, opening }: EncodedRequest): unknown {
  return [opening.fields, opening.items, { ...fields, client_metadata: undefined, stream_options: undefined }];
}

/** The frame that holds only what a request adds to a chain, or undefined when it does not continue that chain. */
export function incrementalFrame(encoded: EncodedRequest, chain: Chain | undefined): string | undefined {
  // Fillers depend on all that came before.
  if (!chain || encoded.opening.dialect.alternating || !isDeepStrictEqual(settings(encoded), settings(chain.encoded)))
    return undefined;
  const known = [...chain.encoded.request.input, ...chain.output];
  const { input } = encoded.request;
  if (!known.every((item, at) => isDeepStrictEqual(item, input[at]))) return undefined;
  return JSON.stringify({
    type: "response.create",
    ...encoded.opening.fields,
    previous_response_id: chain.responseId,
    input: lowerHistory(input.slice(known.length), encoded.opening.dialect, newHistoryState()),
    ...frameFields(encoded),
  });
}
