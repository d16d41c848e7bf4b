import { readFileSync } from "node:fs";
import type { CommandReport, Obstacle } from "@windlass/protocol";
import { ifReachable } from "../policy/real-path.ts";

const DOWNLOADS =
  /\b(curl|wget|npx|pnpx|bunx|uvx?|mvnw?|gradlew?|cargo|gh)\b|https?:\/\/|\bgo (get|mod|install|build|run|test)\b|\bgit\b.* (clone|fetch|pull|push|ls-remote|submodule)\b|\b(npm|pnpm|yarn|bun|deno|pip3?|pipx|poetry|pdm|conda|bundle|gem|composer|dotnet)\b.* (i|ci|install|add|update|upgrade|download|lock|restore|require|dlx|create|view|info|outdated|audit)\b/;
const NETWORK_ERROR =
  /ENOTFOUND|EAI_AGAIN|ENETUNREACH|could not resolve (host|proxy)|unable to resolve host|failure in name resolution|name or service not known|network is unreachable|UnknownHost|no such host|dns error|fetch failed|getaddrinfo/i;
const REFUSED_PORT =
  /(?:ECONNREFUSED|refused|failed to connect to)\b.*?(?:localhost|127\.0\.0\.1|::1\]?)(?::| port )(\d+)|(?:localhost|127\.0\.0\.1)\b[^\n]*?(?::|port[ =])(\d+)[^\n]*?refused/i;
const LOCAL_URL = /\/\/(?:localhost|127\.0\.0\.1):(\d+)/;

/** Keeps package managers from using the network for anything that the command does not need. */
export const QUIET_CLIENTS: Readonly<Record<string, string>> = {
  npm_config_audit: "false",
  npm_config_update_notifier: "false",
  npm_config_prefer_offline: "true",
  pnpm_config_update_notifier: "false",
  pnpm_config_prefer_offline: "true",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
};

/** Whether a script looks as if it downloads something. Only then is it worth starting a way to ask about hosts. */
export function mayDownload(script: string): boolean {
  return DOWNLOADS.test(script.slice(0, 4096));
}

function hostListensOn(port: string): boolean {
  if (process.platform !== "linux") return true;
  const row = new RegExp(`^ *\\d+: \\w+:${Number(port).toString(16).toUpperCase().padStart(4, "0")} \\S+ 0A `, "m");
  return ["tcp", "tcp6"].some((table) =>
    row.test(ifReachable(() => readFileSync(`/proc/self/net/${table}`, "latin1")) ?? ""),
  );
}

/** What a command's output says about a network that is off. */
export function networkObstacles({ command, output, exitCode }: CommandReport): Obstacle[] {
  const lines = output.split("\n").map((line) => line.slice(0, 500));
  const [, first, second] = lines.map((line) => REFUSED_PORT.exec(line)).find(Boolean) ?? [];
  const port = first ?? second ?? (exitCode ? LOCAL_URL.exec(command)?.[1] : undefined);
  if (port && hostListensOn(port)) {
    return [{ text: `Port ${port} belongs to a server outside the sandbox.`, access: `localhost:${port}` }];
  }
  if (!NETWORK_ERROR.test(output)) return [];
  const named =
    /(?:ENOTFOUND|EAI_AGAIN|resolve host(?:name)?:?|UnknownHostException:|host=)\s*'?([a-z][\w-]*(?:\.[\w-]+)+)/i;
  const access =
    named.exec(output)?.[1] ?? /https?:\/\/([\w.-]+)/.exec(`${command}\n${output}`)?.[1] ?? "the host's name";
  return [
    { text: "The network is off. Only a program that follows HTTPS_PROXY can reach a host that is allowed.", access },
  ];
}
