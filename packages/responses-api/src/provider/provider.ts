import type { ModelClient, ModelRequest, ModelSource, ProviderCapabilities } from "@windlass/protocol";
import { type JsonObject, stableHash } from "@windlass/protocol/internal";
import { createModelSource } from "../discovery/model-source.ts";
import { buildRequest, type CompiledRequest } from "../request/build-request.ts";
import { responsesWire } from "../request/wire.ts";
import { createHttp } from "../transport/http.ts";
import type { HttpOptions } from "../transport/options.ts";
import { createWorkarounds } from "../workarounds/workarounds.ts";
import { type CapabilityOptions, openAiVendor, resolveCapabilities } from "./capabilities.ts";
import { type ClientOptions, createClient } from "./client.ts";
import { presetAt } from "./presets.ts";

/** Everything that can be set for a provider. */
export interface ProviderOptions extends HttpOptions, CapabilityOptions, ClientOptions {
  /** A model catalog to fetch. On another origin than the base URL's, it gets no credentials. */
  readonly catalogUrl?: string;
  /** Fields that are added to each request, such as `temperature`. Objects are merged, and `null` removes a field. */
  readonly extraBody?: JsonObject;
}

/** One model server, and all that Windlass asks of it. */
export interface Provider {
  /** Names the server in the `origin` of history items. It follows from the base URL, and holds no secret. */
  readonly id: string;
  readonly client: ModelClient;
  readonly capabilities: ProviderCapabilities;
  readonly modelSource: ModelSource;
  /** The key, the auth command's tokens and the secret-looking headers. It is the same array until they change. */
  secrets(): readonly string[];
  /** The body that the client would send, and why each field is in it or not. */
  explain(request: ModelRequest): CompiledRequest;
  /** Closes every connection. Requests that are running, and later ones, fail as `cancelled`. */
  close(): void;
}

/** Makes a provider. It checks the options, and opens nothing until the first request. */
export function createProvider(options: ProviderOptions = {}): Provider {
  const { wire = responsesWire } = options;
  const key = wire.keyHeader && options.apiKey?.trim() && { [wire.keyHeader]: options.apiKey };
  const http = createHttp({ ...options, headers: { ...wire.headers, ...key, ...options.headers } });
  // One wire's signatures and ids mean nothing on another, even at the same server.
  const address = wire === responsesWire ? http.baseUrl : http.baseUrl + wire.path;
  const id = `${new URL(http.baseUrl).host}#${stableHash(address).slice(-8)}`;
  const capabilities = resolveCapabilities(options);
  const workarounds = createWorkarounds({ capabilities, origin: id, extraBody: options.extraBody });
  const preset = options.preset ?? presetAt(options.baseUrl);
  const vendor = preset ? (preset.vendor ?? preset.id) : openAiVendor(options);
  // Under another base URL, the built-in provider may well be a local server or a gateway that does describe its models.
  const publishesModels = !openAiVendor({ ...options, builtIn: false });
  const source = createModelSource(http, { catalogUrl: options.catalogUrl, publishesModels, vendor, path: wire.path });
  return {
    id,
    client: createClient(http, wire, workarounds, options),
    capabilities,
    modelSource: { ...source, keepWorkaroundsIn: workarounds.keepIn },
    secrets: http.secrets,
    explain(request) {
      const { adapt, target } = workarounds.known(request.model.slug);
      return buildRequest(wire, adapt(request), target);
    },
    close: http.close,
  };
}

/** Makes just the {@link ModelClient} of a provider. Its idle connections never keep the process alive. */
export function createResponsesClient(options: ProviderOptions = {}): ModelClient {
  return createProvider(options).client;
}
