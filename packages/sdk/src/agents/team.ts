import { type ChildHost, createSubagents, type SubagentOptions, subagentTools } from "@windlass/agents";
import { type ModelInfo, SANDBOX_MODES, type Toolkit, WindlassError } from "@windlass/protocol";
import { checkChoice, didYouMean } from "@windlass/protocol/internal";
import type { Services } from "../runtime/services.ts";
import { readRoles } from "./roles.ts";
import type { AgentOptions } from "./types.ts";

const SHARED_KEYS = ["description", "instructions", "model", "reasoningEffort", "sandbox"];

/** In plain JavaScript, a misspelt `sandbox` would give a subagent more than was meant. */
function checkDefinition(name: string, definition: { readonly sandbox?: string }, more: readonly string[]): void {
  const known = [...SHARED_KEYS, ...more];
  const unknown = Object.keys(definition).find((key) => !known.includes(key));
  if (unknown) {
    const hint = didYouMean(unknown, known) ?? `The options are ${known.join(", ")}.`;
    throw new WindlassError("invalid_argument", `The subagent ${name} has no option ${unknown}.`, { hint });
  }
  if (definition.sandbox !== undefined) checkChoice("sandbox", definition.sandbox, SANDBOX_MODES);
}

/** What can change from turn to turn. */
interface Changing {
  versionOf(model: ModelInfo): SubagentOptions["version"] | undefined;
  effort(): string | undefined;
}

/** The toolkit that offers the host's subagents, and the tools with which the model starts its own. */
export function createTeam(host: ChildHost, services: Services, options: AgentOptions, changing: Changing): Toolkit {
  const { config, home } = services.settings;
  const { agents: own = {}, subagents: defined = [] } = options;
  for (const agent of defined) checkDefinition(agent.name, agent, ["name", "tools", "output", "limits"]);
  for (const [name, role] of Object.entries(own.roles ?? {})) checkDefinition(name, role, ["nicknames"]);
  const { agents, features } = config;
  // This key of Codex's counts the root too.
  const withRoot = features?.multi_agent_v2?.max_concurrent_threads_per_session;
  const maxThreads =
    own.maxThreads ?? agents?.max_concurrent_threads_per_session ?? agents?.max_threads ?? (withRoot && withRoot - 1);
  const tools = subagentTools(host, defined, maxThreads);
  let chosen: SubagentOptions | undefined;
  let subagents: ReturnType<typeof createSubagents> | undefined;

  return {
    async startTurn(turn) {
      const version = changing.versionOf(turn.model);
      if (!version) return { tools };
      const proactive = changing.effort() === "ultra";
      if (chosen?.version !== version || chosen.proactive !== proactive) {
        chosen = {
          version,
          proactive,
          maxThreads,
          maxDepth: own.maxDepth ?? agents?.max_depth,
          model: own.model ?? agents?.default_subagent_model,
          reasoningEffort: own.reasoningEffort ?? agents?.default_subagent_reasoning_effort,
          roles: { ...(home && (await readRoles(home, turn.warn))), ...own.roles },
          listModels: () => services.models.manager.listModels(),
        };
      }
      subagents ??= createSubagents(host, chosen);
      subagents.configure(chosen);
      const offer = await subagents.startTurn(turn);
      return { ...offer, tools: [...(offer.tools ?? []), ...tools] };
    },
    startStep: (turn) => subagents?.startStep?.(turn),
    beforeAnswer: () => subagents?.beforeAnswer?.(),
    endTurn: async (outcome) => subagents?.endTurn?.(outcome),
  };
}
