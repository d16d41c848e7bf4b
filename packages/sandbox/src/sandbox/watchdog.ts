import type { ChildProcess } from "node:child_process";
import type { Socket } from "node:net";
import { outOfResources } from "./failures.ts";
import { sendSignal } from "./signal.ts";
import { spawnProgram } from "./spawn.ts";

const SCRIPT = `while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for attempt in 1 2 3; do rm -rf -- "$0" && break; chmod -R u+rwX -- "$0"; done`;
const PRUNE_EVERY_MS = 1000;

/**
 * Ends process groups and removes a folder when this process dies, even by SIGKILL: a shell waits for its input to
 * close.
 */
export class Watchdog {
  readonly #groups = new Set<number>();
  readonly #shell: ChildProcess;
  readonly #input: Socket;
  readonly #ended: Promise<unknown>;
  readonly #pruning: NodeJS.Timeout;

  constructor(folder: string, path: string) {
    const options = { env: { PATH: path }, detached: true };
    this.#shell = spawnProgram(["/bin/sh", "-c", SCRIPT, folder], { ...options, stdio: ["pipe", "ignore", "ignore"] });
    this.#ended = new Promise((resolve) => this.#shell.on("error", resolve).on("exit", resolve));
    if (this.#shell.pid === undefined) throw outOfResources("a shell could not be started");
    this.#shell.unref();
    // Writing fails only if someone has killed the shell, and the session ends its own processes too.
    this.#input = (this.#shell.stdin as Socket).on("error", () => {});
    this.#input.unref?.();
    // Once a process group is empty, its id can be reused by an unrelated process.
    this.#pruning = setInterval(() => this.groups(), PRUNE_EVERY_MS).unref();
  }

  watch(group: number): void {
    this.#groups.add(group);
    this.#report();
  }

  forget(group: number): void {
    this.#groups.delete(group);
    this.#report();
  }

  /** The watched groups that still have a process. The others are forgotten. */
  groups(): number[] {
    const before = this.#groups.size;
    for (const group of this.#groups) if (!sendSignal(-group, 0)) this.#groups.delete(group);
    if (this.#groups.size < before) this.#report();
    return [...this.#groups];
  }

  /** Ends the groups that are still watched, and removes the folder. */
  async close(): Promise<void> {
    clearInterval(this.#pruning);
    this.groups();
    this.#shell.ref();
    this.#input.end();
    await this.#ended;
  }

  #report(): void {
    this.#input.write(`${[...this.#groups].join(" ")}\n`);
  }
}
