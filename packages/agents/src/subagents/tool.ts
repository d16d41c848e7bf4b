import type {
  AgentIdentity,
  CallDescription,
  SchemaOutput,
  Tool,
  ToolContext,
  ToolNamespace,
} from "@windlass/protocol";
import { toolOutput } from "@windlass/protocol";
import { type ObjectSchema, objectSchema, readArguments, textArgument } from "@windlass/protocol/internal";
import type { Agent } from "./agent.ts";
import { statusOf } from "./messages.ts";
import type { Tree } from "./tree.ts";

const WAIT_MS = { least: 10_000, usual: 30_000, most: 3_600_000 };

/** Who makes a call, and in which tree. */
export interface Caller {
  readonly tree: Tree;
  readonly self: Agent;
  /** Lets the caller's suspended children go on, if its turn has just been continued. */
  resume(): void;
}

/** One tool, as all sessions share it. `execute` gives text, or a value that the model gets as JSON. */
interface Definition<Schema> {
  readonly name: string;
  readonly description: string;
  readonly parameters: Schema;
  readonly action?: CallDescription["agentAction"];
  execute(input: SchemaOutput<Schema>, caller: Caller, call: ToolContext): unknown;
}

/** Makes the tool for one caller. */
export type AgentTool = (caller: Caller) => Tool;

/** A parameter that takes text. */
export const text = (description: string) => ({ type: "string", description }) as const;

/** The parameter of the tools that wait. */
export const TIMEOUT = {
  type: "number",
  description: `From ${WAIT_MS.least} to ${WAIT_MS.most}; default ${WAIT_MS.usual}. The wait ends as soon as there is news, so prefer a long one.`,
} as const;

/** The parameters with which both versions choose what a new agent runs on. */
export const CHOICES = {
  model: text("Leave it out unless the user names one. See list_agent_models."),
  reasoning_effort: text("Leave it out to use your own."),
  agent_type: text("The agent's role."),
} as const;

/** Defines a tool. Its `agent_type` is offered only if the user has defined roles. */
export function agentTool<Schema extends ObjectSchema>(
  namespace: ToolNamespace | undefined,
  { name, description, parameters, action, execute }: Definition<Schema>,
): AgentTool {
  const { agent_type: takesRole, ...properties } = parameters.properties;
  const specWith = (more: object): Tool["spec"] => ({
    kind: "function",
    name,
    description,
    ...(namespace && { namespace }),
    parameters: { ...parameters, properties: { ...properties, ...more } },
    strict: false,
  });
  const plain = specWith({});
  return (caller) => {
    const { roles, options } = caller.tree;
    const listed = Object.entries(roles).map(([role, about]) => `${role}: ${about.description}`);
    const hasRoles = takesRole && Object.keys(options.roles ?? {}).length > 0;
    return {
      spec: hasRoles ? specWith({ agent_type: text(`The agent's role, one of:\n${listed.join("\n")}`) }) : plain,
      ...(options.version === "v1" ? { deferred: true } : { direct: true }),
      describe: (input) => action && { kind: "agent", agentAction: action, subject: textArgument(input, "message") },
      async run(input, call) {
        const read = readArguments(parameters, input);
        if ("problem" in read) return toolOutput({ content: read.problem, isError: true });
        caller.resume();
        const result = await execute(read.value, caller, call);
        if (typeof result === "string") return toolOutput({ content: result });
        return toolOutput({ content: JSON.stringify(result), value: result, display: "" });
      },
    };
  };
}

/** A new agent, as a call describes it. Models write "" for what they mean to leave out. */
export function identityOf(name: string, chosen: { readonly [Key in keyof typeof CHOICES]?: string }): AgentIdentity {
  const { agent_type: role, model, reasoning_effort: effort } = chosen;
  return { kind: "subagent", name, ...(role && { role }), ...(model && { model }), ...(effort && { effort }) };
}

/** Stops an agent's work, and gives the call's result. */
export async function stopAgent(agent: Agent, call: ToolContext): Promise<unknown> {
  const previous = statusOf(agent.outcome);
  await agent.stop("cancel");
  await announce(call, [agent]);
  return { previous_status: previous };
}

/** Shows front ends which agents a call concerns. */
export function announce(call: ToolContext, agents: readonly Agent[]): Promise<void> {
  return call.emit({ type: "agents.updated", agents: agents.map((agent) => agent.state) });
}

/** Waits until one of the agents has stopped, or a message has come for the caller. False means that time ran out. */
export async function waitForNews(
  call: ToolContext,
  agents: readonly Agent[],
  wanted = WAIT_MS.usual,
): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, Math.min(Math.max(wanted, WAIT_MS.least), WAIT_MS.most), false);
  });
  const outcome = await Promise.race([timeout, call.untilMessage(), ...agents.map((agent) => agent.running)]);
  clearTimeout(timer);
  return outcome !== false;
}

/** `list_agent_models`, which both versions have. */
export const listAgentModels: AgentTool = agentTool(undefined, {
  name: "list_agent_models",
  description: "Lists the models and efforts that a new agent can run on.",
  parameters: objectSchema([], {}),
  async execute(_input, { tree, self }) {
    const lines = ((await tree.options.listModels?.()) ?? []).map(
      ({ model: slug, supported_reasoning_efforts: levels }) =>
        levels.length > 0 ? `${slug}: ${levels.map((level) => level.effort).join(", ")}` : slug,
    );
    return [`Your own model, and the default: ${self.live?.turn.model.slug}`, ...lines].join("\n");
  },
});
