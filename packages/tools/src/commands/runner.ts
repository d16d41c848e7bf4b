import { resolve } from "node:path";
import { type ToolContext, type ToolOutput, toolOutput, WindlassError } from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import type { Policy } from "@windlass/sandbox";
import type { Sandbox } from "@windlass/sandbox/internal";
import { commandEnvironment, defaultShell, entryAt, namedShell, Processes, realPath } from "@windlass/sandbox/internal";
import { type ExecArguments, parseArguments } from "./arguments.ts";
import { Command, INTERRUPT, type Visit } from "./command.ts";
import type { CommandsOptions } from "./options.ts";
import { findPatch } from "./patch-heredoc.ts";
import { Transcript } from "./transcript.ts";

const MAX_RUNNING = 64;

/** One call of `exec_command`. */
interface Call {
  readonly id: number;
  readonly args: ExecArguments;
  readonly argv: readonly [shell: string, flag: string, script: string];
  readonly cwd: string;
  readonly policy: Policy;
  readonly context: ToolContext;
}

/** Why a command did not run: it was refused (null), or could not start (-1). */
interface NotRun {
  readonly exitCode: null | -1;
  readonly output: string;
}

/** How a command may run. */
type Permit = { readonly sandbox: Sandbox | undefined } | NotRun;

const failure = (content: string): ToolOutput => toolOutput({ content, isError: true });
const impossible = (output: string): NotRun => ({ exitCode: -1, output });
const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** Carries out the calls of the command tools for one session. */
export class Runner {
  readonly #options: CommandsOptions;
  readonly #isClosed: () => boolean;
  readonly #processes: Processes;
  readonly #commands = new Map<number, Command>();
  readonly #starting = new Set<Promise<unknown>>();
  #startedThisTurn: number[] = [];
  // A resumed conversation remembers the ids of processes that are gone, and those should not name new ones.
  #nextId = 1000 + Math.floor(Math.random() * 90_000);
  #warned = false;

  constructor(options: CommandsOptions, isClosed: () => boolean) {
    this.#options = options;
    this.#isClosed = isClosed;
    this.#processes = new Processes(options.env);
  }

  startTurn(): void {
    this.#processes.expectChanges();
  }

  async endTurn(cancelled: boolean): Promise<string[]> {
    const ids = this.#startedThisTurn;
    this.#startedThisTurn = [];
    if (cancelled && ids.length > 0) await this.#processes.end(ids);
    return ids.length > 0 || this.#commands.size > 0 ? this.#processes.takeNewGitEntries() : [];
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#starting);
    await this.#processes.close();
  }

  async exec(input: unknown, context: ToolContext): Promise<ToolOutput> {
    const args = parseArguments("exec", input);
    if (typeof args === "string") return failure(args);
    const { env, allowLoginShell, applyPatch } = this.#options;
    const policy = this.#options.policy();
    const cwd = realPath(resolve(policy.cwd, args.workdir ?? ""));
    const found = await findPatch(args.cmd, cwd);
    const notFolder = (path: string): string => `The working directory ${path} is not a folder.`;
    if (typeof found === "object") {
      if (!entryAt(realPath(found.cwd))?.isDirectory()) return failure(notFolder(found.cwd));
      return applyPatch(found.patch, found.cwd, context);
    }

    const id = this.#nextId++;
    const shell = args.shell ? namedShell(args.shell, env, policy) : defaultShell(env, policy);
    const argv = [shell ?? args.shell ?? "", allowLoginShell && args.login !== false ? "-lc" : "-c", args.cmd] as const;
    const call: Call = { id, args, argv, cwd, policy, context };
    let permit: Permit;
    if (found) permit = impossible("Nothing ran. Send apply_patch and its heredoc alone, and the rest separately.");
    else if (!shell) permit = impossible(`The shell ${args.shell} was not found outside the writable folders.`);
    else if (!entryAt(cwd)?.isDirectory()) permit = impossible(notFolder(cwd));
    else permit = await this.#permit(call);

    await context.emit({ type: "command.started", commandId: id, command: args.cmd, argv, cwd });
    const outcome = "sandbox" in permit ? await this.#tryStart(call, permit.sandbox) : permit;
    if (outcome instanceof Command) {
      const waitMs = clamp(args.yield_time_ms ?? 10_000, 250, 30_000);
      return this.#visit(outcome, { waitMs, maxTokens: args.max_output_tokens }, context);
    }
    await context.emit({ type: "command.completed", commandId: id, ...outcome });
    return failure(outcome.output);
  }

