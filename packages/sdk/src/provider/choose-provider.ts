import { type Environment, WindlassError } from "@windlass/protocol";
import { checkChoice, isSecretName } from "@windlass/protocol/internal";
import { PROVIDER_PRESETS, type ProviderPreset, presetAt } from "@windlass/responses-api";
import { OPENAI, providerIds } from "../settings/check-config.ts";
import { LOCAL_PROVIDERS } from "../settings/keys/providers.ts";
import { type ResolvedSettings, resolveSettings } from "../settings/resolve.ts";
import type { Config, HomeOptions, ProviderConfig } from "../settings/types.ts";
import type { ConnectOptions, LocalProvider } from "./types.ts";

/** A provider whose address is known. */
export interface Endpoint {
  readonly id: string;
  /** Its `[model_providers.ID]` table, or an empty one. */
  readonly table: ProviderConfig;
  /** Undefined stands for OpenAI's. */
  readonly baseUrl: string | undefined;
  readonly builtIn?: boolean;
  /** The preset that its id or its address names. */
  readonly preset?: ProviderPreset;
  /** The variables that may hold its key. The first that is set wins. */
  readonly keyVariables: readonly string[];
}

/** A provider, or the kind of local server to look for. */
export type ProviderChoice = Endpoint | { readonly local: LocalProvider | "any" };

/** `CODEX_API_KEY` comes first, since the Codex SDK passes its `apiKey` option in it. */
const OPENAI_KEYS = ["CODEX_API_KEY", "OPENAI_API_KEY"];
const BASE_URL_KEY = "WINDLASS_API_KEY";

/** The provider that a table describes, at this address. */
export function tableEndpoint(id: string, config: Config, baseUrl: string | undefined): Endpoint {
  const table = config.model_providers?.[id] ?? {};
  const atHost = presetAt(baseUrl);
  const preset = atHost ?? PROVIDER_PRESETS.find((one) => one.id === id);
  // A preset's key goes only to its own host, and only when the table names no other.
  const variable = table.env_key ?? (hasOwnKey(table) ? undefined : atHost?.envKey);
  return { id, table, baseUrl, preset, keyVariables: variable ? [variable] : [] };
}

/** Whether a table holds a key in any other way than `env_key`. */
function hasOwnKey(table: ProviderConfig): boolean {
  const names = Object.keys({ ...table.http_headers, ...table.env_http_headers, ...table.query_params });
  return Boolean(table.auth || table.experimental_bearer_token) || names.some(isSecretName);
}

/** Where `OPENAI_BASE_URL` is set, `OPENAI_API_KEY` is meant for that address and not for OpenAI. */
function openaiBaseUrl(config: Config, env: Environment): string | undefined {
  return config.openai_base_url ?? (env.OPENAI_BASE_URL || undefined);
}

function chooseById(id: string, config: Config, env: Environment): ProviderChoice {
  const endpoint = tableEndpoint(id, config, config.model_providers?.[id]?.base_url);
  if (id === OPENAI)
    return { ...endpoint, baseUrl: openaiBaseUrl(config, env), builtIn: true, keyVariables: OPENAI_KEYS };
  if (endpoint.baseUrl) return endpoint;
  const local = LOCAL_PROVIDERS.find((kind) => kind === id);
  if (local) return { local };
  // A forgotten or misspelt base_url must not send a key to a provider that it was not made for.
  const { table, preset } = endpoint;
  if (!hasOwnKey(table)) {
    if (preset && (table.env_key ?? preset.envKey) === preset.envKey) return tableEndpoint(id, config, preset.baseUrl);
    const azure = [id, table.name].some((name) => name?.toLowerCase() === "azure");
    if (!preset && !azure && OPENAI_KEYS.includes(table.env_key ?? "")) return endpoint;
  }
  throw new WindlassError("invalid_config", `The provider ${id} has no base_url.`, {
    hint: `Add base_url = "${preset?.baseUrl ?? "https://HOST/v1"}" under [model_providers.${id}].`,
  });
}

