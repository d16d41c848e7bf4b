import { type Environment, type ProviderCapabilities, WindlassError } from "@windlass/protocol";
import type { ProviderOptions as TransportOptions } from "@windlass/responses-api";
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
export function findKey({ id, table, keyVariables }: Endpoint, options: ConnectOptions, env: Environment): Key {
  if (options.apiKey) return { value: options.apiKey, source: "the option apiKey" };
  const variable = keyVariables.find((name) => env[name]?.trim());
  if (variable) return { value: env[variable], source: variable };
  if (table.experimental_bearer_token) {
    return { value: table.experimental_bearer_token, source: "experimental_bearer_token" };
  }
  if (table.auth) return { source: `the command ${table.auth.command}` };
  if (!table.env_key) return {};
  const hint = table.env_key_instructions || `Set ${table.env_key} to the provider's API key.`;
  return {
    missing: new WindlassError("auth", `The provider ${id} needs ${table.env_key}, which is not set.`, { hint }),
  };
}

function headersOf(table: ProviderConfig, env: Environment): Record<string, string> {
  const fromEnv = Object.entries(table.env_http_headers ?? {}).map(([header, name]) => [header, env[name]?.trim()]);
  return { ...table.http_headers, ...Object.fromEntries(fromEnv.filter(([, value]) => value)) };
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
): TransportOptions {
  const { table, baseUrl, builtIn } = endpoint;
  const command = key.value ? undefined : table.auth?.command;
  return {
    baseUrl,
    builtIn,
    env,
    name: table.name,
    apiKey: key.value,
    authCommand: command ? { command, args: table.auth?.args } : undefined,
    headers: headersOf(table, env),
    queryParams: table.query_params,
    catalogUrl: table.model_catalog_url,
    capabilities: capabilityChanges(config, table, options),
    maxRetries: retriesOf(table) ?? retriesOf(config),
    connectTimeoutMs: table.connect_timeout_ms ?? config.connect_timeout_ms,
    idleTimeoutMs: table.stream_idle_timeout_ms ?? config.stream_idle_timeout_ms,
    websocketConnectTimeoutMs: table.websocket_connect_timeout_ms ?? config.websocket_connect_timeout_ms,
  };
}
