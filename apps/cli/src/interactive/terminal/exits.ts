import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;

/** What to do when the process is about to end. */
interface ExitHandlers {
  /** Asks for an orderly end with this exit code. */
  quit(code: number): void;
  /** Gives the terminal back at once, so that Node can print a crash on it. */
  restore(): void;
}

/** Routes signals, a lost terminal and crashes to the handlers, until the returned function is called. */
export function watchExits({ quit, restore }: ExitHandlers): () => void {
  const onSignal = (signal: NodeJS.Signals): void => quit(128 + constants.signals[signal]);
  const onHangUp = (): void => onSignal("SIGHUP");
  for (const signal of SIGNALS) process.on(signal, onSignal);
  process.on("uncaughtExceptionMonitor", restore);
  // These listeners are never removed, because a write to a closed terminal can fail after the conversation has ended.
  process.stdin.on("end", onHangUp).on("error", onHangUp);
  process.stdout.on("error", onHangUp);
  return () => {
    for (const signal of SIGNALS) process.off(signal, onSignal);
    process.off("uncaughtExceptionMonitor", restore);
  };
}
