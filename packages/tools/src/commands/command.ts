import { setTimeout as delay } from "node:timers/promises";
import type { ToolContext, ToolOutput } from "@windlass/protocol";
import { type Terminal, typeInto } from "@windlass/sandbox/internal";
import { commandResult } from "./result.ts";
import type { Transcript } from "./transcript.ts";

/** A command whose process has started. */
export interface StartedCommand {
  readonly id: number;
  readonly script: string;
  readonly sandboxed: boolean;
  readonly transcript: Transcript;
  readonly terminal: Terminal | undefined;
  readonly finished: Promise<number>;
  /** Ends it with all its children. */
  stop(): Promise<void>;
}

/** What one call asks of a command. */
export interface Visit {
  readonly waitMs: number;
  readonly maxTokens: number | undefined;
  readonly chars?: string;
}

/** Ctrl-C. */
export const INTERRUPT = "\u0003";

/** A command from its start until a call has reported its end. The calls that wait on it take turns. */
export class Command {
  readonly started: StartedCommand;
  exitCode: number | undefined;
  /** Its end has been reported. */
  reported = false;
  #onExit: (() => void) | undefined;
  #calls: Promise<unknown> = Promise.resolve();

  constructor(started: StartedCommand) {
    this.started = started;
    void started.finished.then((exitCode) => {
      started.transcript.end();
      this.exitCode = exitCode;
      this.#onExit?.();
    });
  }

  /** Types, waits for the end or the time limit, and reports what is new. An aborted call stops the command. */
  visit(visit: Visit, context: ToolContext): Promise<ToolOutput> {
    const result = this.#calls.then(() => this.#visit(visit, context));
    this.#calls = result.catch(() => {});
    return result;
  }

  async #visit({ waitMs, maxTokens, chars }: Visit, context: ToolContext): Promise<ToolOutput> {
    const { id, transcript } = this.started;
    const began = performance.now();
    const waited = await transcript.stream(context, this.#wait(chars, began + waitMs, context.signal));
    const { exitCode } = this;
    const seconds = (performance.now() - began) / 1000;
    const progress = { ...waited, id, exitCode, seconds, output: transcript.takeUnread() };
    await transcript.flush(context);
    if (exitCode !== undefined && !this.reported) {
      this.reported = true;
      await context.emit({ type: "command.completed", commandId: id, exitCode, output: transcript.whole() });
    }
    return commandResult(progress, context.outputBudget, maxTokens);
  }

  async #wait(
    chars: string | undefined,
    deadline: number,
    signal: AbortSignal,
  ): Promise<{ aborted: boolean; untyped: number }> {
    const { terminal, finished, stop } = this.started;
    const waiting = (): boolean => this.exitCode === undefined && !signal.aborted && performance.now() < deadline;
    const untyped = chars && terminal ? await typeInto(terminal, chars, waiting) : 0;
    const interrupted = chars === INTERRUPT && !terminal;
    if (waiting() && !interrupted) {
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          signal.removeEventListener("abort", wake);
          resolve();
        };
        const timer = setTimeout(wake, deadline - performance.now());
        signal.addEventListener("abort", wake);
        this.#onExit = wake;
      });
    }
    const running = this.exitCode === undefined;
    const aborted = running && signal.aborted;
    if (aborted || (running && interrupted)) {
      await stop();
      // A program that runs as another user, as under sudo, cannot be stopped.
      await Promise.race([finished, delay(2000, undefined, { ref: false })]);
    }
    return { aborted, untyped };
  }
}
