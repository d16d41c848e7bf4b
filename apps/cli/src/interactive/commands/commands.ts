import { diffBlock } from "../view/diff.ts";
import { notice } from "../view/messages.ts";
import { gap, hang, stack, table } from "../view/rows.ts";
import type { CommandContext } from "./context.ts";
import { chooseModel } from "./model.ts";
import { choosePermissions } from "./permissions.ts";
import { resumeConversation } from "./resume.ts";
import { showStatus } from "./status.ts";

interface Command {
  readonly name: string;
  readonly description: string;
  /** Runs at once, even during a turn. Any other waits for the turn to end. */
  readonly immediate?: boolean;
  /** How many words may follow the name. */
  readonly maxArgs?: number;
  run(context: CommandContext, args: readonly string[]): void | Promise<void>;
}

const KEYS = [
  ["Enter", "Send; during a turn, steer it"],
  ["Ctrl-J", "New line (also Shift-Enter, Alt-Enter, or \\ and Enter)"],
  ["Up, Down", "Recall what you sent"],
  ["Tab", "Complete a command or a path"],
  ["Esc", "Interrupt the turn"],
  ["Ctrl-C", "Interrupt, or clear the input; twice to quit"],
  ["Ctrl-D", "Quit, when the input is empty"],
  ["Ctrl-Z", "Suspend"],
] as const;

function showHelp({ ui }: CommandContext): void {
  const commands = COMMANDS.map(({ name, description }) => [`/${name}`, description] as const);
  ui.print(stack(gap, hang("  ", table([...commands, ["", ""], ...KEYS], ui.style.cyan))));
}

function showDiff({ ui, conversation }: CommandContext): void {
  const { diffs } = conversation.current;
  if (diffs.length === 0) ui.print(notice(ui.style, "No finished turn of this session has patched a file."));
  for (const diff of diffs) ui.print(stack(gap, hang("  ", diffBlock(ui.style, diff))));
}

async function compact(context: CommandContext): Promise<void> {
  const { ui, conversation } = context;
  const { session } = conversation.current;
  if (session.history.length === 0) ui.print(notice(ui.style, "There is nothing to summarise yet."));
  else await context.follow(session.compact());
}

/** The slash commands, in the order in which they are listed. */
export const COMMANDS: readonly Command[] = [
  { name: "model", description: "Choose the model and its reasoning effort", maxArgs: 2, run: chooseModel },
  { name: "permissions", description: "Choose what the model may do", run: choosePermissions },
  { name: "status", description: "Show the set-up and the tokens used", immediate: true, run: showStatus },
  { name: "compact", description: "Summarise the conversation to free context", run: compact },
  { name: "diff", description: "Show what this session's patches changed", immediate: true, run: showDiff },
  {
    name: "new",
    description: "Start a new conversation",
    run: (context) => context.wait("Starting", context.conversation.open()),
  },
  { name: "resume", description: "Continue a past conversation", maxArgs: 1, run: resumeConversation },
  { name: "help", description: "List the commands and keys", immediate: true, run: showHelp },
  { name: "quit", description: "Leave Windlass", immediate: true, run: (context) => context.quit() },
];

/**
 * Reads a text as a command. Undefined means a prompt, such as `/tmp is full` or `/new is broken`; a lone unknown
 * word gives no `command`.
 */
export function parseCommand(text: string): { command?: Command; args: string[] } | undefined {
  if (!/^\/[a-z]+(?: +\S+)*$/.test(text)) return undefined;
  const [name, ...args] = text.slice(1).split(/ +/);
  const command = COMMANDS.find((candidate) => candidate.name === (name === "exit" ? "quit" : name));
  return args.length > (command?.maxArgs ?? 0) ? undefined : { command, args };
}
