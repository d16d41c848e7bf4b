import { type Environment, WindlassError } from "@windlass/protocol";
import { toWindlassError } from "@windlass/protocol/internal";
import type { Policy } from "../policy/policy.ts";
import { LayoutCache } from "../sandbox/layout.ts";
import { findProgram } from "../sandbox/programs.ts";
import type { Launch, Sandbox } from "../sandbox/sandbox.ts";
import { startSandbox } from "../sandbox/start.ts";
import { Watchdog } from "../sandbox/watchdog.ts";
import { type Child, startChild } from "./child.ts";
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
  #sandbox: Promise<Sandbox | WindlassError> | undefined;
  #watchdog: Watchdog | undefined;

  constructor(env: Environment) {
    this.#env = env;
    this.#layouts = new LayoutCache(env);
  }

  /** Anything may have changed in the workspace since the last command. */
  expectChanges(): void {
    this.#layouts.invalidate();
  }

  /** The `.git` entries that a sandboxed command may have made since the last call. */
  takeNewGitEntries(): Promise<string[]> {
    return this.#layouts.takeNewGitEntries();
  }

  /** The session's sandbox, started on first use and again if a command has ended it, or why there is none. */
  sandbox(policy: Policy): Promise<Sandbox | WindlassError> {
    this.#sandbox = Promise.resolve(this.#sandbox).then(async (last) => {
      if (last instanceof WindlassError || last?.isAlive()) return last;
      await last?.close();
      const starting = startSandbox(this.#env, policy).catch(toWindlassError);
      // The first scan overlaps the start. If it fails, it fails again for the command.
      this.#layouts.get(policy).catch(() => {});
      return starting;
    });
    return this.#sandbox;
  }

  async start(request: ProcessRequest): Promise<{ finished: Promise<number>; terminal: Terminal | undefined }> {
    const { id, policy, sandbox, tty } = request;
    const confine = await sandbox?.prepare(policy, await this.#layouts.get(policy));
    const mkfifo = (): string | undefined => findProgram("mkfifo", this.#env, policy);
    const channel = tty ? { terminal: openTerminal() } : { pipe: await this.#pipes.take(mkfifo) };
    const env = { ...request.launch.env, [this.#mark]: `${id}.` };
    const plain = { ...request.launch, env, terminal: channel.terminal?.path };
    const launch = confine ? confine(plain) : plain;
    const supervised = launch.supervised === true;
    if (!supervised) this.#watchdog ??= new Watchdog();
    const child = await startChild(channel, launch, request.onOutput);

    if (!supervised) {
      this.#watchdog?.watch(child.pid);
      this.#groups.set(child.pid, id);
    }
    this.#running.set(id, { child, supervised });
    this.#connected.add(child);
    void child.closed.then(() => this.#connected.delete(child));
    const finished = child.finished.finally(() => {
      this.#running.delete(id);
      if (!sandbox) this.expectChanges();
      if (!supervised && !this.#watchdog?.groups().includes(child.pid)) this.#groups.delete(child.pid);
    });
    return { finished, terminal: channel.terminal };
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
    // Where only the namespaces ran commands and all have exited, ending the namespaces ends what is left.
    if (this.#watchdog || this.#connected.size > 0) await this.end();
    const sandbox = await this.#sandbox;
    await Promise.all([sandbox instanceof WindlassError || sandbox?.close(), this.#watchdog?.close()]);
    for (const child of this.#connected) child.disconnect();
    this.#pipes.close();
  }
}
