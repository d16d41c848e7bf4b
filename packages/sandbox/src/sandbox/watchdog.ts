import { spawn } from "node:child_process";
import type { Socket } from "node:net";
import { sendSignal } from "./signal.ts";

const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done';
const PRUNE_EVERY_MS = 1000;

/** Ends process groups when this process dies, even by SIGKILL: a shell waits for its input to close. */
export class Watchdog {
  readonly #groups = new Set<number>();
  readonly #shell = spawn("/bin/sh", ["-c", SCRIPT], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  readonly #ended = new Promise((resolve) => this.#shell.on("error", resolve).on("exit", resolve));
  // The id of a group that has emptied can pass to a stranger.
  readonly #pruning = setInterval(() => this.groups(), PRUNE_EVERY_MS).unref();

  constructor() {
    this.#shell.unref();
    (this.#shell.stdin as Socket).on("error", () => {}).unref();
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

  /** Ends the groups that are still watched. */
  async close(): Promise<void> {
    clearInterval(this.#pruning);
    this.groups();
    this.#shell.ref();
    this.#shell.stdin.end();
    await this.#ended;
  }

  #report(): void {
    this.#shell.stdin.write(`${[...this.#groups].join(" ")}\n`);
  }
}
