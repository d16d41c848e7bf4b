import { type ModelRequest, type TurnEvent, textOf } from "@windlass/protocol";
import { createScriptedClient, type ScriptedStep } from "../testing/index.ts";

/** The text of a request's messages and results. */
export const textIn = ({ input }: Pick<ModelRequest, "input">) =>
  input.flatMap((item) => ("content" in item ? textOf(item.content, "\n") : [])).join("\n");

/** Who makes a request: `root`, `reviewer`, or the last part of a subagent's name. */
function speaker(request: ModelRequest) {
  if (/^You (decide|review)/.test(request.instructions)) return "reviewer";
  const names = [...textIn(request).matchAll(/You are now the subagent (?:\S*\/)?([^,]+),/g)];
  return names.at(-1)?.[1] ?? "root";
}

/** A model with a script for each speaker, whose last step repeats. */
export function cast(scripts: Record<string, ScriptedStep[]>) {
  const of = (name: string) => client.requests.filter((request) => speaker(request) === name);
  const client = createScriptedClient((request, signal) => {
    const script = scripts[speaker(request)] ?? ["No script"];
    const step = script[Math.min(of(speaker(request)).length, script.length) - 1];
    return typeof step === "function" ? step(request, signal) : step;
  });
  /** What a speaker was last sent. */
  const seenBy = (name: string) => textIn(of(name).at(-1));
  return { client, of, seenBy };
}

/** A response that makes these calls. */
export const calls = (...list) => ({ calls: list });
/** A call of a v2 tool. */
export const v2 = (name: string, input = {}) => ({ namespace: "agents", name, input });
/** A call that starts a v2 agent. */
export const spawn = (task_name: string, more = {}) => v2("spawn_agent", { task_name, message: "Work", ...more });
/** A call that runs a command. */
export const command = (cmd: string, more = {}) => ({ name: "exec_command", input: { cmd, ...more } });
/** A call that asks to run a command outside the sandbox. */
export const escalated = (cmd: string) => command(cmd, { sandbox_permissions: "require_escalated" });
/** A call that adds a file. */
export const addFile = (path: string) => ({
  name: "apply_patch",
  input: `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch`,
});
/** A response that comes only when its request is given up. */
export const hangs: ScriptedStep = (_request, signal) =>
  new Promise((resolve) => signal.addEventListener("abort", () => resolve("Too late")));

/** All events of a turn. */
export async function eventsOf(turn: AsyncIterable<TurnEvent>) {
  const events = [];
  for await (const event of turn) events.push(event);
  return events;
}
