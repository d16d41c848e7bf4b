import type { Provider } from "@windlass/responses-api";
import { secretValues } from "@windlass/tools";
import type { Config } from "../settings/types.ts";
import type { WorkspacePlan } from "./workspace.ts";

/** Every value that a session masks. The array stays the same until the provider's token changes. */
export function sessionSecrets(
  config: Config,
  plan: WorkspacePlan,
  provider: Provider | undefined,
  more: readonly string[],
): () => readonly string[] {
  const fixed = [
    ...more,
    ...secretValues(plan.env, plan.environmentPolicy),
    ...Object.values(config.model_providers ?? {}).flatMap((table) => table.experimental_bearer_token ?? []),
  ];
  let tokens: readonly string[] | undefined;
  let all: readonly string[] = fixed;
  return () => {
    const current = provider?.secrets();
    if (current && current !== tokens) [tokens, all] = [current, [...fixed, ...current]];
    return all;
  };
}
