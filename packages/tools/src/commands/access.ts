import { resolve } from "node:path";
import type { CommandRequest, Obstacle, ToolContext } from "@windlass/protocol";
import { createQueue, errorMessage, type Queue } from "@windlass/protocol/internal";
import { readOne } from "../files/read-result.ts";
import type { Place } from "../workspace/place.ts";
import type { ExecArguments } from "./specs.ts";

/** Errors stand at the end of a command's output. */
const EXAMINED_CHARACTERS = 16 * 1024;

/** Commands that run at once all hear of a host, and take turns so that the user is asked about it once. */
const turns = new WeakMap<Place, Queue>();

/** Asks the user about a host that a running command is trying to reach. */
export function askAboutHost(place: Place, host: string, context: ToolContext): Promise<void> {
  const queue = turns.get(place) ?? createQueue();
  turns.set(place, queue);
  return queue(async () => {
    const { executor, scope } = place;
    if ((await executor.checkHost(scope, { host })).state !== "waiting") return;
    // The command has started, so a deferred answer must not make the call run again.
    const outcome = await context.requestApproval({ kind: "host", host }, { restart: false });
    await executor.answerHost(scope, { host, allowed: outcome.approved });
  });
}

/** Asks the user for what a call names in `request_access`. If it cannot be had, this gives the reason. */
export async function requestAccess(
  place: Place,
  args: ExecArguments,
  context: ToolContext,
): Promise<string | undefined> {
  const { request_access: access = "", justification: reason, workdir = "" } = args;
  const requestApproval: ToolContext["requestApproval"] = (request) =>
    context.requestApproval({ ...request, ...(reason && { reason }) });
  if (!/^[/~.]/.test(access)) {
    const { executor, scope } = place;
    // Models often give the whole URL.
    const asked = /^https?:\/\//.test(access) && URL.canParse(access) ? new URL(access).host : access;
    const { host, state } = await executor.checkHost(scope, { host: asked });
    const outcome = state === "allowed" ? { approved: true as const } : await requestApproval({ kind: "host", host });
    if (state !== "allowed") await executor.answerHost(scope, { host, allowed: outcome.approved });
    return outcome.approved ? undefined : outcome.reason;
  }
  const path = access.startsWith("~") ? access : resolve(place.facts.cwd, workdir, access);
  const result = await readOne(place, path, 0, { requestApproval });
  return result.kind === "denied" ? result.reason : undefined;
}

/** Tells the model what the sandbox has blocked for one command, and how to ask for it. Each note is given once. */
export class Obstacles {
  readonly #place: Place;
  readonly #request: CommandRequest;
  readonly #canAsk: boolean;
  readonly #told = new Set<string>();

  constructor(place: Place, request: CommandRequest, canAsk: boolean) {
    this.#place = place;
    this.#request = request;
    this.#canAsk = canAsk;
  }

  /** The lines for a result, given the command's new output. */
  async describe(output: string, exitCode: number | undefined): Promise<string[]> {
    const { executor, scope } = this.#place;
    const { argv, cwd } = this.#request;
    const report = { command: argv.at(-1) ?? "", cwd, output: output.slice(-EXAMINED_CHARACTERS), exitCode };
    // The command has run, so its result must reach the model whatever happens here.
    const obstacles = await executor
      .explainCommand(scope, report)
      .catch((error): Obstacle[] => [{ text: `Whether it hid anything could not be checked: ${errorMessage(error)}` }]);
    const lines = obstacles.map(({ text, access }) => {
      const advice = this.#canAsk
        ? ` To ask the user for it, run the command again with request_access ${JSON.stringify(access)}.`
        : " Approvals are off, so only the user's settings can open it.";
      return `Sandbox: ${text.replace(/\s/g, " ")}${access === undefined ? "" : advice}`;
    });
    return lines.filter((line) => !this.#told.has(line) && this.#told.add(line));
  }
}
