export type { EventMapper, MapperContext, RequestTarget } from "@windlass/protocol";
export {
  type FindLocalServerOptions,
  findLocalServer,
  type LocalServer,
  type LocalServerKind,
} from "./discovery/local-server.ts";
export { type CapabilityOptions, resolveCapabilities } from "./provider/capabilities.ts";
export { PROVIDER_PRESETS, type ProviderPreset, presetAt } from "./provider/presets.ts";
export { createProvider, createResponsesClient, type Provider, type ProviderOptions } from "./provider/provider.ts";
export {
  buildRequest,
  buildResponsesRequest,
  type CompiledRequest,
  type ResponsesRequest,
} from "./request/build-request.ts";
export { responsesWire } from "./request/wire.ts";
export { createEventMapper } from "./stream/mapper.ts";
export { createFetch, type ProxiedFetch } from "./transport/fetch.ts";
export type { AuthCommand } from "./transport/options.ts";
