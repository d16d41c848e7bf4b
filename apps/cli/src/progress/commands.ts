import type { TurnEvent } from "@windlass/protocol";
import type { Style } from "../text/color.ts";
import { shortLine } from "../text/safe-text.ts";
import type { Transcript } from "./transcript.ts";

/** How many characters of a command's output are shown as they come. Of the rest, only the end is. */
const LIVE_OUTPUT = 16_000;
const TAIL_OUTPUT = 4000;
const TITLE_LENGTH = 60;

function verdict(exitCode: number | null, style: Style): string {
  if (exitCode === 0) return style.green("✓ exit 0");
  if (exitCode === null) return style.red("✗ refused");
  return style.red(exitCode === -1 ? "✗ could not start" : `✗ exit ${exitCode}`);
}

/** Shows commands with their output. Where several run at once, each stretch of output is labelled. */
export function createCommandView(transcript: Transcript, style: Style): (event: TurnEvent) => void {
  const running = new Map<number, { title: string; length: number }>();
  const output = { margin: style.dim("  │ ") };

  return (event) => {
    if (!("commandId" in event)) return;
    const key = `command ${event.commandId}`;
    if (event.type === "command.started") {
      transcript.enter(key);
      transcript.stream(event.command, { mark: style.cyan("$ "), margin: style.cyan("> "), paint: style.bold });
      transcript.print("");
      running.set(event.commandId, { title: shortLine(event.command, TITLE_LENGTH), length: 0 });
      return;
    }
    const command = running.get(event.commandId);
    if (!command) return;
    const room = LIVE_OUTPUT - command.length;
    if (event.type === "command.output") {
      command.length += event.text.length;
      if (room <= 0) return;
    }
    if (transcript.enter(key)) transcript.print(`${style.dim(`$ ${command.title} (continued)`)}\n`);
    if (event.type === "command.output") return transcript.stream(event.text.slice(0, room), output);

    // A command that never started has its reason here and nowhere else.
    const unseen = command.length === 0 ? event.output.length : -room;
    if (unseen > TAIL_OUTPUT) transcript.print(`${style.dim("  ⋮ (output left out)")}\n`);
    if (unseen > 0) transcript.stream(event.output.slice(-Math.min(unseen, TAIL_OUTPUT)), output);
    transcript.print(`  ${verdict(event.exitCode, style)}\n`);
    running.delete(event.commandId);
  };
}
