import { resolve } from "node:path";
import {
  type CommandOutput,
  type CommandReport,
  type CommandRequest,
  type Environment,
  type EnvironmentPolicy,
  type Obstacle,
  type PreparedCommand,
  type SecretMask,
  WindlassError,
} from "@windlass/protocol";
import { errorMessage } from "@windlass/protocol/internal";
import { errorCode } from "../files/file-system.ts";
import { storedSpelling } from "../files/spelling.ts";
import type { Gateway } from "../network/gateway.ts";
import { mayDownload, networkObstacles, QUIET_CLIENTS } from "../network/symptoms.ts";
import type { Policy } from "../policy/policy.ts";
import { entryAt, realPath } from "../policy/real-path.ts";
import { commandEnvironment } from "../processes/environment.ts";
import { Processes } from "../processes/processes.ts";
import { defaultShell, namedShell } from "../processes/shell.ts";
import { type Terminal, typeInto } from "../processes/terminal.ts";
import type { Scratch } from "../sandbox/scratch.ts";
import { hiddenPaths } from "./explain.ts";
import { OutputQueue } from "./output-queue.ts";

/** The commands of one scope, from their start until their last output has been read. */
export class LocalCommands {
  readonly processes: Processes;
  readonly #env: Environment;
  readonly #scratch: Scratch;
  readonly #secrets: SecretMask;
  readonly #started = new Map<number, { readonly output: OutputQueue; readonly terminal: Terminal | undefined }>();

  /** The output of the running commands whose connections go through the gateway. */
  readonly #online = new Set<OutputQueue>();
  #gateway: Gateway | undefined;

  constructor(env: Environment, secrets: SecretMask, scratch: Scratch) {
    this.processes = new Processes(env, scratch);
    this.#scratch = scratch;
    this.#env = env;
    this.#secrets = secrets;
  }

  async prepare(
    policy: Policy,
    request: { readonly workdir?: string; readonly shell?: string; readonly sandboxed: boolean },
  ): Promise<PreparedCommand> {
    const cwd = realPath(storedSpelling(policy.locate(resolve(policy.cwd, request.workdir ?? ""))));
    const shell = request.shell ? namedShell(request.shell, this.#env, policy) : defaultShell(this.#env, policy);
    if (!shell) {
      const problem = `The shell ${request.shell} was not found outside the writable folders.`;
      return { cwd, shell: request.shell ?? "", problem };
    }
    if (!entryAt(cwd)?.isDirectory()) return { cwd, shell, problem: `The working directory ${cwd} is not a folder.` };
    if (request.sandboxed && cwd !== realPath("/tmp") && policy.ruleFor(cwd) !== "readable") {
      return {
        cwd,
        shell,
        problem: `The working directory ${cwd} is hidden from commands. Use request_access to ask for it.`,
      };
    }
    const sandbox = request.sandboxed ? await this.processes.sandbox(policy) : undefined;
    if (!(sandbox instanceof WindlassError)) return { cwd, shell };
    return { cwd, shell, noSandbox: { message: sandbox.message, ...(sandbox.hint && { hint: sandbox.hint }) } };
  }

  async start(policy: Policy, filter: EnvironmentPolicy, request: CommandRequest): Promise<void> {
    const { commandId: id, argv, cwd, tty } = request;
    const sandbox = request.sandboxed ? await this.processes.sandbox(policy) : undefined;
    if (sandbox instanceof WindlassError) throw sandbox;
    const output = new OutputQueue();
    const onOutput = (bytes: Buffer): void => output.push(bytes);
    try {
      const inherited = commandEnvironment(this.#env, filter, this.#secrets);
      const offline = sandbox !== undefined && !policy.networkAccess;
      const hasHosts = policy.allowedHosts.length > 0 || this.#gateway?.hasApprovedHosts;
      const online = offline && (hasHosts || mayDownload(argv.at(-1) ?? ""));
      const proxy = online ? await (await this.gateway()).open(sandbox, policy.allowedHosts) : {};
      const launch = { argv, cwd, env: { ...(offline && QUIET_CLIENTS), ...inherited, ...proxy, PWD: cwd } };
      if (online) this.#online.add(output);
      const { finished, terminal } = await this.processes.start({ id, launch, tty, policy, sandbox, onOutput });
      this.#started.set(id, { output, terminal });
      const lost = (error: unknown): number => {
        output.push(Buffer.from(`\nThe command's process was lost: ${errorMessage(error)}\n`));
        return -1;
      };
      void finished.catch(lost).then((exitCode) => {
        this.#online.delete(output);
        if (this.#online.size === 0) this.#gateway?.dropQuestions();
        output.end(exitCode);
      });
    } catch (cause) {
      this.#online.delete(output);
      if (errorCode(cause) !== "E2BIG") throw cause;
      throw new WindlassError("tool_failed", "It is longer than the system allows. Put it in a file first.", { cause });
    }
  }

  async read(commandId: number): Promise<CommandOutput> {
    const command = this.#started.get(commandId);
    if (!command) throw new WindlassError("not_found", `No command has the id ${commandId}.`);
    const output = await command.output.take();
    if (output.exitCode !== undefined) this.#started.delete(commandId);
    return output;
  }

  explain(policy: Policy, report: CommandReport): Obstacle[] {
    const refused = this.#gateway?.takeRefusals() ?? [];
    const network = refused.length > 0 || policy.networkAccess ? refused : networkObstacles(report);
    return [...network, ...hiddenPaths(policy, report, this.#env, this.#scratch.existing)];
  }

  /** The way to allowed hosts. It is loaded on first use. */
  async gateway(): Promise<Gateway> {
    const { Gateway } = await import("../network/gateway.ts");
    const ask = (host: string): boolean => {
      // The proxy cannot tell which command made a connection, so the first command that a call waits on asks the user.
      for (const output of this.#online) output.askAbout(host);
      return this.#online.size > 0;
    };
    this.#gateway ??= new Gateway({ env: this.#env, ask });
    return this.#gateway;
  }

  /** Ends every command and connection. */
  close(): Promise<void> {
    return this.processes.close().finally(() => this.#gateway?.close());
  }

  /** Gives the number of bytes that were typed. A command that has ended takes none. */
  write(commandId: number, bytes: Buffer): number {
    const terminal = this.#started.get(commandId)?.terminal;
    return terminal ? typeInto(terminal, bytes) : 0;
  }
}
