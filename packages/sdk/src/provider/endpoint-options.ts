import { type Environment, type ProviderCapabilities, WindlassError } from "@windlass/protocol";
import { isSecretName } from "@windlass/protocol/internal";
import type { ProviderOptions } from "@windlass/responses-api";
import type { ResolvedSettings } from "../settings/resolve.ts";
import type { Config, ProviderConfig } from "../settings/types.ts";
import type { Endpoint } from "./choose-provider.ts";
import type { ConnectOptions } from "./types.ts";

/** How a provider's requests are signed. With no field set, they are not. */
export interface Key {
  readonly value?: string;
  /** Where the key comes from, in words. */
  readonly source?: string;
  /** Set when the settings name a variable that is empty. */
  readonly missing?: WindlassError;
}

/** Finds the key of one provider, and never that of another. */
export function findKey({ id, table, preset, keyVariables }: Endpoint, options: ConnectOptions, env: Environment): Key {
  if (options.apiKey) return { value: options.apiKey, source: "the option apiKey" };
  const variable = keyVariables.find((name) => env[name]?.trim());
  if (variable) return { value: env[variable], source: variable };
  if (table.experimental_bearer_token) {
    return { value: table.experimental_bearer_token, source: "experimental_bearer_token" };
  }
  if (table.auth) return { source: `the command ${table.auth.command}` };
  const signedByHeader = Object.keys(options.headers ?? {}).some(isSecretName);
  const needed = table.env_key ?? keyVariables.find((name) => name === preset?.envKey && !signedByHeader);
  if (!needed) return {};
  const hint = table.env_key_instructions || `Set ${needed} to the provider's API key.`;
  return { missing: new WindlassError("auth", `The provider ${id} needs ${needed}, which is not set.`, { hint }) };
}

const OPENAI_HEADERS = { "OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID" };

function headersFrom(env: Environment, variables: Readonly<Record<string, string>> = {}): Record<string, string> {
  const headers = Object.entries(variables).map(([header, name]) => [header, env[name]?.trim()]);
  return Object.fromEntries(headers.filter(([, value]) => value));
}

/** There is one retry budget, so of Codex's two keys the larger counts. */
function retriesOf({ request_max_retries: request, stream_max_retries: stream }: ProviderConfig): number | undefined {
  return request === undefined && stream === undefined ? undefined : Math.max(request ?? 0, stream ?? 0);
}

/** What the settings and the options raise or lower, each over the one before. */
export function capabilityChanges(
  config: Config,
  table: ProviderConfig,
  options: ConnectOptions,
): Partial<ProviderCapabilities> {
  const shorthands = { websockets: table.supports_websockets, store: table.store };
  const layers = [config.capabilities, shorthands, table.capabilities, options.capabilities];
  return Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer ?? {})).filter(([, on]) => on !== undefined),
  );
}

/** What the adapter needs to reach an endpoint. */
export function transportOptions(
  endpoint: Endpoint,
  key: Key,
  options: ConnectOptions,
  { config, env }: ResolvedSettings,
): ProviderOptions {
  const { table, baseUrl, builtIn, preset } = endpoint;
  const command = key.value ? undefined : table.auth?.command;
  return {
    baseUrl,
    builtIn,
    preset,
    env,
    name: table.name,
    apiKey: key.value,
    authCommand: command ? { command, args: table.auth?.args } : undefined,
    headers: {
      // The organisation and the project belong with OpenAI's key, and go only where it goes by default.
      ...((builtIn || baseUrl === undefined) && headersFrom(env, OPENAI_HEADERS)),
      ...table.http_headers,
      ...headersFrom(env, table.env_http_headers),
      ...options.headers,
    },
    extraBody: { ...config.extra_body, ...table.extra_body, ...options.extraBody },
    queryParams: table.query_params,
    catalogUrl: table.model_catalog_url,
    capabilities: capabilityChanges(config, table, options),
    maxRetries: retriesOf(table) ?? retriesOf(config),
    connectTimeoutMs: table.connect_timeout_ms ?? config.connect_timeout_ms,
    idleTimeoutMs: table.stream_idle_timeout_ms ?? config.stream_idle_timeout_ms,
    websocketConnectTimeoutMs: table.websocket_connect_timeout_ms ?? config.websocket_connect_timeout_ms,
  };
}
