import type { TurnInput } from "@windlass/core";
import { type AgentIdentity, type HistoryItem, type Toolkit, WindlassError } from "@windlass/protocol";
import { checkChoice, errorMessage } from "@windlass/protocol/internal";
import type { ChildHost } from "../child.ts";
import { Agent, type Setup } from "./agent.ts";
import { report } from "./messages.ts";
import { type AgentRole, BUILT_IN_ROLES, DEFAULT_MAX_THREADS, type SubagentOptions } from "./types.ts";

/** The agents of one root session, with the limits that they share. Both sets of tools work on it. */
export class Tree {
  readonly root = new Agent({ kind: "subagent", name: "/root" });
  /** The subagents, oldest first. */
  agents: Agent[] = [];
  options: SubagentOptions;
  readonly #toolkitFor: (agent: Agent, host: ChildHost) => Toolkit;

  constructor(options: SubagentOptions, toolkitFor: (agent: Agent, host: ChildHost) => Toolkit) {
    this.options = options;
    this.root.outcome = { status: "running" };
    this.#toolkitFor = toolkitFor;
  }

  get maxThreads(): number {
    return this.options.maxThreads ?? DEFAULT_MAX_THREADS[this.options.version];
  }

  get roles(): Readonly<Record<string, AgentRole>> {
    return { ...BUILT_IN_ROLES, ...this.options.roles };
  }

  maySpawn({ depth }: Agent): boolean {
    return depth < (this.options.maxDepth ?? 1);
  }

  childrenOf(parent: Agent): Agent[] {
    return this.agents.filter((agent) => agent.parent === parent);
  }

  /** Refuses a model that the provider is not known to have. */
  async checkModel(parent: Agent, slug: string | undefined): Promise<void> {
    const own = parent.live?.turn.model.slug ?? "";
    if (!slug || slug === own) return;
    const listed = (await this.options.listModels?.()) ?? [];
    checkChoice("model", slug, [...new Set([own, ...listed.map(({ model }) => model)])]);
  }

  /** Starts a new child. Its name and its slot are taken before the first `await`, so parallel calls cannot share them. */
  async spawn(parent: Agent, callId: string, who: AgentIdentity, task: TurnInput, history?: HistoryItem[]) {
    if (!this.maySpawn(parent)) throw refusal("Agent depth limit reached. Do the task yourself.");
    if (this.agents.some(({ identity }) => identity.name === who.name)) {
      throw refusal(`The name ${who.name} is taken. Choose another, or give that agent a follow-up task.`);
    }
    const agent = new Agent({ ...who, turnId: parent.live?.turn.turnId }, parent, history);
    this.agents.push(agent);
    try {
      await this.#start(agent, callId, task);
    } catch (error) {
      this.agents.splice(this.agents.indexOf(agent), 1);
      throw error;
    }
    return agent;
  }

  /** Gives a child more to do, whether or not it is at work. */
  async assign(agent: Agent, callId: string, task: TurnInput): Promise<void> {
    while (agent.running) {
      if (agent.add(task)) return;
      await agent.running;
    }
    await this.#start(agent, callId, task);
  }

  /** Lets the children that were suspended with a turn go on with it. */
  resume(parent: Agent): void {
    for (const agent of this.childrenOf(parent)) {
      if (!agent.isSuspended) continue;
      this.#start(agent, agent.id, undefined).catch((error) => {
        agent.outcome = { status: "errored", message: errorMessage(error) };
        this.tell(agent);
      });
    }
  }

  /** Tells the parent how a child's task ended, unless its conversation holds that already. */
  tell(agent: Agent): void {
    agent.isSuspended = false;
    agent.parent?.deliver(report(this.options.version, agent), agent.outcomeId || undefined);
  }

  /** Finds the children that an earlier process started, and passes on the results that the parent has missed. */
  async restore(parent: Agent, host: ChildHost, { sessionId = "", turnId = "" }): Promise<void> {
    for (const { id, agent: identity } of await host.list()) {
      if (identity?.kind !== "subagent" || this.agents.some((agent) => agent.id === id)) continue;
      if (this.#isRewound(parent, identity)) continue;
      const link = { sessionId, turnId, agent: identity };
      const session = await host.open({ parent: link, resume: id, middleware: [] });
      const agent = new Agent(identity, parent);
      agent.id = id;
      agent.read(session);
      await session.close();
      this.agents.push(agent);
      if (!agent.isSuspended) this.tell(agent);
    }
  }

  /** Forgets the agents whose start a rewind has taken back, and all below them. */
  dropRewound(): void {
    const isGone = ({ parent, identity }: Agent): boolean =>
      parent !== undefined && (this.#isRewound(parent, identity) || isGone(parent));
    this.agents = this.agents.filter((agent) => !isGone(agent));
  }

  #isRewound(parent: Agent, { turnId }: AgentIdentity): boolean {
    return parent === this.root && turnId !== undefined && parent.live?.turn.hasTurn(turnId) === false;
  }

  #setupOf(agent: Agent): Setup {
    const { role: name = "default", model, effort } = agent.identity;
    const { roles, options } = this;
    const role = roles[checkChoice("agent_type", name, Object.keys(roles))] as AgentRole;
    return {
      model: role.model ?? model ?? options.model,
      reasoningEffort: role.reasoningEffort ?? effort ?? options.reasoningEffort,
      sandbox: role.sandbox,
      developerInstructions: role.instructions,
      toolkit: (host) => this.#toolkitFor(agent, host),
    };
  }

  async #start(agent: Agent, callId: string, task: TurnInput | undefined): Promise<void> {
    const { turn, host } = agent.parent?.live ?? {};
    if (!turn || !host || turn.signal.aborted) throw refusal("The turn has ended.");
    if (this.agents.filter((other) => other.running).length >= this.maxThreads) {
      throw refusal(
        `collab spawn failed: agent thread limit reached. Wait for one of the ${this.maxThreads} to finish.`,
      );
    }
    // The call's own context could end with the script that made the call.
    const call = turn.contextFor(callId);
    agent.isSuspended = false;
    await agent.start(host, call, this.#setupOf(agent), task, () => {
      void call.emit({ type: "agents.updated", agents: [agent.state] });
      if (!agent.isSuspended) this.tell(agent);
    });
  }
}

/** An error that the model gets as a call's result. */
export function refusal(message: string): WindlassError {
  return new WindlassError("tool_failed", message);
}
