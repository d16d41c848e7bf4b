import type { Style } from "../text/color.ts";
import { table } from "../text/table.ts";
import { COMMANDS, type Command, type CommandName, commandLine, subcommandsOf } from "./commands.ts";
import { FLAGS, type Flag, type FlagName } from "./flags.ts";

const FLAG_WIDTH = 25;

const NOTES: Partial<Record<CommandName, string>> = {
  "": "With no provider set up, a bare `windlass` runs the demo.\nEach command has its own --help.",
  exec: [
    "With no PROMPT, or with -, stdin is the prompt. With both, stdin is appended.",
    "The answer goes to stdout, and progress to stderr.",
    "Exit codes: 0 completed, 1 failed or stopped, 2 bad arguments.",
  ].join("\n"),
  resume: "With neither --last nor an ID, it offers a list.",
};

function flagLine(name: FlagName, style: Style): string {
  const { short, value, help }: Flag = FLAGS[name];
  if (!help) return "";
  const typed = `${short ? `-${short}, ` : "    "}--${name}${value ? ` ${value}` : ""}`;
  const gap = typed.length > FLAG_WIDTH ? `\n  ${" ".repeat(FLAG_WIDTH)}` : " ".repeat(FLAG_WIDTH - typed.length);
  return `  ${style.cyan(typed)}${gap}  ${help}\n`;
}

/** The help of one command. */
export function helpText(name: CommandName, style: Style): string {
  const { summary, operands, flags }: Command = COMMANDS[name];
  const subcommands = subcommandsOf(name).map((other) => [style.cyan(other), COMMANDS[other].summary]);
  const sections = [
    `${name === "" ? "Windlass, a coding agent for local and hosted models" : summary}.\n`,
    `${style.bold("Usage:")} ${`${commandLine(name)} [FLAGS] ${operands}`.trimEnd()}\n`,
    subcommands.length > 0 && `${style.bold("Commands")}\n${table(subcommands, "  ")}`,
    ...Object.entries(flags).map(
      ([heading, names]) => `${style.bold(heading)}\n${names.map((flag) => flagLine(flag, style)).join("")}`,
    ),
    NOTES[name] && `${NOTES[name]}\n`,
  ];
  return sections.filter(Boolean).join("\n");
}
