import { agentLabel } from "../display/agents.ts";
import type { CommandItem, CommandUpdate } from "../display/items.ts";
import type { Style } from "../text/color.ts";
import { shortLine } from "../text/safe-text.ts";
import type { Log } from "./log.ts";

/** How many characters of a command's output are shown as they come. Of the rest, only the end is. */
const LIVE_OUTPUT = 16_000;
const TAIL_OUTPUT = 4000;
const TITLE_LENGTH = 60;

function verdict(exitCode: CommandItem["exitCode"], style: Style): string {
  if (exitCode === 0) return style.green("✓ exit 0");
  if (exitCode === null) return style.red("✗ refused");
  return style.red(exitCode === -1 ? "✗ could not start" : `✗ exit ${exitCode}`);
}

/** Shows commands with their output. Where several run at once, each stretch of output is labelled. */
export function createCommandView(log: Log, style: Style): (update: CommandUpdate) => void {
  /** How many characters each command has sent as it ran. */
  const streamed = new WeakMap<CommandItem, number>();
  const output = { margin: style.dim("  │ ") };

  return ({ change, command, call, text }) => {
    const key = `command ${command.id}`;
    if (change === "started") {
      log.enter(key);
      log.stream(command.script, {
        mark: style.cyan(`${agentLabel(call)}$ `),
        margin: style.cyan("> "),
        paint: style.bold,
      });
      return log.print("");
    }
    const length = streamed.get(command) ?? 0;
    const room = LIVE_OUTPUT - length;
    streamed.set(command, length + text.length);
    if (change === "output" && room <= 0) return;
    if (log.enter(key)) log.print(`${style.dim(`$ ${shortLine(command.script, TITLE_LENGTH)} (continued)`)}\n`);
    if (change === "output") return log.stream(text.slice(0, room), output);

    // If the command never started, only this result says why.
    const unseen = length === 0 ? command.output.length : -room;
    if (unseen > TAIL_OUTPUT) log.print(`${style.dim("  ⋮ (output left out)")}\n`);
    if (unseen > 0) log.stream(command.output.slice(-Math.min(unseen, TAIL_OUTPUT)), output);
    log.print(`  ${verdict(command.exitCode, style)}\n`);
  };
}
