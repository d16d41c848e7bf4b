import { secretValues } from "@windlass/tools";
import type { Config } from "../settings/types.ts";
import type { WorkspacePlan } from "./workspace.ts";

/** Something that holds credentials. It gives the same array until they change. */
interface SecretSource {
  secrets(): readonly string[];
}

/** Every value that a session masks. The array stays the same until the credentials of a source change. */
export function sessionSecrets(
  config: Config,
  plan: WorkspacePlan,
  given: readonly string[],
  sources: readonly (SecretSource | undefined)[],
): () => readonly string[] {
  const fixed = [
    ...given,
    ...secretValues(plan.env, plan.environmentPolicy),
    ...Object.values(config.model_providers ?? {}).flatMap((table) => table.experimental_bearer_token ?? []),
  ];
  let last: (readonly string[] | undefined)[] = [];
  let all: readonly string[] = fixed;
  return () => {
    if (sources.some((source, index) => source?.secrets() !== last[index])) {
      last = sources.map((source) => source?.secrets());
      all = [...fixed, ...last.flatMap((secrets) => secrets ?? [])];
    }
    return all;
  };
}
