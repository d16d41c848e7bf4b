import { parseModelTable } from "@windlass/models-manager";
import type { WindlassError } from "@windlass/protocol";
import { didYouMean, errorMessage } from "@windlass/protocol/internal";
import { PROVIDER_PRESETS } from "@windlass/responses-api";
import { LOCAL_PROVIDERS } from "./keys/providers.ts";
import type { Config, ProviderConfig } from "./types.ts";

/** Makes the error for a key, naming the last layer that set it. */
export type Blame = (path: readonly string[], problem: string, hint?: string) => WindlassError;

/** The id of the built-in provider. */
export const OPENAI = "openai";

/** Every id that `model_provider` may have. */
export function providerIds(config: Config): string[] {
  const presets = PROVIDER_PRESETS.map(({ id }) => id);
  return [...new Set([OPENAI, ...presets, ...LOCAL_PROVIDERS, ...Object.keys(config.model_providers ?? {})])];
}

function checkProvider(id: string, provider: ProviderConfig, blame: Blame): void {
  const path = ["model_providers", id];
  const keys = (["auth", "env_key", "experimental_bearer_token"] as const).filter((key) => provider[key]);
  const redefined = provider.base_url ? "base_url" : keys[0];
  if (id === OPENAI && redefined) {
    const hint = "Set openai_base_url and OPENAI_API_KEY for the built-in provider, or give this table another id.";
    throw blame([...path, redefined], "cannot be set, since openai is built in", hint);
  }
  if (provider.auth && !provider.auth.command) throw blame([...path, "auth"], "has no command");
  if (provider.auth && keys[1]) throw blame([...path, "auth"], `cannot be set together with ${keys[1]}`);
}

function checkModel(slug: string, table: Readonly<Record<string, unknown>>, blame: Blame): void {
  for (const [key, value] of Object.entries(table)) {
    try {
      parseModelTable(slug, { [key]: value });
    } catch (error) {
      throw blame(["models", slug, key], "has a wrong value", errorMessage(error));
    }
  }
}

/** Checks the rules that span keys, which may come from different layers. */
export function checkConfig(config: Config, blame: Blame): void {
  const ids = providerIds(config);
  if (config.model_provider && !ids.includes(config.model_provider)) {
    const hint = didYouMean(config.model_provider, ids) ?? "Add a [model_providers.ID] table with its base_url.";
    throw blame(["model_provider"], `must be one of ${ids.join(", ")}`, hint);
  }
  for (const [id, provider] of Object.entries(config.model_providers ?? {})) checkProvider(id, provider, blame);
  for (const [slug, table] of Object.entries(config.models ?? {})) checkModel(slug, table, blame);
  for (const [id, server] of Object.entries(config.mcp_servers ?? {})) {
    if (server.enabled !== false && !server.command === !server.url) {
      throw blame(["mcp_servers", id], "must have either command or url");
    }
  }
}
