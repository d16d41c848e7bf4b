import { isAbsolute } from "node:path";
import type { Environment, EnvironmentPolicy, SecretMask } from "@windlass/protocol";
import { isSecretName, secretsIn, withoutUrlPassword } from "@windlass/protocol/internal";
import { entryAt } from "../policy/real-path.ts";

const CORE = /^(PATH|HOME|SHELL|USER|LOGNAME|TMPDIR|TEMP|TMP|LANG|LC_\w+|TZ)$/;

/** Keeps programs from paging, colouring or waiting for a person. */
const PLAIN_OUTPUT = { NO_COLOR: "1", TERM: "dumb", COLORTERM: "", PAGER: "cat", GIT_PAGER: "cat", GH_PAGER: "cat" };

function matcher(patterns: readonly string[] = []): ((name: string) => boolean) | undefined {
  if (patterns.length === 0) return undefined;
  const sources = patterns.map((pattern) =>
    pattern
      .replace(/[.+^${}()|[\]\\]/g, "\\$&")
      .replaceAll("*", ".*")
      .replaceAll("?", "."),
  );
  const expression = new RegExp(`^(${sources.join("|")})$`, "i");
  return (name) => expression.test(name);
}

function isSecret(name: string, value: string, policy: EnvironmentPolicy): boolean {
  if (policy.providerVariables?.includes(name)) return true;
  if (policy.ignoreDefaultExcludes) return false;
  // Without its proxy, a command that has the network could reach nothing. The password is masked instead.
  return isSecretName(name) || (secretsIn(name, value).length > 0 && !/_proxy$/i.test(name));
}

/** The secrets in the variables that the filter keeps from commands, for masking. */
export function secretValues(env: Environment, policy: EnvironmentPolicy = {}): string[] {
  return Object.entries(env).flatMap(([name, value]) => {
    if (!value) return [];
    if (policy.providerVariables?.includes(name)) return [value];
    if (policy.ignoreDefaultExcludes) return [];
    // Git's settings and existing paths only look like keys, and masking them would garble output.
    if (name.startsWith("GIT_CONFIG_KEY_")) return [];
    return secretsIn(name, value).filter((secret) => !(isAbsolute(secret) && entryAt(secret)));
  });
}

/** The environment of a command, inside the sandbox or out. */
export function commandEnvironment(
  env: Environment,
  policy: EnvironmentPolicy,
  secrets: SecretMask,
): Record<string, string> {
  const { inherit = "all" } = policy;
  const excluded = matcher(policy.exclude);
  const included = matcher(policy.includeOnly);
  const kept: Record<string, string> = {};
  for (const [name, value] of Object.entries(env)) {
    if (value === undefined || inherit === "none" || (inherit === "core" && !CORE.test(name))) continue;
    if (excluded?.(name) || included?.(name) === false || isSecret(name, value, policy)) continue;
    const visible = /_proxy$/i.test(name) ? withoutUrlPassword(value) : value;
    if (CORE.test(name) || secrets.text(visible) === visible) kept[name] = value;
  }
  // Git refuses to start when GIT_CONFIG_COUNT promises keys that are gone.
  if (kept.GIT_CONFIG_KEY_0 === undefined) {
    for (const name of Object.keys(kept)) if (/^GIT_CONFIG_(COUNT|VALUE_)/.test(name)) delete kept[name];
  }
  return { LANG: process.platform === "darwin" ? "en_US.UTF-8" : "C.UTF-8", ...kept, ...PLAIN_OUTPUT, ...policy.set };
}
