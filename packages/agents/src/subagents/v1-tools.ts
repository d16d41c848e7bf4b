import type { TurnInput } from "@windlass/core";
import type { ContentPart, SchemaOutput, ToolContext } from "@windlass/protocol";
import { objectSchema } from "@windlass/protocol/internal";
import type { Agent } from "./agent.ts";
import { forkOf, statusOf } from "./messages.ts";
import {
  type AgentTool,
  agentTool,
  announce,
  type Caller,
  CHOICES,
  identityOf,
  stopAgent,
  TIMEOUT,
  text,
  waitForNews,
} from "./tool.ts";
import { refusal } from "./tree.ts";

const NAMESPACE = { name: "multi_agent_v1", description: "Start subagents, and work with them." };
const NICKNAMES = ["Bosun", "Cooper", "Pilot", "Purser", "Rigger", "Steward"];
const TARGET = text("The agent's id.");
const ITEM = objectSchema([], {
  type: { type: "string", enum: ["text", "image", "local_image", "skill", "mention"] },
  text: { type: "string" },
  image_url: text("A data URL."),
  path: { type: "string" },
  name: { type: "string" },
});
const INPUT = {
  message: text("Give this or items."),
  items: { type: "array", items: ITEM },
} as const;

/** A file is only named, so that the agent reads it within its own sandbox. */
function partOf({ text: words, image_url: url, path, name }: SchemaOutput<typeof ITEM>): ContentPart {
  if (!url) return { type: "text", text: words ?? `See ${[name, path].filter(Boolean).join(": ")}` };
  // The provider would fetch any other URL, which would be a way out of the sandbox.
  if (!url.startsWith("data:image/")) throw refusal("image_url must be a data URL. For a file, give its path.");
  return { type: "image", url };
}

function taskOf({
  message = "",
  items = [],
}: {
  message?: string;
  items?: readonly SchemaOutput<typeof ITEM>[];
}): TurnInput {
  if (items.length > 0) return [...(message ? [{ text: message }] : []), ...items].map(partOf);
  if (message.trim() === "") throw refusal("Give the agent a message.");
  return message;
}

function find({ tree, self }: Caller, id: string): Agent | undefined {
  return tree.childrenOf(self).find((agent) => agent.id === id || agent.identity.name === id);
}

function child(caller: Caller, id: string): Agent {
  const agent = find(caller, id);
  if (agent) return agent;
  const ids = caller.tree.childrenOf(caller.self).map((known) => known.id);
  throw refusal(`You have no agent with the id ${id}. Yours are: ${ids.join(", ") || "none"}.`);
}

function freeNickname({ tree }: Caller, role = "default"): string {
  const own = tree.roles[role]?.nicknames;
  const names = own?.length ? own : NICKNAMES;
  const taken = new Set(tree.agents.map((agent) => agent.identity.name));
  for (let round = 1; ; round++) {
    const free = names.map((name) => (round > 1 ? `${name} ${round}` : name)).find((name) => !taken.has(name));
    if (free) return free;
  }
}

async function waitFor(caller: Caller, call: ToolContext, ids: readonly string[], ms?: number): Promise<unknown> {
  if (ids.length === 0) throw refusal("targets is empty.");
  const agents = ids.map((id) => find(caller, id));
  const woke = !agents.every((agent) => agent?.running) || (await waitForNews(call, agents as Agent[], ms));
  const ended = ids.flatMap((id, at) =>
    agents[at]?.running ? [] : [agents[at]?.state ?? { id, status: "not_found" as const }],
  );
  await call.emit({ type: "agents.updated", agents: ended });
  return { status: Object.fromEntries(ended.map((state) => [state.id, statusOf(state)])), timed_out: !woke };
}

/** The v1 tools, which name agents by id. */
export const V1_TOOLS: readonly AgentTool[] = [
  agentTool(NAMESPACE, {
    name: "spawn_agent",
    description:
      "Starts an agent on a task and returns at once. Use it only when the user, AGENTS.md or a skill asks for subagents or parallel work. Agents share your files, so give each its own. You are sent its answer, and your turn does not end while it works.",
    parameters: objectSchema([], {
      ...INPUT,
      fork_context: { type: "boolean", description: "Gives it a copy of this conversation. Default: false." },
      ...CHOICES,
    }),
    action: "spawn",
    async execute(input, caller, call) {
      const { tree, self } = caller;
      const task = taskOf(input);
      await tree.checkModel(self, input.model);
      const name = freeNickname(caller, input.agent_type);
      const who = identityOf(name, input);
      const agent = await tree.spawn(
        self,
        call.callId,
        who,
        task,
        input.fork_context ? forkOf(call.history) : undefined,
      );
      await announce(call, [agent]);
      return { agent_id: agent.id, nickname: name };
    },
  }),
  agentTool(NAMESPACE, {
    name: "send_input",
    description: "Gives an agent more to do. It keeps what it knows.",
    parameters: objectSchema(["target"], {
      target: TARGET,
      ...INPUT,
      interrupt: { type: "boolean", description: "Stops its present work first." },
    }),
    action: "send",
    async execute(input, caller, call) {
      const [agent, task] = [child(caller, input.target), taskOf(input)];
      if (input.interrupt) await agent.stop("cancel");
      await caller.tree.assign(agent, call.callId, task);
      await announce(call, [agent]);
      return { submission_id: call.callId };
    },
  }),
  agentTool(NAMESPACE, {
    name: "wait_agent",
    description: "Waits until the first of these agents has finished, and lists those that have.",
    parameters: objectSchema(["targets"], { targets: { type: "array", items: TARGET }, timeout_ms: TIMEOUT }),
    action: "wait",
    execute: ({ targets, timeout_ms }, caller, call) => waitFor(caller, call, targets, timeout_ms),
  }),
  agentTool(NAMESPACE, {
    name: "close_agent",
    description: "Stops an agent that you no longer need, with its own agents.",
    parameters: objectSchema(["target"], { target: TARGET }),
    action: "close",
    execute: ({ target }, caller, call) => stopAgent(child(caller, target), call),
  }),
  agentTool(NAMESPACE, {
    name: "resume_agent",
    description: "Gives the status of an agent that was closed. send_input then puts it to work again.",
    parameters: objectSchema(["id"], { id: TARGET }),
    action: "wait",
    async execute({ id }, caller, call) {
      const agent = child(caller, id);
      await announce(call, [agent]);
      return { status: statusOf(agent.outcome) };
    },
  }),
];
