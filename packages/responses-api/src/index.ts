export {
  type FindLocalServerOptions,
  findLocalServer,
  type LocalServer,
  type LocalServerKind,
} from "./discovery/local-server.ts";
export { type CapabilityOptions, resolveCapabilities } from "./provider/capabilities.ts";
export { createProvider, createResponsesClient, type Provider, type ProviderOptions } from "./provider/provider.ts";
export { buildResponsesRequest, type ResponsesRequest } from "./request/build-request.ts";
export type { RequestTarget } from "./request/dialect.ts";
export { createEventMapper, type EventMapper, type MapperContext } from "./stream/mapper.ts";
export { createFetch, type ProxiedFetch } from "./transport/fetch.ts";
export type { AuthCommand } from "./transport/options.ts";