  async write(input: unknown, context: ToolContext): Promise<ToolOutput> {
    const args = parseArguments("write", input);
    if (typeof args === "string") return failure(args);
    const { session_id: id, chars, yield_time_ms: wanted = 0 } = args;
    const command = this.#commands.get(id);
    if (!command) {
      return failure(`No command has the session ID ${id}. Running: ${this.#runningIds().join(", ") || "none"}.`);
    }
    const { terminal, sandboxed, script } = command.started;
    if (chars && chars !== INTERRUPT && command.exitCode === undefined) {
      if (!terminal) return failure("This command's stdin is closed. To send input, run it again with tty: true.");
      // What is typed into an approved shell is a new command, which the user has not seen.
      if (!sandboxed && this.#options.policy().mode !== "danger-full-access") {
        const reason = "This command runs outside the sandbox.";
        const input = { command: script, chars };
        const outcome = await context.requestApproval({ kind: "tool", name: "write_stdin", input, reason });
        if (!outcome.approved) return failure(`Nothing was typed. ${outcome.reason}`);
      }
    }
    const waitMs = chars ? clamp(wanted, 250, 30_000) : clamp(wanted, 5000, 300_000);
    return this.#visit(command, { chars, waitMs, maxTokens: args.max_output_tokens }, context);
  }

  async #visit(command: Command, visit: Visit, context: ToolContext): Promise<ToolOutput> {
    const result = await command.visit(visit, context);
    if (command.reported) this.#commands.delete(command.started.id);
    return result;
  }

  #runningIds(): number[] {
    return [...this.#commands].filter(([, command]) => command.exitCode === undefined).map(([id]) => id);
  }

  async #permit({ args, argv, cwd, policy, context }: Call): Promise<Permit> {
    // A closed session starts no sandbox, and #tryStart refuses the command.
    if (policy.mode === "danger-full-access" || this.#isClosed()) return { sandbox: undefined };
    let reason = args.justification;
    let refusal = "The command did not run, because it may not leave the sandbox.";
    if (args.sandbox_permissions !== "require_escalated") {
      const sandbox = await this.#processes.sandbox(policy);
      if (!(sandbox instanceof WindlassError)) return { sandbox };
      if (!this.#warned) {
        this.#warned = true;
        const message = `${sandbox.message} Each command needs approval. ${sandbox.hint ?? ""}`.trim();
        await context.emit({ type: "warning", message });
      }
      reason = "No sandbox can start here, so this would run with your full access.";
      refusal = `${sandbox.message} Without it a command needs approval, so this one did not run.`;
    }
    const extras = { ...(args.shell && { shell: argv[0] }), ...(reason && { reason }) };
    const outcome = await context.requestApproval({ kind: "command", command: args.cmd, cwd, ...extras });
    return outcome.approved ? { sandbox: undefined } : { exitCode: null, output: `${refusal} ${outcome.reason}` };
  }

  async #tryStart(call: Call, sandbox: Sandbox | undefined): Promise<Command | NotRun> {
    if (call.context.signal.aborted || this.#isClosed()) {
      return { exitCode: null, output: "The command was cancelled before it started." };
    }
    if (this.#runningIds().length + this.#starting.size >= MAX_RUNNING) {
      return impossible(`${MAX_RUNNING} commands are running already. Wait for one, or interrupt it.`);
    }
    const starting = this.#start(call, sandbox);
    this.#starting.add(starting);
    try {
      return await starting;
    } catch (error) {
      const tooLong = (error as NodeJS.ErrnoException).code === "E2BIG";
      const why = tooLong ? "It is longer than the system allows. Put it in a file first." : errorMessage(error);
      return impossible(`The command could not start. ${why}`);
    } finally {
      this.#starting.delete(starting);
    }
  }

  async #start({ id, args, argv, cwd, policy, context }: Call, sandbox: Sandbox | undefined): Promise<Command> {
    const { env, environmentPolicy = {} } = this.#options;
    const transcript = new Transcript(id, context.secrets);
    const launch = { argv, cwd, env: { ...commandEnvironment(env, environmentPolicy, context.secrets), PWD: cwd } };
    const onOutput = (bytes: Buffer): void => transcript.push(bytes);
    const child = await this.#processes.start({ id, launch, tty: args.tty === true, policy, sandbox, onOutput });
    const stop = (): Promise<void> => this.#processes.end([id]);
    const command = new Command({ ...child, id, script: args.cmd, sandboxed: sandbox !== undefined, transcript, stop });
    this.#startedThisTurn.push(id);
    // Commands that ended and were never asked about make room, oldest first.
    for (const [oldId, old] of this.#commands) {
      if (this.#commands.size >= MAX_RUNNING && old.exitCode !== undefined) this.#commands.delete(oldId);
    }
    this.#commands.set(id, command);
    return command;
  }
}
