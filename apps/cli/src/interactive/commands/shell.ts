import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { truncateMiddle } from "@windlass/protocol";
import { actionNote } from "../notes.ts";
import { notice, warning } from "../view/messages.ts";
import { gap, hang, prose, stack } from "../view/rows.ts";
import type { CommandContext } from "./context.ts";

/** How many characters of output are shown. */
const MAX_OUTPUT = 2 ** 20;
const TOKENS_FOR_MODEL = 5000;
/** How long output is still read after the shell has ended. A program that it left running may never close it. */
const DRAIN_MS = 200;

/** Runs a script as the user, and gives how it ended. Aborting ends everything that it started. */
async function runScript(script: string, cwd: string, signal: AbortSignal, onOutput: (text: string) => void) {
  // In a session of its own, the command cannot take the terminal's keys.
  const child = spawn(process.env.SHELL || "/bin/sh", ["-c", script], {
    cwd,
    detached: true,
    stdio: ["ignore", "pipe", "pipe"],
  });
  const streams = [child.stdout, child.stderr].map((stream) => stream.setEncoding("utf8").on("data", onOutput));
  const closed = new Promise((resolve) => child.on("close", resolve));
  const kill = (): void => {
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The command has just ended, and its exit is about to be reported.
    }
  };
  signal.addEventListener("abort", kill);
  const [code, killedBy] = await once(child, "exit").finally(() => signal.removeEventListener("abort", kill));
  await Promise.race([closed, setTimeout(DRAIN_MS)]);
  for (const stream of streams) stream.off("data", onOutput).resume();
  return killedBy ? `ended by ${killedBy}` : `exit ${code}`;
}

/** `!COMMAND` runs outside the sandbox, and the model sees it with the next prompt. It does not see `!!COMMAND`. */
export async function runShell(context: CommandContext, text: string): Promise<void> {
  const { ui, conversation } = context;
  const { style, print } = ui;
  const { session, notes } = conversation.current;
  const isPrivate = text.startsWith("!!");
  const script = text.slice(isPrivate ? 2 : 1).trim();
  if (script === "") return print(notice(style, "Type a command after the !, as in !git status."));
  print(stack(gap, hang(style.magenta("$ "), prose(script, style.bold))));
  let output = "";
  let unfinished = "";
  const show = (lines: string): void => print(hang("  ", prose(lines.replace(/\r(?!\n)/g, "\n"))));
  const stop = new AbortController();
  const running = runScript(script, session.info.cwd, stop.signal, (piece) => {
    const kept = piece.slice(0, MAX_OUTPUT - output.length);
    const end = kept.lastIndexOf("\n");
    output += kept;
    if (end >= 0) show((unfinished + kept.slice(0, end)).replace(/\r$/, ""));
    unfinished = end >= 0 ? kept.slice(end + 1) : unfinished + kept;
  });
  const ending = await context.wait("Running", running, () => stop.abort());
  if (unfinished) show(unfinished);
  if (output.length === MAX_OUTPUT) print(warning(style, "The output past 1 MiB is left out."));
  if (ending !== "exit 0") print(hang("  ", prose(ending, style.red)));
  if (isPrivate) return;
  const seen = truncateMiddle(session.mask(output.trimEnd()), { mode: "tokens", limit: TOKENS_FOR_MODEL });
  notes.push(actionNote(`I ran: ${session.mask(script)}\n${seen}\n(${ending})`));
}
