import { isatty } from "node:tty";
import { type ColorMode, createStyle, type Style, wantsColor } from "../text/color.ts";

/** Stdout or stderr. */
export interface Output {
  readonly isTerminal: boolean;
  readonly color: boolean;
  readonly style: Style;
  /** Whether so much is waiting for the reader that the writer should wait for {@link Output.flushed}. */
  readonly isBehind: boolean;
  write(text: string): void;
  /** Settles once all that was written has left the process, or the stream has failed. */
  flushed(): Promise<void>;
}

/** Node's own stream is made on the first write. After a failure, writes are dropped. */
export function createOutput(name: "stdout" | "stderr", mode: ColorMode, onFailure: (error: Error) => void): Output {
  const isTerminal = isatty(name === "stdout" ? 1 : 2);
  const color = wantsColor(mode, isTerminal, process.env);
  let stream: NodeJS.WriteStream | undefined;
  let failed = false;
  let pending = 0;
  let waiting: (() => void)[] = [];

  function written(error?: Error | null): void {
    if (error && !failed) {
      failed = true;
      onFailure(error);
    }
    if (--pending > 0 && !failed) return;
    for (const resume of waiting) resume();
    waiting = [];
  }

  return {
    isTerminal,
    color,
    style: createStyle(color),
    get isBehind() {
      return !failed && stream?.writableNeedDrain === true;
    },
    write(text) {
      if (failed || text === "") return;
      // Each write's callback gets the error, but an `error` event with no listener would end the process.
      stream ??= process[name].on("error", () => {});
      pending++;
      stream.write(text, written);
    },
    flushed: () => new Promise((resolve) => (failed || pending === 0 ? resolve() : waiting.push(resolve))),
  };
}