/** Which provider the options and settings ask for. It does no I/O. */
export function chooseProvider(options: ConnectOptions, { config, env }: ResolvedSettings): ProviderChoice {
  const { baseUrl, oss } = options;
  if (baseUrl !== undefined) {
    const id = URL.canParse(baseUrl) ? new URL(baseUrl).host : "";
    const preset = presetAt(baseUrl);
    return { id, table: {}, baseUrl, preset, keyVariables: preset ? [BASE_URL_KEY, preset.envKey] : [BASE_URL_KEY] };
  }
  if (oss) {
    const kind = oss === true ? config.oss_provider : checkChoice("oss", oss, LOCAL_PROVIDERS);
    return kind ? chooseById(kind, config, env) : { local: "any" };
  }
  const id = options.provider ?? config.model_provider ?? OPENAI;
  return chooseById(checkChoice("provider", id, providerIds(config)), config, env);
}

/** Whether the built-in provider is in use only because nothing names a provider or an address. */
export function isImplicit(options: ConnectOptions, { config, env }: ResolvedSettings): boolean {
  const { client, replay, baseUrl, oss, provider } = options;
  return !(client || replay || baseUrl || oss || provider || config.model_provider || openaiBaseUrl(config, env));
}

/** {@link hasProvider}, for settings that are already resolved. */
export function namesProvider(options: ConnectOptions, { config, env }: ResolvedSettings): boolean {
  if (options.client || options.replay || options.apiKey) return true;
  if (options.baseUrl !== undefined || options.oss) return true;
  if ((options.provider ?? config.model_provider ?? OPENAI) !== OPENAI) return true;
  return Boolean(openaiBaseUrl(config, env)) || OPENAI_KEYS.some((name) => env[name]?.trim());
}

/** Whether there is a provider to talk to: anything but the built-in one with no key and no other address. No I/O. */
export function hasProvider(options: ConnectOptions & HomeOptions = {}): boolean {
  return namesProvider(options, resolveSettings(options));
}

/** Refuses to take a stored conversation to OpenAI merely because nothing has named a provider. */
export function checkProviderChange(previous: string | undefined, implicit: boolean | undefined): void {
  if (!implicit || previous === undefined || previous === OPENAI) return;
  throw new WindlassError(
    "invalid_argument",
    `The conversation was held with ${previous}, but no provider is named now.`,
    {
      hint: "Name that provider again, with --provider, --oss or --base-url. To send the conversation to OpenAI, add --provider openai (the option provider).",
    },
  );
}

/** Says which flag uses each preset's key that is set. A key is never used unless its provider is named. */
export function providerHint(env: Environment): string | undefined {
  const ready = PROVIDER_PRESETS.filter(({ envKey }) => env[envKey]?.trim());
  const ways = ready.map(({ id, envKey }) => `${envKey} is set. To use it, add --provider ${id}.`);
  return (
    ready[0] && `${ways.join(" ")} To make that the default, set model_provider = "${ready[0].id}" in config.toml.`
  );
}

/** The error for when {@link hasProvider} is false. */
export function noProviderError(env: Environment): WindlassError {
  const hint =
    providerHint(env) ??
    "Set OPENAI_API_KEY for OpenAI, or name another hosted provider, as in --provider anthropic (the option provider). " +
      "For a local Ollama, llama.cpp or LM Studio use --oss (oss), and for any other server --base-url URL (baseUrl).";
  return new WindlassError("invalid_config", "No model provider is set up.", { hint });
}

/** The variables that hold the credentials of any provider, the one in use or another. */
export function providerVariables(config: Config): string[] {
  const named = Object.values(config.model_providers ?? {}).flatMap((table) => [
    ...(table.env_key ? [table.env_key] : []),
    ...Object.values(table.env_http_headers ?? {}),
  ]);
  return [...OPENAI_KEYS, BASE_URL_KEY, ...PROVIDER_PRESETS.map(({ envKey }) => envKey), ...named];
}
