import { randomUUID } from "node:crypto";
import { type FileWrite, WindlassError } from "@windlass/protocol";
import { createQueue, toWindlassError } from "@windlass/protocol/internal";
import { failureReason } from "../files/file-system.ts";
import { entryAt, isWithin } from "../policy/real-path.ts";
import { sessionsFolders } from "../policy/session-tmp.ts";
import { whyUncovered } from "./coverage.ts";
import { prune } from "./prune.ts";
import { appendLine, type Change, type TurnLine, type Version } from "./records.ts";
import { readPresent } from "./restore.ts";
import { forgetLatest, type Snapshot, takeSnapshot } from "./snapshot.ts";
import type { Store } from "./store.ts";

/**
 * How long after the last command the closing snapshot is taken. By then the model is at work, so nobody waits for the
 * snapshot, and what the user edits until the next command is not taken for the turn's doing.
 */
const IDLE_MS = 100;

/** Records what one scope's turns change: a patch file by file, and commands by a snapshot before and after. */
export class Recorder {
  readonly store: Store;
  readonly #inOrder = createQueue();
  readonly #running = new Set<number>();
  readonly #warnings = new Set<string>();
  #span: { readonly id: string; readonly turnId: string } | undefined;
  #idle: NodeJS.Timeout | undefined;
  /** Set once the workspace is over a limit. Another try would only make the user wait for the same failure. */
  #tooLarge: unknown;
  #hasRecorded = false;

  constructor(store: Store) {
    this.store = store;
  }

  /** Settles once a command may start to change files. It never rejects: without a snapshot, the command still runs. */
  beforeCommand(turnId: string, commandId: number): Promise<void> {
    clearTimeout(this.#idle);
    this.#running.add(commandId);
    return this.#inOrder(async () => {
      if (this.#span?.turnId === turnId) return;
      await this.#closeSpan();
      const span = { id: randomUUID(), turnId };
      if (await this.#record(turnId, span.id, async () => ({ span: span.id, before: await this.#snapshot(true) }))) {
        this.#span = span;
      }
    });
  }

  afterCommand(commandId: number): void {
    if (!this.#running.delete(commandId) || this.#running.size > 0) return;
    const closeIfIdle = async (): Promise<void> => (this.#running.size === 0 ? this.#closeSpan() : undefined);
    this.#idle = setTimeout(() => void this.#inOrder(closeIfIdle), IDLE_MS).unref();
  }

  /** Runs `commit`, and records what it does to the paths of `writes`. */
  aroundPatch<T>(turnId: string, writes: readonly FileWrite[], commit: () => Promise<T>): Promise<T> {
    // The session's temporary files are gone when it ends.
    const temporary = sessionsFolders(this.store.env);
    const paths = writes.map(({ path }) => path).filter((path) => !temporary.some((folder) => isWithin(path, folder)));
    return this.#inOrder(async () => {
      const before = paths.map((path) => this.#keep(path));
      const result = await commit();
      const patch = paths.map((path, at): Change => {
        const versions = [before[at], this.#keep(path)];
        const uncovered = versions.find((version) => typeof version === "string");
        return uncovered
          ? { path, uncovered }
          : { path, before: versions[0] as Version, after: versions[1] as Version };
      });
      await this.#record(turnId, undefined, async () => ({ span: this.#span?.id, patch }));
      return result;
    });
  }

  /** Takes the closing snapshot if it is still due, and gives the warnings since the last time. */
  async endTurn(): Promise<string[]> {
    clearTimeout(this.#idle);
    // A command that goes on running belongs to no later turn, unless the model types into it.
    this.#running.clear();
    if (this.#span) await this.#inOrder(() => this.#closeSpan());
    if (this.#hasRecorded) {
      this.#hasRecorded = false;
      await prune(this.store).catch((error) =>
        this.#warnings.add(`Old snapshots were not removed: ${failureReason(error)}.`),
      );
    }
    const warnings = [...this.#warnings];
    this.#warnings.clear();
    return warnings;
  }

  /** Runs work on the store once nothing is being recorded. */
  whenQuiet<T>(work: () => Promise<T>): Promise<T> {
    return this.#inOrder(() => this.#closeSpan().then(work));
  }

  async #closeSpan(): Promise<void> {
    if (!this.#span) return;
    const { id, turnId } = this.#span;
    await this.#record(turnId, id, async () => ({ span: id, after: await this.#snapshot(false) }));
    this.#span = undefined;
  }

  async #snapshot(isFirstOfPair: boolean): Promise<Snapshot> {
    const { policy, env } = this.store;
    if (isWithin(env.HOME ?? "", policy.cwd))
      throw new WindlassError("output_limit", "the folder holds the whole home folder");
    if (this.#tooLarge) throw this.#tooLarge;
    for (let attempt = 1; ; attempt++) {
      try {
        return await takeSnapshot(this.store, isFirstOfPair);
      } catch (error) {
        const { code } = toWindlassError(error);
        if (isFirstOfPair && (code === "output_limit" || code === "time_limit")) this.#tooLarge = error;
        // Git fails on a file that changes while it is read. If it fails again, a crash may have damaged the index.
        if (code !== "storage" || attempt === 3) throw error;
        if (attempt === 2) forgetLatest(this.store);
      }
    }
  }

  /**
   * Appends a line to a turn's record, or the reason why it could not be made. Says whether the line itself was
   * written.
   */
  async #record(turnId: string, span: string | undefined, line: () => Promise<TurnLine>): Promise<boolean> {
    try {
      appendLine(this.store, turnId, await line());
      this.#hasRecorded = true;
      return true;
    } catch (error) {
      // The session closed while the first snapshot was being taken, so no command ran.
      if (!this.#span && toWindlassError(error).code === "cancelled") return false;
      const gap = failureReason(error).replace(/\.$/, "");
      this.#warnings.add(`Some of the changes in ${this.store.policy.cwd} cannot be undone, because ${gap}.`);
      try {
        appendLine(this.store, turnId, { span, gap });
      } catch {
        // The store cannot be written at all, which the warning has just said.
      }
      return false;
    }
  }

  /** Stores what is at a path now. A string says why it cannot be stored. */
  #keep(path: string): Version | string | undefined {
    try {
      const stats = entryAt(path);
      const uncovered = stats && whyUncovered(this.store.policy, path, stats);
      const present = uncovered ? undefined : readPresent(path);
      this.store.create();
      if (present) this.store.writeBlob(present.bytes);
      return uncovered ?? present?.version;
    } catch (error) {
      return `it could not be stored: ${failureReason(error)}`;
    }
  }
}
