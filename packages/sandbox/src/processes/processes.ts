import { type Environment, WindlassError } from "@windlass/protocol";
import { createQueue, errorMessage } from "@windlass/protocol/internal";
import type { Policy } from "../policy/policy.ts";
import { LayoutCache } from "../sandbox/layout.ts";
import { findProgram } from "../sandbox/programs.ts";
import type { Launch, Sandbox } from "../sandbox/sandbox.ts";
import type { Scratch } from "../sandbox/scratch.ts";
import { startSandbox } from "../sandbox/start.ts";
import { Watchdog } from "../sandbox/watchdog.ts";
import { type Channel, type Child, closeChannel, startChild } from "./child.ts";
import { PipePool } from "./pipes.ts";
import { endProcesses } from "./process-tree.ts";
import { openTerminal, type Terminal } from "./terminal.ts";

/** A command to start. */
export interface ProcessRequest {
  readonly id: number;
  readonly launch: Launch;
  readonly tty: boolean;
  readonly policy: Policy;
  /** Nothing, to run it unconfined. */
  readonly sandbox: Sandbox | undefined;
  readonly onOutput: (bytes: Buffer) => void;
}

/** Starts a session's processes, and ends them together with whatever they left behind. */
export class Processes {
  readonly #env: Environment;
  /** The variable that marks this session's processes. Its name is unique, so sessions can run inside sessions. */
  readonly #mark = `WINDLASS_COMMAND_${Math.random().toString(16).slice(2).toUpperCase()}`;
  readonly #pipes = new PipePool();
  readonly #layouts: LayoutCache;
  readonly #running = new Map<number, { readonly child: Child; readonly supervised: boolean }>();
  readonly #connected = new Set<Child>();
  /** The commands outside a process namespace whose groups may still have members, by group. */
  readonly #groups = new Map<number, number>();
  readonly #scratch: Scratch;
  readonly #starts = createQueue();
  #sandbox: Sandbox | undefined;
  /** Set once a command has run outside a process namespace. */
  #watchdog: Watchdog | undefined;

  /** The caller closes `scratch`, after this. */
  constructor(env: Environment, scratch: Scratch) {
    this.#env = env;
    this.#scratch = scratch;
    this.#layouts = new LayoutCache(env, scratch, () => this.#hasConfinedProcesses());
  }

  /** Anything may have changed in the workspace since the last command. */
  expectChanges(): void {
    this.#layouts.invalidate();
  }

  /**
   * Disables the hooks and settings that commands have added to Git folders, and gives the warnings since the last
   * call.
   */
  async checkRepositories(): Promise<string[]> {
    try {
      await this.#layouts.check(true);
      return this.#layouts.takeWarnings();
    } catch (error) {
      const warning = `The workspace could not be checked for new Git hooks and settings: ${errorMessage(error)}`;
      return [...this.#layouts.takeWarnings(), warning];
    }
  }

  /**
   * The session's sandbox, started on first use and again if a command has ended it, or why this machine has none. Any
   * other failure rejects. No failure is remembered.
   */
  sandbox(policy: Policy): Promise<Sandbox | WindlassError> {
    return this.#starts(async () => {
      if (this.#sandbox?.isAlive()) return this.#sandbox;
      await this.#sandbox?.close();
      try {
        this.#sandbox = await startSandbox(this.#env, policy, this.#scratch);
        return this.#sandbox;
      } catch (error) {
        if (error instanceof WindlassError && error.code === "sandbox_unavailable") return error;
        throw error;
      }
    });
  }

  async start(request: ProcessRequest): Promise<{ finished: Promise<number>; terminal: Terminal | undefined }> {
    const { id, policy, sandbox, tty } = request;
    // An approved `git commit` must not run a hook that a sandboxed command has left.
    if (!sandbox) await this.#layouts.check(true);
    const mkfifo = (): string | undefined => findProgram("mkfifo", this.#env, policy);
    const channel: Channel = tty
      ? { terminal: openTerminal() }
      : { pipe: await this.#pipes.take(mkfifo, () => this.#scratch.folder("")) };
    const env = { ...request.launch.env, [this.#mark]: `${id}.` };
    const plain = { ...request.launch, env, terminal: channel.terminal?.path };
    let handedOver = false;
    const spawn = async (launch: Launch): Promise<{ child: Child; supervised: boolean }> => {
      const supervised = launch.supervised === true;
      if (!supervised) this.#watchdog = this.#scratch.guardedBy(Watchdog);
      handedOver = true;
      const child = await startChild(channel, launch, request.onOutput);
      if (!supervised) {
        this.#watchdog?.watch(child.pid);
        this.#groups.set(child.pid, id);
      }
      this.#running.set(id, { child, supervised });
      return { child, supervised };
    };
    const starting = sandbox
      ? this.#layouts.use(policy, (layout) => sandbox.confine(policy, layout, plain, spawn))
      : spawn(plain);
    const { child, supervised } = await starting.finally(() => handedOver || closeChannel(channel));

    this.#connected.add(child);
    void child.closed.then(() => this.#connected.delete(child));
    const finished = child.finished.finally(async () => {
      this.#running.delete(id);
      if (!supervised && !this.#watchdog?.groups().includes(child.pid)) this.#groups.delete(child.pid);
      if (!sandbox) this.expectChanges();
      // A check that fails is made again before the next command and at the end of the turn, which report it.
      else await this.#layouts.check(/git\b/.test(request.launch.argv.join())).catch(() => {});
    });
    return { finished, terminal: channel.terminal };
  }

  /** A command that has only just started may not have reached the sandbox yet. */
  #hasConfinedProcesses(): boolean {
    return [...this.#running.values()].some(({ supervised }) => supervised) || this.#sandbox?.hasProcesses() === true;
  }

  /** Ends these commands, or all, with every process that they started. */
  async end(ids?: readonly number[]): Promise<void> {
    const isChosen = (id: number | undefined): boolean => !ids || ids.includes(id ?? 0);
    const running = [...this.#running].filter(([id]) => isChosen(id)).map(([, command]) => command);
    const lingering = this.#watchdog?.groups().filter((group) => isChosen(this.#groups.get(group))) ?? [];
    const supervisors = running.filter(({ supervised }) => supervised).map(({ child }) => child.pid);
    const marks = ids?.map((id) => `${this.#mark}=${id}.`) ?? [`${this.#mark}=`];
    await endProcesses({ groups: [...supervisors, ...lingering], marks, supervisors });
  }

  async close(): Promise<void> {
    try {
      // Where only the namespaces ran commands and all have exited, ending the namespaces ends what is left.
      if (this.#watchdog || this.#connected.size > 0) await this.end();
    } finally {
      await this.#starts(() => this.#sandbox?.close());
      for (const child of this.#connected) child.disconnect();
      this.#pipes.close();
    }
    await this.#layouts.check(true);
  }
}
