import type { TurnLimits } from "@windlass/core";
import { defineTool, type SandboxMode, type Schema, type Tool, type ToolContext } from "@windlass/protocol";
import { createQueue, type Queue } from "@windlass/protocol/internal";
import type { ChildHost } from "./child.ts";
import { askParent, follow, openChild } from "./run-child.ts";
import { DEFAULT_MAX_THREADS } from "./subagents/types.ts";

/** A subagent that the model calls as a tool. It gets a task in a new conversation, and its answer is the result. */
export interface SubagentDefinition {
  /** The tool's name. */
  readonly name: string;
  /** Tells the parent's model when to use it. */
  readonly description: string;
  /** Adds to the subagent's instructions. */
  readonly instructions?: string;
  /** A slug. The default is the parent's model. */
  readonly model?: string;
  readonly reasoningEffort?: string;
  /** Narrows the parent's sandbox. Under `read-only`, the subagent cannot ask for more. */
  readonly sandbox?: SandboxMode;
  /** Replaces the tools that the parent has besides those of the workspace. */
  readonly tools?: readonly Tool[];
  /** The answer must be JSON that fits this schema. */
  readonly output?: Schema;
  /** Bounds on each task. The limits of the parent's turn apply too. */
  readonly limits?: TurnLimits;
}

const PARAMETERS = {
  type: "object",
  properties: { task: { type: "string", description: "The whole task. The agent sees nothing of this conversation." } },
  required: ["task"],
  additionalProperties: false,
} as const;

async function runTask(host: ChildHost, agent: SubagentDefinition, task: string, call: ToolContext): Promise<unknown> {
  const { name, instructions, model, reasoningEffort, sandbox, tools, output, limits } = agent;
  call.signal.throwIfAborted();
  const approve = sandbox === "read-only" ? undefined : askParent(call, name, false);
  const request = { developerInstructions: instructions, model, reasoningEffort, sandbox, tools, approve };
  const session = await openChild(host, call, { kind: "tool", name }, request);
  try {
    await call.emit({ type: "agents.updated", agents: [{ id: session.id, name, status: "running" }] });
    const result = await follow(session.run(task, { ...limits, output, signal: call.signal }), call);
    await call.emit({ type: "agents.updated", agents: [{ id: session.id, name, status: "completed" }] });
    return output ? result.output : result.text;
  } catch (error) {
    await call.emit({ type: "agents.updated", agents: [{ id: session.id, name, status: "errored" }] });
    throw error;
  } finally {
    await session.close();
  }
}

/** Makes a tool of each subagent. At most `maxThreads` tasks run at once, and the others wait. */
export function subagentTools(
  host: ChildHost,
  agents: readonly SubagentDefinition[],
  maxThreads: number = DEFAULT_MAX_THREADS.v1,
): Tool[] {
  const lanes: Queue[] = [];
  let calls = 0;
  return agents.map((agent) =>
    defineTool({
      name: agent.name,
      description: agent.description,
      parameters: PARAMETERS,
      output: agent.output,
      describe: ({ task }) => ({ kind: "agent", subject: task }),
      execute({ task }, call) {
        const at = calls++ % maxThreads;
        lanes[at] ??= createQueue();
        return lanes[at](() => runTask(host, agent, task, call));
      },
    }),
  );
}
