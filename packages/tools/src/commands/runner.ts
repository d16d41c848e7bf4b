import { resolve } from "node:path";
import type { CommandRequest, PreparedCommand, ToolContext, ToolOutput } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { failure } from "../function-tool.ts";
import type { Place } from "../workspace/place.ts";
import { requestAccess } from "./access.ts";
import { Command, INTERRUPT, type Visit } from "./command.ts";
import { namedFolders } from "./named-folders.ts";
import { findPatch } from "./patch-heredoc.ts";
import { MAX_RUNNING, Slots } from "./slots.ts";
import type { ExecArguments, WriteArguments } from "./specs.ts";

/** How many commands are remembered. Past it, the oldest that have ended without being polled are forgotten. */
const MAX_REMEMBERED = 512;
const MIXED_PATCH = "Nothing ran. Send apply_patch and its heredoc alone, and the rest separately.";
const CANCELLED = "The command was cancelled before it started.";

// A resumed conversation remembers the ids of processes that are gone, and those should not name new ones. Runners
// share the count, because a session and its subagents run their commands in one scope.
let nextId = 1000 + Math.floor(Math.random() * 90_000);

/** What the command tools of one session need. */
export interface RunnerOptions {
  readonly place: Place;
  /** Makes shells login shells, unless a call says `login: false`. */
  readonly allowLoginShell?: boolean;
  /** Gets the patch of an `apply_patch` heredoc, and the folder that its paths start from. */
  applyPatch(patch: string, cwd: string, context: ToolContext): Promise<ToolOutput>;
  /** Called before each command starts. */
  onStart(context: ToolContext): void;
  isClosed(): boolean;
}

/** A command that has not ended. */
export interface RunningCommand {
  readonly commandId: number;
  readonly command: string;
}

/** Why a command did not run: it was refused (null), or could not start (-1). */
interface NotRun {
  readonly exitCode: null | -1;
  readonly output: string;
}

const impossible = (output: string): NotRun => ({ exitCode: -1, output });
const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Carries out the calls of the command tools for one session. */
export class Runner {
  readonly #options: RunnerOptions;
  readonly #commands = new Map<number, Command>();
  readonly #slots = new Slots();
  /** The executor's operations that may still start a process. */
  readonly #starting = new Set<Promise<unknown>>();
  #startedThisTurn: number[] = [];
  #warned = false;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  running(): RunningCommand[] {
    const running = [...this.#commands].filter(([, command]) => command.exitCode === undefined);
    return running.map(([commandId, { script }]) => ({ commandId, command: script }));
  }

  async stop(commandId: number): Promise<void> {
    await this.#commands.get(commandId)?.stop();
  }

  async endTurn(cancelled: boolean): Promise<boolean> {
    const { executor, scope } = this.#options.place;
    const commandIds = this.#startedThisTurn;
    this.#startedThisTurn = [];
    if (cancelled && commandIds.length > 0) await executor.stopCommands(scope, { commandIds });
    return commandIds.length > 0 || this.#commands.size > 0;
  }

