import { type Environment, WindlassError } from "@windlass/protocol";
import { MAX_TIMER_MS, secretsIn } from "@windlass/protocol/internal";
import type { McpServerConfig } from "../types.ts";

/** A fault in a server's settings. */
export function badSetting(message: string): WindlassError {
  return new WindlassError("invalid_config", message);
}

/** A server's time limit in milliseconds. */
export function timeoutMs(config: McpServerConfig, key: "startup_timeout_sec" | "tool_timeout_sec"): number {
  return Math.min((config[key] ?? (key === "startup_timeout_sec" ? 10 : 60)) * 1000, MAX_TIMER_MS);
}

/** The checked address of an HTTP server. */
export function serverUrl({ url: text = "" }: McpServerConfig): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw badSetting("Its url must be a valid http:// or https:// URL.");
  if (url.username || url.password)
    throw badSetting("Its url holds a user name or password. Put them in env_http_headers instead.");
  return url;
}

/** Those of the named variables that are set. */
export function pickVariables(names: readonly string[], env: Environment): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (env[name] === undefined ? [] : [[name, env[name]]])));
}

/** The secret values among all that a server's settings give it. */
export function secretsOf(config: McpServerConfig, env: Environment): string[] {
  const { args = [], url = "" } = config;
  const fromEnv = Object.entries(config.env_http_headers ?? {});
  const named = [
    ["token", env[config.bearer_token_env_var ?? ""] ?? ""],
    ["secret", env[config.oauth?.client_secret_env_var ?? ""] ?? ""],
    ["url", url],
    ...Object.entries({ ...config.env }),
    ...Object.entries({ ...config.http_headers }),
    ...Object.entries(pickVariables([...(config.env_vars ?? []), ...fromEnv.map(([, name]) => name)], env)),
    ...fromEnv.map(([header, name]) => [header, env[name] ?? ""]),
    // `--api-key=VALUE` and `--api-key VALUE`.
    ...args.map((arg, at) => /^(-[\w-]+)=(.*)/s.exec(arg)?.slice(1) ?? [args[at - 1]?.match(/^-[\w-]+$/)?.[0], arg]),
    // `-e API_KEY=VALUE` for a container, and `--header "Authorization: VALUE"` for a bridge.
    ...args.map((arg) => /^(?:--\w+=)?(\w[\w-]*)(?:=|:(?!\/\/) *)(.*)/s.exec(arg)?.slice(1) ?? []),
  ];
  return named.flatMap(([name = "", value = ""]) => secretsIn(name, value));
}
