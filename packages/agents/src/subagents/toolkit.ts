import type { HistoryItem, Toolkit, ToolkitOffer } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { ChildHost } from "../child.ts";
import type { Agent, LiveTurn } from "./agent.ts";
import { instructionsFor } from "./instructions.ts";
import { type Caller, listAgentModels } from "./tool.ts";
import { Tree } from "./tree.ts";
import type { SubagentOptions } from "./types.ts";
import { V1_TOOLS } from "./v1-tools.ts";
import { V2_TOOLS } from "./v2-tools.ts";

/** Whether an item may stand for the start of a child. Only then is the store searched. */
function mayHaveSpawned(item: HistoryItem): boolean {
  if (item.type === "tool_call") return item.name.endsWith("spawn_agent") || item.input.includes("spawn_agent");
  return item.type === "message" && item.source === "summary";
}

function offerFor(caller: Caller): ToolkitOffer {
  const { tree, self } = caller;
  // Every v2 agent has the same tools, so that a fork hits the prompt cache. The depth is checked when it calls them.
  const tools = tree.options.version === "v2" ? V2_TOOLS : tree.maySpawn(self) ? V1_TOOLS : [];
  return {
    tools: tools.length > 0 ? [...tools, listAgentModels].map((tool) => tool(caller)) : [],
    context: instructionsFor(caller),
  };
}

/** The toolkit of one agent's session. No child outlives the turn that put it to work. */
function toolkitFor(tree: Tree, self: Agent, host: ChildHost): Toolkit {
  let offered: { options: SubagentOptions; offer: ToolkitOffer } | undefined;
  let isRestored = false;
  let mustResume = false;

  /** It waits until the turn has taken its answers to approvals, which a suspended child is about to ask for. */
  function resume(): void {
    if (mustResume) tree.resume(self);
    mustResume = false;
  }

  async function enter(turn: LiveTurn): Promise<void> {
    self.id ||= turn.sessionId;
    self.enter(turn, host);
    if (self === tree.root) tree.dropRewound();
    try {
      if (!isRestored && tree.maySpawn(self) && turn.history.some(mayHaveSpawned)) await tree.restore(self, host, turn);
      isRestored = true;
    } catch (error) {
      turn.warn(`Some of this conversation's subagents could not be read: ${errorMessage(error)}`);
    }
    mustResume = turn.continued;
    if (!mustResume) for (const child of tree.childrenOf(self)) if (child.isSuspended) tree.tell(child);
  }

  return {
    async startTurn(turn) {
      if (turn.contextFor) await enter(turn as LiveTurn);
      if (offered?.options !== tree.options)
        offered = { options: tree.options, offer: offerFor({ tree, self, resume }) };
      return offered.offer;
    },
    startStep: () => void resume(),
    beforeAnswer() {
      resume();
      const running = tree.childrenOf(self).flatMap((child) => child.running ?? []);
      return running.length > 0 ? Promise.race(running) : undefined;
    },
    async endTurn({ suspended }) {
      self.live = undefined;
      const running = tree.childrenOf(self).filter((child) => child.running);
      await Promise.all(running.map((child) => child.stop(suspended ? "suspend" : "cancel")));
      return undefined;
    },
  };
}

/** Makes the toolkit with which a model starts and directs subagents. `configure` applies from the next turn on. */
export function createSubagents(
  host: ChildHost,
  options: SubagentOptions,
): Toolkit & { configure(options: SubagentOptions): void } {
  const tree: Tree = new Tree(options, (agent, own) => toolkitFor(tree, agent, own));
  return {
    ...toolkitFor(tree, tree.root, host),
    configure(changed) {
      tree.options = changed;
    },
  };
}
