import { withCostEstimates } from "@windlass/models-manager";
import {
  type ModelClient,
  type ModelInfo,
  PORTABLE_CAPABILITIES,
  type ProviderCapabilities,
  WindlassError,
  type Wire,
} from "@windlass/protocol";
import { createProvider, findLocalServer, type Provider } from "@windlass/responses-api";
import type { ResolvedSettings } from "../settings/resolve.ts";
import { chooseProvider, type Endpoint, isImplicit, tableEndpoint } from "./choose-provider.ts";
import { chooseWire } from "./choose-wire.ts";
import { capabilityChanges, findKey, type Key, transportOptions } from "./endpoint-options.ts";
import { withFittedImages } from "./fit-images.ts";
import type { ConnectOptions, LocalProvider } from "./types.ts";

/** Whatever answers a session's requests. Closing its `provider`, if it has one, frees it. */
export interface Connection {
  readonly id: string;
  readonly client: ModelClient;
  readonly capabilities: ProviderCapabilities;
  /** Without credentials or a query. */
  readonly baseUrl?: string;
  /** Absent for a custom client and a replay. */
  readonly provider?: Provider;
  readonly wire?: Wire;
  readonly endpoint?: Endpoint;
  readonly key?: Key;
  /** The models of a local server that was found, not configured. */
  readonly localModels?: readonly string[];
  /** Whether this is OpenAI only because nothing has named a provider. */
  readonly implicit?: boolean;
  /** Whether an option chose a local server or a preset, which the model in config.toml may not be meant for. */
  readonly switched?: boolean;
  /** The model of a recording. */
  readonly model?: ModelInfo;
}

const OPENAI_URL = "https://api.openai.com/v1";

const LOCAL_SERVERS = {
  any: { name: "Ollama, llama.cpp or LM Studio", start: "`ollama serve` or `llama-server -m MODEL.gguf`" },
  ollama: { name: "Ollama", start: "`ollama serve`" },
  "llama.cpp": { name: "llama.cpp", start: "`llama-server -m MODEL.gguf`" },
  lmstudio: { name: "LM Studio", start: "`lms server start`" },
};

async function connectTo(endpoint: Endpoint, options: ConnectOptions, settings: ResolvedSettings): Promise<Connection> {
  const key = findKey(endpoint, options, settings.env);
  const wire = await chooseWire(endpoint, options.wire);
  const provider = createProvider({ ...transportOptions(endpoint, key, options, settings), wire });
  const { origin, pathname } = new URL(endpoint.baseUrl ?? OPENAI_URL);
  const { missing } = key;
  const client: ModelClient = missing
    ? { stream: () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject(missing) }) }) }
    : withCostEstimates(withFittedImages(provider.client), provider.modelSource.vendor);
  const baseUrl = origin + pathname.replace(/\/$/, "");
  return { id: endpoint.id, client, capabilities: provider.capabilities, baseUrl, provider, wire, endpoint, key };
}

async function connectLocally(
  kind: LocalProvider | "any",
  options: ConnectOptions,
  settings: ResolvedSettings,
  signal: AbortSignal | undefined,
): Promise<Connection> {
  const { config, env } = settings;
  const only = kind === "any" ? undefined : kind === "llama.cpp" ? "llamacpp" : kind;
  const server = await findLocalServer({ only, env, signal });
  if (!server) {
    const { name, start } = LOCAL_SERVERS[kind];
    throw new WindlassError("connection", `No ${name} server is running at its usual address.`, {
      hint: `Start one with ${start}. For another address, use --base-url URL (the option baseUrl).`,
    });
  }
  const id = server.kind === "llamacpp" ? "llama.cpp" : server.kind;
  // A table with an address of its own describes another server, whose key must not come here.
  const tables = config.model_providers?.[id]?.base_url ? {} : config;
  const connection = await connectTo(tableEndpoint(id, tables, server.baseUrl), options, settings);
  return { ...connection, localModels: server.models };
}

/** Finds the provider. Only the search for a local server touches the network. */
export async function connect(
  options: ConnectOptions,
  settings: ResolvedSettings,
  signal?: AbortSignal,
): Promise<Connection> {
  if (options.replay !== undefined) {
    const { openReplay } = await import("@windlass/core/recording");
    const { client, model, capabilities = PORTABLE_CAPABILITIES } = await openReplay(options.replay);
    return { id: "replay", client, model, capabilities };
  }
  if (options.client) {
    const capabilities = { ...PORTABLE_CAPABILITIES, ...capabilityChanges(settings.config, {}, options) };
    return { id: "custom", client: withCostEstimates(options.client), capabilities };
  }
  const choice = chooseProvider(options, settings);
  const connection =
    "local" in choice
      ? await connectLocally(choice.local, options, settings, signal)
      : await connectTo(choice, options, settings);
  const switched = Boolean(options.oss || (options.provider && connection.endpoint?.preset));
  return { ...connection, implicit: isImplicit(options, settings), switched };
}