  /** Waits for the commands that are starting. Their failures go to their own calls. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.#starting);
  }

  async exec(args: ExecArguments, context: ToolContext, canAsk: boolean): Promise<ToolOutput> {
    const { place, allowLoginShell, applyPatch, isClosed } = this.#options;
    const { cmd, workdir, shell } = args;
    if (cmd === "") return failure("Invalid arguments:\ncmd is empty.");
    const found = await findPatch(cmd, resolve(place.facts.cwd, workdir ?? ""));
    if (isClosed()) return failure(CANCELLED);
    const declined = args.request_access && (await requestAccess(place, args, context));
    if (declined) return failure(`The command did not run. ${declined}`);
    const { executor, scope } = place;
    if (typeof found === "object") {
      const { cwd, problem } = await this.#track(
        executor.prepareCommand(scope, { workdir: found.cwd, sandboxed: false }),
      );
      return problem ? failure(problem) : applyPatch(found.patch, cwd, context);
    }

    const commandId = nextId++;
    const confined = scope.mode !== "danger-full-access";
    const wantsSandbox = confined && args.sandbox_permissions !== "require_escalated";
    const prepared = await this.#track(executor.prepareCommand(scope, { workdir, shell, sandboxed: wantsSandbox }));
    const { cwd } = prepared;
    const argv = [prepared.shell, allowLoginShell && args.login !== false ? "-lc" : "-c", cmd];
    const sandboxed = wantsSandbox && !prepared.noSandbox;
    const problem = found ? MIXED_PATCH : prepared.problem;
    let refusal = problem === undefined ? undefined : impossible(problem);
    if (confined && !sandboxed) refusal ??= await this.#askToLeaveSandbox(args, prepared, context);
    const waitMs = clamp(args.yield_time_ms ?? 10_000, 250, 30_000);
    if (!refusal && !(await this.#slots.take(waitMs, context.signal))) {
      const full = impossible(`${MAX_RUNNING} commands are running already. Wait for one, or interrupt it.`);
      refusal = context.signal.aborted ? { exitCode: null, output: CANCELLED } : full;
    }

    await context.emit({ type: "command.started", commandId, command: cmd, argv, cwd });
    const outcome =
      refusal ?? (await this.#start({ commandId, argv, cwd, tty: args.tty === true, sandboxed }, context, canAsk));
    if (!(outcome instanceof Command)) {
      await context.emit({ type: "command.completed", commandId, ...outcome });
      return failure(outcome.output);
    }
    const visiting = this.#visit(outcome, { waitMs, maxTokens: args.max_output_tokens }, context);
    return (await Promise.all([visiting, place.enter(namedFolders(cmd, cwd), context)]))[0];
  }

  async write(args: WriteArguments, context: ToolContext): Promise<ToolOutput> {
    const { session_id: id, chars = "", yield_time_ms: wanted = 0 } = args;
    const command = this.#commands.get(id);
    if (!command) {
      const ids = this.running().map(({ commandId }) => commandId);
      return failure(`No command has the session ID ${id}. Running: ${ids.join(", ") || "none"}.`);
    }
    const { tty, sandboxed } = command.request;
    if (chars && chars !== INTERRUPT && command.exitCode === undefined) {
      if (!tty) return failure("This command's stdin is closed. To send input, run it again with tty: true.");
      // What is typed into an approved shell is a new command, which the user has not seen.
      if (!sandboxed && this.#options.place.scope.mode !== "danger-full-access") {
        const reason = "This command runs outside the sandbox.";
        const input = { command: command.script, chars };
        const outcome = await context.requestApproval({ kind: "tool", name: "write_stdin", input, reason });
        if (!outcome.approved) return failure(`Nothing was typed. ${outcome.reason}`);
      }
    }
    const waitMs = chars ? clamp(wanted, 250, 30_000) : clamp(wanted, 5000, 300_000);
    return this.#visit(command, { chars, waitMs, maxTokens: args.max_output_tokens }, context);
  }

  async #visit(command: Command, visit: Visit, context: ToolContext): Promise<ToolOutput> {
    const result = await command.visit(visit, context);
    if (command.reported) this.#commands.delete(command.request.commandId);
    return result;
  }

  #track<T>(operation: Promise<T>): Promise<T> {
    this.#starting.add(operation);
    return operation.finally(() => this.#starting.delete(operation));
  }

  async #askToLeaveSandbox(
    args: ExecArguments,
    { cwd, shell, noSandbox }: PreparedCommand,
    context: ToolContext,
  ): Promise<NotRun | undefined> {
    let reason = args.justification;
    let refusal = "The command did not run, because it may not leave the sandbox.";
    if (noSandbox) {
      if (!this.#warned) {
        this.#warned = true;
        const message = `${noSandbox.message} Each command needs approval. ${noSandbox.hint ?? ""}`.trim();
        await context.emit({ type: "warning", message });
      }
      reason = "No sandbox can start here, so this would run with your full access.";
      refusal = `${noSandbox.message} Without it a command needs approval, so this one did not run.`;
    }
    const extras = { ...(args.shell && { shell }), ...(reason && { reason }) };
    const outcome = await context.requestApproval({ kind: "command", command: args.cmd, cwd, ...extras });
    return outcome.approved ? undefined : { exitCode: null, output: `${refusal} ${outcome.reason}` };
  }

  /** Starts a command in the slot that was taken for it. */
  async #start(request: CommandRequest, context: ToolContext, canAsk: boolean): Promise<Command | NotRun> {
    const { place, isClosed } = this.#options;
    if (context.signal.aborted || isClosed()) {
      this.#slots.release();
      return { exitCode: null, output: CANCELLED };
    }
    this.#options.onStart(context);
    // The start can wait for a snapshot. If stopping fails here, the call stops the command once it has started.
    const cancel = (): void =>
      void place.executor.stopCommands(place.scope, { commandIds: [request.commandId] }).catch(() => {});
    context.signal.addEventListener("abort", cancel);
    try {
      await this.#track(place.executor.startCommand(place.scope, request));
    } catch (error) {
      this.#slots.release();
      if (context.signal.aborted) return { exitCode: null, output: CANCELLED };
      return impossible(`The command could not start. ${errorMessage(error)}`);
    } finally {
      context.signal.removeEventListener("abort", cancel);
    }
    const command = new Command(place, request, context.secrets, canAsk);
    void command.finished.then(() => this.#slots.release());
    this.#startedThisTurn.push(request.commandId);
    for (const [oldId, old] of this.#commands) {
      if (this.#commands.size < MAX_REMEMBERED) break;
      if (old.exitCode !== undefined) this.#commands.delete(oldId);
    }
    this.#commands.set(request.commandId, command);
    return command;
  }
}
