import { WindlassError } from "@windlass/protocol";
import { abortError } from "@windlass/protocol/internal";
import type { ColorMode } from "../text/color.ts";
import { describeError } from "../text/notices.ts";
import { createOutput, type Output } from "./output.ts";

/** What a shell reports for a program that SIGPIPE ended. */
const EXIT_CLOSED_PIPE = 141;
/** How long a reader that has stalled can hold up a run that was told to stop. */
const FLUSH_GRACE_MS = 3000;

/** A command's link to the outside. */
export interface Io {
  readonly stdout: Output;
  readonly stderr: Output;
  /** Aborts, with a `WindlassError`, when the run should stop. */
  readonly signal: AbortSignal;
  /** Whether an output has failed. {@link Io.finish} says so where that is of use. */
  readonly isBroken: boolean;
  stop(reason: WindlassError): void;
  /** Makes SIGINT, SIGTERM and SIGHUP stop the run, so that it can clean up, instead of ending the process. */
  trapSignals(): void;
  /** Settles as the work does, but rejects once the run has been stopped for `graceMs`. */
  unlessStopped<T>(work: Promise<T>, graceMs?: number): Promise<T>;
  /** Pending while a reader is behind and the run goes on. */
  caughtUp(): Promise<unknown> | undefined;
  /** Waits for the readers, and gives the exit code: this one, unless an output has failed. */
  finish(code: number): Promise<number>;
}

/** The outputs and signals of this process. */
export function createIo(mode: ColorMode): Io {
  const controller = new AbortController();
  const { signal } = controller;
  let brokenCode: number | undefined;

  function onFailure(error: NodeJS.ErrnoException): void {
    const isClosed = error.code === "EPIPE" || error.code === "ECONNRESET";
    const reason = new WindlassError("cancelled", `The output could not be written: ${error.message}`);
    if (!isClosed) stderr.write(describeError(reason, stderr.style));
    brokenCode ??= isClosed ? EXIT_CLOSED_PIPE : 1;
    controller.abort(reason);
  }
  const stdout = createOutput("stdout", mode, onFailure);
  const stderr = createOutput("stderr", mode, onFailure);

  function unlessStopped<T>(work: Promise<T>, graceMs = 0): Promise<T> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void => void setTimeout(() => reject(abortError(signal)), graceMs);
      if (signal.aborted) giveUp();
      else signal.addEventListener("abort", giveUp);
      work.finally(() => signal.removeEventListener("abort", giveUp)).then(resolve, reject);
    });
  }

  /** Whether the readers took everything before the wait was given up. */
  function flush(graceMs: number): Promise<boolean> {
    return unlessStopped(stdout.flushed().then(stderr.flushed), graceMs).then(
      () => true,
      () => false,
    );
  }

  return {
    stdout,
    stderr,
    signal,
    get isBroken() {
      return brokenCode !== undefined;
    },
    stop: (reason) => controller.abort(reason),
    trapSignals() {
      for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
        process.on(name, () => controller.abort(new WindlassError("cancelled", `Stopped by ${name}.`)));
      }
    },
    unlessStopped,
    caughtUp: () => ((stdout.isBehind || stderr.isBehind) && !signal.aborted ? flush(0) : undefined),
    async finish(code) {
      const isWhole = await flush(FLUSH_GRACE_MS);
      return brokenCode ?? (isWhole ? code : 1);
    },
  };
}
