import { setTimeout as delay } from "node:timers/promises";
import type { CommandRequest, SecretMask, ToolContext, ToolOutput } from "@windlass/protocol";
import { createQueue, errorMessage } from "@windlass/protocol/internal";
import type { Place } from "../workspace/place.ts";
import { askAboutHost, Obstacles } from "./access.ts";
import { CommandLog } from "./command-log.ts";
import { pause } from "./pause.ts";
import { commandResult } from "./result.ts";

/** What one call asks of a command. */
export interface Visit {
  readonly waitMs: number;
  readonly maxTokens: number | undefined;
  readonly chars?: string;
}

/** Ctrl-C. */
export const INTERRUPT = "\u0003";

/** A terminal takes a few kilobytes at a time, so long input is offered in pieces. */
const TYPED_AT_ONCE = 16 * 1024;

/** A command from its start until a call has reported its end. The calls that wait on it take turns. */
export class Command {
  readonly request: CommandRequest;
  /** Settles at its end, and never rejects. */
  readonly finished: Promise<void>;
  exitCode: number | undefined;
  /** Its end has been reported. */
  reported = false;
  readonly #place: Place;
  readonly #log: CommandLog;
  readonly #obstacles: Obstacles | undefined;
  readonly #calls = createQueue();
  /** The hosts that it waits to reach. */
  readonly #hosts: string[] = [];
  /** Wakes the call that waits, at its end or for a host. */
  #wake: (() => void) | undefined;

  /** Follows a command that the executor has started. */
  constructor(place: Place, request: CommandRequest, secrets: SecretMask, canAsk: boolean) {
    this.request = request;
    this.#place = place;
    this.#obstacles = request.sandboxed ? new Obstacles(place, request, canAsk) : undefined;
    this.#log = new CommandLog(request.commandId, secrets);
    this.finished = this.#follow().then((exitCode) => {
      this.#log.end();
      this.exitCode = exitCode;
      this.#wake?.();
    });
  }

  /** What the shell was given to run. */
  get script(): string {
    return this.request.argv.at(-1) ?? "";
  }

  /** Ends it with all its children. */
  async stop(): Promise<void> {
    const { executor, scope } = this.#place;
    await executor.stopCommands(scope, { commandIds: [this.request.commandId] });
    // A program that runs as another user, as under sudo, cannot be stopped.
    await Promise.race([this.finished, delay(2000, undefined, { ref: false })]);
  }

  /** Types, waits for the end or the time limit, and reports what is new. An aborted call stops the command. */
  visit({ waitMs, maxTokens, chars = "" }: Visit, context: ToolContext): Promise<ToolOutput> {
    return this.#calls(async () => {
      const id = this.request.commandId;
      const began = performance.now();
      const waited = await this.#log.stream(context, this.#wait(chars, began + waitMs, context));
      const { exitCode } = this;
      const seconds = (performance.now() - began) / 1000;
      const output = this.#log.takeUnread();
      const notes = (!waited.aborted && (await this.#obstacles?.describe(output.masked.text, exitCode))) || [];
      const progress = { ...waited, id, exitCode, seconds, output, notes };
      await this.#log.flush(context);
      if (exitCode !== undefined && !this.reported) {
        this.reported = true;
        await context.emit({ type: "command.completed", commandId: id, exitCode, output: this.#log.whole() });
      }
      return commandResult(progress, context, maxTokens);
    });
  }

  /** Reads output until the command ends, also between calls, and gives the exit code. */
  async #follow(): Promise<number> {
    const { commandId } = this.request;
    try {
      for (;;) {
        const output = await this.#place.executor.readOutput(this.#place.scope, { commandId });
        this.#log.push(output);
        if (output.hosts && this.#hosts.push(...output.hosts)) this.#wake?.();
        if (output.exitCode !== undefined) return output.exitCode;
      }
    } catch (error) {
      this.#log.push({
        text: `\nThe command's outcome is unknown, because the executor failed: ${errorMessage(error)}\n`,
      });
      return -1;
    }
  }

  /** Types text, waiting while the terminal is full and `keepTrying` holds. Gives the number of bytes left over. */
  async #type(text: string, keepTrying: () => boolean): Promise<number> {
    const { executor, scope } = this.#place;
    let rest = Buffer.from(text);
    while (rest.length > 0 && keepTrying()) {
      const base64 = rest.toString("base64", 0, TYPED_AT_ONCE);
      const { written } = await executor.writeInput(scope, { commandId: this.request.commandId, base64 });
      rest = rest.subarray(written);
      if (written === 0) await delay(5);
    }
    return rest.length;
  }

  async #wait(chars: string, until: number, context: ToolContext): Promise<{ aborted: boolean; untyped: number }> {
    const { tty } = this.request;
    const { signal } = context;
    let deadline = until;
    const waiting = (): boolean => this.exitCode === undefined && !signal.aborted && performance.now() < deadline;
    const untyped = chars && tty ? await this.#type(chars, waiting) : 0;
    const interrupted = chars === INTERRUPT && !tty;
    while (waiting() && !interrupted) {
      const [host, began] = [this.#hosts.shift(), performance.now()];
      if (host === undefined) await pause(deadline - began, signal, (wake) => (this.#wake = wake));
      else {
        await askAboutHost(this.#place, host, context);
        // The user's time to answer is not the command's.
        deadline += performance.now() - began;
      }
    }
    const running = this.exitCode === undefined;
    const aborted = running && signal.aborted;
    if (aborted || (running && interrupted)) await this.stop();
    return { aborted, untyped };
  }
}
