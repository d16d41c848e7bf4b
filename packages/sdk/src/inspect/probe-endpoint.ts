import { modelInfoFromSlug } from "@windlass/models-manager";
import { type ModelClient, WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";

/** No provider has this model, so no provider can charge for it. A server that takes any name is stopped at once. */
const PROBE_MODEL = "windlass-endpoint-check";
const PROBE_TIMEOUT_MS = 20_000;

/** Whether a refusal shows that the endpoint read the request, and so exists and has taken the key. */
function wasRead({ code, message, details }: WindlassError): boolean {
  if (code === "invalid_request" || code === "output_limit" || message.includes(PROBE_MODEL)) return true;
  return (
    code === "not_found" && /model|deployment/i.test(message.replace(details?.url ?? "", "") + details?.serverCode)
  );
}

/** Sends the endpoint one request that costs nothing, with no retry. Resolves to what is wrong, if anything is. */
export async function probeEndpoint(client: ModelClient, signal?: AbortSignal): Promise<WindlassError | undefined> {
  const timeout = AbortSignal.timeout(PROBE_TIMEOUT_MS);
  const request = {
    model: modelInfoFromSlug(PROBE_MODEL),
    instructions: "",
    input: [{ type: "message", role: "user", content: [{ type: "text", text: "." }] }],
    tools: [],
    parallelToolCalls: false,
    maxOutputTokens: 1,
  } as const;
  try {
    for await (const event of client.stream(request, signal ? AbortSignal.any([signal, timeout]) : timeout)) {
      if (event.type === "retry") throw new WindlassError(event.error.code, event.error.message, event.error);
      if (event.type !== "warning" && event.type !== "rate_limits") break;
    }
    return undefined;
  } catch (thrown) {
    if (timeout.aborted) {
      const hint = "Check the address, the proxy variables and whether the server is busy.";
      return new WindlassError("timeout", `No answer came within ${PROBE_TIMEOUT_MS / 1000} s.`, { hint });
    }
    const error = toWindlassError(thrown);
    return wasRead(error) ? undefined : error;
  }
}
