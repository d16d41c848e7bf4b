import { posix } from "node:path";
import type { HistoryItem } from "@windlass/protocol";
import { objectSchema } from "@windlass/protocol/internal";
import type { Agent } from "./agent.ts";
import { envelope, forkOf, statusOf } from "./messages.ts";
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

const NAMESPACE = { name: "agents", description: "Start subagents, and work with them." };
const TARGET = text("A path such as /root/tests, or the name of one of your own agents.");
const MESSAGE = text("Plain text.");

function find({ tree, self }: Caller, target: string): Agent {
  const path = posix.resolve("/", self.identity.name, target);
  const all = [tree.root, ...tree.agents];
  const agent = all.find(({ identity, id }) => identity.name === path || (id !== "" && id === target));
  if (agent) return agent;
  throw refusal(`There is no agent ${path}. There are: ${all.map(({ identity }) => identity.name).join(", ")}.`);
}

/** Only its parent may direct an agent, since another could have fewer rights than it has. */
function child(caller: Caller, target: string): Agent {
  const agent = find(caller, target);
  if (agent.parent === caller.self) return agent;
  throw refusal(`${agent.identity.name} is not an agent that you started. Use send_message.`);
}

function checked(message: string): string {
  if (message.trim() === "") throw refusal("The message is empty.");
  return message;
}

function historyFor(turns: string, history: readonly HistoryItem[]): HistoryItem[] | undefined {
  if (turns === "none") return undefined;
  if (turns === "all" || /^[1-9]\d*$/.test(turns)) return forkOf(history, Number(turns) || Infinity);
  throw refusal('fork_turns must be "all", "none" or a number of turns.');
}

/** The v2 tools, which name agents by path. */
export const V2_TOOLS: readonly AgentTool[] = [
  agentTool(NAMESPACE, {
    name: "spawn_agent",
    description: "Starts an agent on a task and returns at once.",
    parameters: objectSchema(["task_name", "message"], {
      task_name: text("A new name of lower-case letters, digits and underscores."),
      message: text("The task."),
      fork_turns: text('How much of this conversation it gets: "all" (the default), "none", or a number of turns.'),
      ...CHOICES,
    }),
    action: "spawn",
    async execute(input, { tree, self }, call) {
      if (!/^[a-z0-9_]{1,64}$/.test(input.task_name)) {
        throw refusal("task_name must be up to 64 lower-case letters, digits and underscores.");
      }
      const name = `${self.identity.name}/${input.task_name}`;
      const task = envelope("NEW_TASK", self, name, checked(input.message));
      const history = historyFor(input.fork_turns || "all", call.history);
      await tree.checkModel(self, input.model);
      const who = identityOf(name, input);
      await announce(call, [await tree.spawn(self, call.callId, who, task, history)]);
      return { task_name: name };
    },
  }),
  agentTool(NAMESPACE, {
    name: "send_message",
    description: "Sends a message to any agent. It does not put an idle agent to work.",
    parameters: objectSchema(["target", "message"], { target: TARGET, message: MESSAGE }),
    action: "send",
    async execute({ target, message }, caller, call) {
      const agent = find(caller, target);
      agent.deliver(envelope("MESSAGE", caller.self, agent.identity.name, checked(message)));
      await announce(call, [agent]);
      return "";
    },
  }),
  agentTool(NAMESPACE, {
    name: "followup_task",
    description: "Gives one of your own agents more to do. It keeps what it knows.",
    parameters: objectSchema(["target", "message"], { target: TARGET, message: MESSAGE }),
    action: "send",
    async execute({ target, message }, caller, call) {
      const agent = child(caller, target);
      const task = envelope("NEW_TASK", caller.self, agent.identity.name, checked(message));
      await caller.tree.assign(agent, call.callId, task);
      await announce(call, [agent]);
      return "";
    },
  }),
  agentTool(NAMESPACE, {
    name: "wait_agent",
    description: "Waits until a message or an answer comes for you. It follows this call's result.",
    parameters: objectSchema([], { timeout_ms: TIMEOUT }),
    action: "wait",
    async execute({ timeout_ms }, { tree, self }, call) {
      const running = tree.childrenOf(self).filter((agent) => agent.running);
      // If no agent is running, no message can arrive, so the root does not wait.
      if (running.length === 0 && !self.parent) return { message: "No agent is running.", timed_out: false };
      const woke = await waitForNews(call, running, timeout_ms);
      await announce(call, running);
      return { message: woke ? "Wait completed." : "Wait timed out.", timed_out: !woke };
    },
  }),
  agentTool(NAMESPACE, {
    name: "interrupt_agent",
    description: "Stops the work of one of your own agents.",
    parameters: objectSchema(["target"], { target: TARGET }),
    action: "close",
    execute: ({ target }, caller, call) => stopAgent(child(caller, target), call),
  }),
  agentTool(NAMESPACE, {
    name: "list_agents",
    description: "Lists the agents, each with its status.",
    parameters: objectSchema([], { path_prefix: text("Lists only the agents under this path.") }),
    execute({ path_prefix = "/root" }, { tree, self }) {
      const prefix = posix.resolve("/", self.identity.name, path_prefix);
      const listed = [tree.root, ...tree.agents].filter(({ identity }) =>
        `${identity.name}/`.startsWith(posix.join(prefix, "/")),
      );
      return {
        agents: listed.map((agent) => ({ agent_name: agent.identity.name, agent_status: statusOf(agent.outcome) })),
      };
    },
  }),
];
