import type { ProviderCapabilities, Wire } from "@windlass/protocol";
import { buildRequest, resolveCapabilities } from "../../responses-api/src/index.ts";
import * as f from "../../responses-api/src/requests.fixture.ts";

export { f };

/** A server of this wire that nothing more is known of, named `here`. */
export const targetOf = (wire: Wire, capabilities: Partial<ProviderCapabilities> = {}) => ({
  capabilities: resolveCapabilities({ baseUrl: "http://localhost/v1", wire, capabilities }),
  origin: "here",
});

export const compile = (wire: Wire, fields = {}, capabilities = {}) =>
  buildRequest(wire, f.request(fields), targetOf(wire, capabilities));

/** Streams one reply. `next` gives the body of the request that would follow it. */
export async function play(wire: Wire, reply, fields = {}) {
  const { client, provider } = await f.serve([reply], { wire, maxRetries: 0 });
  const request = f.request(fields);
  const result = await f.run(client, request);
  const next = () => provider.explain({ ...request, input: [...request.input, ...result.items] }).body;
  return { ...result, next };
}
